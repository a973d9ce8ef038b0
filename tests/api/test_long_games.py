"""Work on a very long game is bounded, and charged by its size."""

import pytest

from games import limits
from games.services import play
from tests.api.test_limits import use_up
from tests.support.deals import best_line


@pytest.fixture
def long_game(clock, bot, no_waiting):
    attempt = bot.move(bot.start(seed=1), "8S-5")
    for _ in range(3):
        attempt = bot.move(attempt, *["draw"] * 1000)
    return attempt


@pytest.mark.both_stacks
def test_carrying_on_copies_no_circles(bot, long_game):
    copy = bot.ok("POST", f"/replays/{bot.resign(long_game)['replay']}/practice", {})
    assert (copy["board"], copy["assisted"]) == (long_game["board"], True)
    assert copy["line"] == ["8S-5", *["draw"] * (3000 % 9)]


def test_a_line_that_is_too_long_even_so_is_refused_with_the_way_out(bot, monkeypatch):
    ended = bot.resign(bot.move(bot.start(seed=1), *best_line("saratoga")[:30]))
    monkeypatch.setattr(play, "MAX_BATCH", 20)
    path = f"/replays/{ended['replay']}/practice"
    assert "from move 20 or before" in bot.refused("POST", path, {})["message"]
    assert bot.ok("POST", path, {"moves": 20})["moves"] == 20


def test_every_way_through_a_long_log_is_charged_and_a_short_one_is_free(bot, long_game):
    short = bot.resign(bot.start(seed=2))
    use_up(limits.LONG_GAMES, bot.id, but=3)
    assert bot.send("POST", f"/attempts/{long_game['id']}/hint").status_code == 202
    refusals = [bot.refused("POST", f"/attempts/{long_game['id']}/hint")]
    replay = f"/replays/{bot.resign(long_game)['replay']}"
    for path in (replay, f"{replay}/review", f"/attempts/{long_game['id']}/review"):
        refusals.append(bot.refused("GET", path))
    refusals.append(bot.refused("POST", f"{replay}/practice", {}))
    assert {refusal["message"].partition(".")[0] for refusal in refusals} == {
        "Too many requests for long games"
    }
    assert bot.get(f"/replays/{short['replay']}")["actions"] == []


def test_a_batch_is_charged_by_its_length(clock, bot):
    attempt = bot.start(seed=1)
    limits.MOVES.spend(bot.id, cost=limits.MOVES.count - 30)
    attempt = bot.move(attempt, *["draw"] * 1000)
    assert bot.bad_move(attempt, *["draw"] * 1000)["code"] == "rate_limited"
