"""A change to a built-in bot, or to the order of legal moves, outdates the published table."""

import re

import pytest

from faceup_engine import GAMES
from tests.support.tools import ROOT

COLUMNS = ("random", "greedy", "solver")
PUBLISHED = {
    game: dict(zip(COLUMNS, map(int, wins), strict=True))
    for game, *wins in re.findall(
        r"^\| `(\S+)` \| (\d+) \| (\d+) \| (\d+) \|", (ROOT / "docs/bots/lab.md").read_text(), re.M
    )
}


def test_every_game_has_a_baseline():
    assert list(PUBLISHED) == list(GAMES)


@pytest.mark.slow
@pytest.mark.parametrize(("game", "bot"), [("canfield", "greedy"), ("freecell", "solver")])
def test_the_quickest_baselines_repeat(evaluate, monkeypatch, game, bot):
    # Solving every lost deal would take longer than the games.
    monkeypatch.setattr("faceup_lab.evaluation.command.sort_losses", lambda *_: [None])
    games = evaluate(bot, game=game, seeds="baseline").games
    assert sum(each["ending"] == "won" for each in games) == PUBLISHED[game][bot]
