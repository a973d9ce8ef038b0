"""Every game, by slug, in the order that players see them."""

from faceup_engine.variants.bakers_dozen import BAKERS_DOZEN
from faceup_engine.variants.canfield import CANFIELD
from faceup_engine.variants.freecell import FREECELL
from faceup_engine.variants.good_measure import GOOD_MEASURE
from faceup_engine.variants.klondike import KLONDIKE
from faceup_engine.variants.klondike_draw_1 import KLONDIKE_DRAW_1
from faceup_engine.variants.saratoga import SARATOGA
from faceup_engine.variants.thumb_and_pouch import THUMB_AND_POUCH
from faceup_engine.variants.whitehead import WHITEHEAD

_OPEN = (BAKERS_DOZEN, SARATOGA, FREECELL, GOOD_MEASURE, WHITEHEAD)
_HIDDEN = (KLONDIKE, KLONDIKE_DRAW_1, THUMB_AND_POUCH, CANFIELD)
GAMES = {game.slug: game for game in (*_OPEN, *_HIDDEN)}
