from dataclasses import replace

from faceup_engine.variants.klondike import KLONDIKE

KLONDIKE_DRAW_1 = replace(KLONDIKE, slug="klondike-draw-1", name="Klondike (draw 1)", draw_count=1)
