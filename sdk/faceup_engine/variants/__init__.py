"""Every game, by slug, in the order that players see them."""

from faceup_engine.variants.bakers_dozen import BAKERS_DOZEN
from faceup_engine.variants.freecell import FREECELL
from faceup_engine.variants.good_measure import GOOD_MEASURE
from faceup_engine.variants.saratoga import SARATOGA
from faceup_engine.variants.whitehead import WHITEHEAD

GAMES = {game.slug: game for game in (BAKERS_DOZEN, SARATOGA, FREECELL, GOOD_MEASURE, WHITEHEAD)}
