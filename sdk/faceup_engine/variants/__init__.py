"""Every game that FaceUp hosts, by slug."""

from faceup_engine.variants.bakers_dozen import BAKERS_DOZEN
from faceup_engine.variants.saratoga import SARATOGA

GAMES = {game.slug: game for game in (BAKERS_DOZEN, SARATOGA)}
