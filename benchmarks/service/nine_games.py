"""Settings for a site with nine games: the real ones, and renamed copies of them."""

from dataclasses import replace
from itertools import cycle

from config.settings import *  # noqa: F403
from faceup_engine.variants import GAMES

for _number, _game in zip(range(len(GAMES), 9), cycle([*GAMES.values()]), strict=False):
    GAMES[f"copy-{_number}"] = replace(_game, slug=f"copy-{_number}")
