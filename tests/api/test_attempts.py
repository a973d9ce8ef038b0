import random
from functools import partial

import pytest

from accounts.models import Token
from faceup_engine.board import Board
from faceup_engine.notation import parse_action
from faceup_engine.replay import replay
from games.models import Attempt, LogEntry, SeedKind
from games.services import play, supply
from tests.support.callers import Caller
from tests.support.deals import SARATOGA, best_line, reference, winning_line

pytestmark = pytest.mark.both_stacks


def test_a_token_is_stored_only_as_a_digest(bot):
    assert bot.player["bot"] is True
    assert bot.player["token"] not in str(list(Token.objects.values()))
    assert bot.get("/me")["id"] == bot.id


def test_practice_on_a_seed(bot):
    attempt = bot.start(seed=1)
    assert attempt["board"] == reference("saratoga")["1"]["board"]
    assert (attempt["mode"], attempt["seed"], attempt["version"]) == ("practice", "1", 0)
    assert len(attempt["legal_moves"]) == 6


def test_a_random_deal_can_be_won(bot):
    supply.add_to_reserve(SARATOGA, SeedKind.NUMBERED, 1)
    attempt = bot.start()
    assert attempt["seed"].isdigit()
    assert bot.move(attempt, *winning_line("saratoga", attempt["board"]))["status"] == "won"


def test_a_long_win_in_one_batch(bot):
    line = reference("saratoga")["1"]["peer_line"].split()
    assert len(line) > 150
    won = bot.move(bot.start(seed=1), *line)
    assert (won["status"], won["moves"], won["legal_moves"]) == ("won", len(line), [])


def test_a_batch_is_applied_whole_or_not_at_all(bot):
    attempt = bot.start(seed=1)
    error = bot.bad_move(attempt, "6c-3", "ac-f", "9h-1")
    assert (error["status"], error["code"], error["index"], error["move"]) == (
        422,
        "illegal_move",
        2,
        "9H-1",
    )
    error = bot.bad_move(attempt, "6C-3", "fly")
    assert (error["status"], error["code"], error["index"]) == (400, "bad_notation", 1)
    assert bot.bad_move(attempt, "undo")["message"] == "There is no move to undo"
    assert bot.get(f"/attempts/{attempt['id']}")["version"] == LogEntry.objects.count() == 0


def test_undo_and_restart_count_apart_and_leave_the_clock_running(clock, bot):
    start = bot.start(seed=1)
    attempt = bot.move(start, "draw", "6C-3", "undo")
    assert (attempt["version"], attempt["moves"], attempt["undos"]) == (3, 1, 1)
    clock.shift(5)
    attempt = bot.move(attempt, "restart")
    assert (attempt["moves"], attempt["undos"], attempt["elapsed_ms"]) == (0, 2, 5000)
    assert attempt["board"] == start["board"]
    assert bot.bad_move(attempt, "undo")["code"] == "illegal_move"


def test_the_stored_board_always_equals_a_replay_of_the_log(bot):
    dice, attempt, log = random.Random(3), bot.start(seed=2), []
    start = Board.from_json(attempt["board"])
    for _ in range(150):
        batch = [dice.choice(attempt["legal_moves"])]
        if dice.random() < 0.3:
            batch += ["undo"] * dice.randint(1, min(4, attempt["moves"] + 1))
        elif dice.random() < 0.02:
            batch = ["restart"]
        attempt, log = bot.move(attempt, *batch), log + batch
        assert attempt["board"] == replay(SARATOGA, start, map(parse_action, log)).board.to_json()
    line = replay(SARATOGA, start, map(parse_action, log)).line
    assert bot.get(f"/attempts/{attempt['id']}")["line"] == [str(move) for move in line]
    assert bot.move(attempt, *["undo"] * len(line))["board"] == start.to_json()


def test_a_draw_sent_again_draws_once(bot):
    start = bot.start(seed=1)
    first, again = bot.move(start, "draw"), bot.move(start, " DRAW ")
    assert (again["version"], again["board"]) == (1, first["board"])


def test_a_longer_resend_skips_what_was_applied(bot):
    start = bot.start(seed=1)
    bot.move(start, "draw", "6C-3")
    assert bot.bad_move(start, "draw", "6C-3", "KC-F")["index"] == 2
    assert bot.move(start, "draw", "6C-3", "AC-F")["version"] == 3
    assert bot.move(start, "draw")["version"] == 3


