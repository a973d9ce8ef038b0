import pytest

from analysis.services import searches
from faceup_engine.variants import GAMES
from faceup_solver.verdict import Solution, Verdict
from tests.support.callers import Caller
from tests.support.deals import best_line, first_seed, lost_line
from tests.support.scenes import set_par


@pytest.mark.parametrize("game", GAMES)
def test_it_marks_the_losing_move_and_what_would_have_kept_the_win(bot, worker, game):
    line, safe = lost_line(game)
    over = bot.resign(bot.move(bot.start(game, seed=first_seed(game)), line[0], "restart", *line))
    review = bot.review(over)
    is_blamed = review["summary"] == f"Move {safe + 1} lost the game."
    assert is_blamed == (review["cause"] == "mistake") == (not GAMES[game].hides_cards)
    assert (review["winnable_until"], review["lost_at"]) == (safe, safe + 1)
    assert (review["losing_move"], review["verdict"]) == (line[safe], "unwinnable")
    assert not bot.get(f"/attempts/{over['id']}")["assisted"]

    stranger = Caller()
    assert stranger.solved("GET", f"/replays/{over['replay']}/review") == review
    again = stranger.ok("POST", f"/replays/{over['replay']}/practice", {"moves": safe})
    assert (again["line"], again["mode"], again["assisted"]) == (line[:safe], "practice", True)
    assert stranger.move(again, *review["winning_line"])["status"] == "won"


def test_where_it_cannot_prove_more_it_gives_a_range(bot, worker, monkeypatch):
    line, safe = lost_line("bakers-dozen")
    attempt = bot.move(bot.start("bakers-dozen", seed=1), *line[: safe + 1])
    undecidable, solve = attempt["board"], searches.solve_in_child

    def give_up_on_one(game, board, *budget, **options):
        if board.to_json() == undecidable:
            return Solution(Verdict.UNKNOWN, None, False, 0, 0)
        return solve(game, board, *budget, **options)

    monkeypatch.setattr(searches, "solve_in_child", give_up_on_one)
    assert "Beyond that, the solver cannot tell" in bot.review(attempt)["summary"]
    review = bot.review(bot.move(attempt, *line[safe + 1 :]))
    assert review["summary"] == f"The game was lost between moves {safe + 1} and {safe + 2}."
    assert review["losing_move"] is None


def test_it_finds_where_moves_were_wasted(bot, worker):
    line, lap = best_line("saratoga"), ["draw"] * 9
    set_par("saratoga", "1", len(line))
    review = bot.review(bot.move(bot.start(seed=1), *lap, *lap, *line))
    assert (review["over_par"], review["lost_at"], review["winning_line"]) == (18, None, None)
    stretches = review["stretches"]
    assert (stretches[0]["first"], stretches[-1]["last"]) == (1, len(line) + 18)
    assert sum(each["extra"] for each in stretches if each["first"] <= 18) >= 18
    assert sum(each["extra"] for each in stretches if each["first"] > 18) <= 6
    assert min(each["extra"] for each in stretches) >= 0


def test_reviewing_a_game_in_play_is_help(bot, worker):
    attempt = bot.start(seed=1)
    assert bot.review(attempt)["summary"] == "The game could still be won where it stopped."
    assert bot.get(f"/attempts/{attempt['id']}")["assisted"]


def test_practice_can_start_at_any_point_of_a_replay_but_the_win(bot):
    line = best_line("saratoga")
    won = bot.move(bot.start(seed=1), "draw", "draw", "undo", "restart", *line)
    path = f"/replays/{won['replay']}/practice"
    assert bot.ok("POST", path, {"version": 2})["line"] == ["draw", "draw"]
    assert bot.ok("POST", path, {"version": 3})["line"] == ["draw"]
    assert not bot.ok("POST", path, {"moves": 0})["assisted"]
    for body in ({}, {"version": 999}, {"moves": 999}, {"moves": 10**30}):
        assert bot.refused("POST", path, body)["code"] == "invalid_request"
