"""Whatever a bot does costs it one game at most."""

import json
import re
from pathlib import Path

import pytest

from tests.lab.naming import subject

HERE = r" \(subjects.py, line \d+\)"
FAILURES = {
    "raises": ("exception", f"it raised IndexError: list index out of range{HERE}"),
    "exits": ("exception", f"it raised SystemExit: 3{HERE}"),
    "asks": ("exception", f"it raised EOFError: .*{HERE}"),
    "vanishes": ("crash", "its process exited with status 0"),
    "segfaults": ("crash", f"its process died: Segmentation fault{HERE}"),
    "cheats": ("illegal_move", 'action 5, "KS-F": KS cannot move: .*'),
    "babbles": ("illegal_move", "action 4, \"5\": '5' is not a move: .*"),
}
HANGS = {
    "spins": ("time_limit", f"it was still running after 2 s{HERE}"),
    "backtracks": ("time_limit", f"it was still running after 2 s{HERE}"),
    "floods": ("time_limit", f"it was still running after 2 s{HERE}"),
    # A stopped process can say where it is only if the system wakes it before it is killed.
    "freezes": ("time_limit", f"it was still running after 2 s({HERE})?"),
}


@pytest.mark.parametrize(
    ("cases", "options"),
    [
        (FAILURES, []),
        pytest.param(HANGS, ["--time-limit", "2"], marks=pytest.mark.slow),
        pytest.param(
            FAILURES | HANGS, ["--time-limit", "2", "--keep-state"], marks=pytest.mark.slow
        ),
    ],
    ids=["failures", "hangs", "all, with state kept"],
)
def test_it_loses_that_game_with_a_reason_and_plays_the_next(evaluate, cases, options):
    run = evaluate(*map(subject, cases), "--json", "--workers", "2", *options)
    scores = [json.loads(line) for line in run.out.splitlines()]
    assert [(score["played"], score["failed"]) for score in scores] == [(3, 1)] * len(cases)
    for name, (ending, reason) in cases.items():
        before, game, after = (game for game in run.games if game["bot"] == subject(name))
        assert [each["ending"] for each in (before, game, after)] == [
            "resigned",
            ending,
            "resigned",
        ]
        assert re.fullmatch(reason, game["reason"]), game["reason"]
        assert (len(game["actions"]), len(game["output"]) <= 4000, after["output"]) == (3, True, "")
        assert f"{name} failed on seed 2, and the run goes on: {game['reason']}" in run.err


def test_what_a_game_started_ends_with_it(evaluate):
    run = evaluate(subject("leaves_a_helper"), "--workers", "1")
    assert [game["ending"] for game in run.games] == ["resigned", "crash", "resigned"]


def test_a_crash_names_its_file_in_any_script(evaluate):
    Path("bé猫.py").write_text("import ctypes\nplay = lambda _: ctypes.string_at(0)")
    assert evaluate("bé猫.py:play", seeds="1").games[0]["reason"].endswith("(bé猫.py, line 2)")


def test_what_it_prints_is_kept_apart_and_stays_text(evaluate):
    run = evaluate(subject("chats"))
    assert [game["output"] for game in run.games] == ["", "<b>\x1b[2J\nfrom a child\n", ""]
    assert run.out.endswith(
        "printed in 1 game. On seed 2, it ended with:\n  <b>\\x1b[2J\n  from a child\n"
    )
    assert "child" not in run.err
    assert run.records[-1]["bots"][0]["failed"] == 0


def test_printing_can_be_made_to_lose(evaluate):
    run = evaluate(subject("chats"), "--no-print")
    assert [game["ending"] for game in run.games] == ["resigned", "printed", "resigned"]


def test_a_run_of_one_seed_shows_the_whole_traceback(evaluate):
    out = evaluate(subject("raises"), seeds="2").out
    assert re.findall(r'File ".*/(.*)"', out) == ["subjects.py"] * 2
    assert "lost 1 game to an exception" in out