@pytest.mark.parametrize(
    ("version", "moves"), [(0, ["6C-3"]), (0, ["draw", "draw"]), (9, ["draw"]), (10**30, ["draw"])]
)
def test_other_versions_conflict(bot, version, moves):
    attempt = bot.move(bot.start(seed=1), "draw", "6C-3")
    error = bot.bad_move({**attempt, "version": version}, *moves)
    assert (error["status"], error["code"]) == (409, "version_conflict")
    assert error["attempt"]["board"] == attempt["board"]


def test_nothing_follows_a_win(clock, bot):
    start, line = bot.start(seed=1), best_line("saratoga")
    assert bot.bad_move(start, *line, "undo")["index"] == len(line)
    won = bot.move(start, *line)
    record = bot.get("/me")
    clock.shift(60)
    for action in ("undo", "restart", "KH-1"):
        assert bot.bad_move(won, action)["code"] == "attempt_over"
    assert bot.refused("POST", f"/attempts/{won['id']}/resign")["code"] == "attempt_over"
    assert bot.move(start, *line) == won
    assert bot.get("/me") == record
    assert record["statistics"]["saratoga"]["won"] == 1


def test_resigning_stops_the_clock_and_can_be_retried(clock, bot):
    attempt = bot.start(seed=1)
    for _ in range(2):
        clock.shift(3)
        resigned = bot.ok("POST", f"/attempts/{attempt['id']}/resign")
        assert (resigned["status"], resigned["elapsed_ms"]) == ("resigned", 3000)
    assert bot.bad_move(attempt, "draw")["code"] == "attempt_over"


@pytest.mark.parametrize("claim", [{"elapsed_ms": 1}, {"board": {}}, {"status": "won"}])
def test_a_client_cannot_state_a_result(bot, claim):
    attempt = bot.start(seed=1)
    body = {"version": 0, "moves": ["draw"], **claim}
    assert bot.refused("POST", f"/attempts/{attempt['id']}/moves", body)["field"] in claim
    assert bot.refused("POST", "/attempts", {"game": "saratoga", **claim})["field"] in claim


def test_size_limits(bot, monkeypatch):
    attempt = bot.start(seed=1)
    assert bot.bad_move(attempt, *["draw"] * 1001)["code"] == "too_large"
    monkeypatch.setattr(play, "MAX_ACTIONS", 1000)
    attempt = bot.move(attempt, *["draw"] * 1000)
    assert bot.bad_move(attempt, "draw")["code"] == "too_large"


def test_the_log_cannot_be_rewritten(bot):
    bot.move(bot.start(seed=1), "draw")
    with pytest.raises(TypeError, match="append-only"):
        LogEntry.objects.get().save()


def test_of_concurrent_writes_to_one_version_exactly_one_applies(at_once):
    bot = Caller()
    for _ in range(5):
        attempt = bot.start(seed=1)
        path = f"/attempts/{attempt['id']}/moves"
        moves = attempt["legal_moves"]
        replies = at_once(
            *(partial(bot.send, "POST", path, {"version": 0, "moves": [m]}) for m in moves)
        )
        statuses = [reply.status_code for reply in replies]
        assert sorted(statuses) == [200] + [409] * (len(moves) - 1)
        logged = Attempt.objects.get(pk=attempt["id"]).log.values_list("action", flat=True)
        assert list(logged) == [moves[statuses.index(200)]]


def test_concurrent_copies_of_one_draw_draw_once(at_once):
    bot = Caller()
    attempt = bot.start(seed=1)
    assert {reply["version"] for reply in at_once(*[partial(bot.move, attempt, "draw")] * 6)} == {1}


def test_a_player_pages_through_their_own_attempts(clock, bot):
    Caller().start(seed=9)
    for seed in range(5):
        bot.start(seed=seed)
        clock.shift(1)
    seeds, path = [], "/attempts?limit=2"
    while path:
        page = bot.get(path)
        seeds += [attempt["seed"] for attempt in page["results"]]
        path = page["next"] and page["next"].partition("/api/v1")[2]
    assert seeds == list("43210")


def test_an_illegal_move_has_a_reason_that_a_client_can_put_in_its_own_words(bot):
    attempt = bot.start("saratoga", seed="1")
    assert bot.bad_move(attempt, "3S-9") == {
        "status": 422,
        "code": "illegal_move",
        "message": "There is no column 9: Saratoga has 7",
        "index": 0,
        "move": "3S-9",
        "reason": "no_such_column",
        "parameters": {"number": "9", "game": "Saratoga", "count": "7"},
    }
