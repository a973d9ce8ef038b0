import json
import os
import re
import signal
import subprocess
from pathlib import Path

import pytest

from faceup_engine.seed_ranges import Seeds
from faceup_lab.cli import main
from faceup_solver import SolverFailed
from tests.lab.naming import subject, winner_of
from tests.support.deals import best_line, seeds_with_lines
from tests.support.tools import eventually, script

WINNABLE = seeds_with_lines("saratoga")[:10]


def test_it_says_who_is_better_and_when_that_could_be_chance(evaluate):
    old = winner_of("old.py", WINNABLE[:1])
    new = winner_of("new.py", WINNABLE[1:])
    best = winner_of("best.py", WINNABLE)
    run = evaluate(old, new, "--html", "report.html", best, seeds=",".join(WINNABLE))
    moves = len(best_line("saratoga", WINNABLE[0]))
    assert re.search(
        rf"old.py:play +1/10 +10.0% +1.8% to 40.4% +5.2 +{moves}.0 .* ms +0\n", run.out
    )
    assert (
        "Deals that only one won: 1 for old.py:play, 9 for new.py:play. That is unlikely "
        "to be chance (p = 0.043): new.py:play wins more often.\n"
        f"  Seeds that only old.py:play won: {WINNABLE[0]}\n"
        f"  Seeds that only new.py:play won: {','.join(WINNABLE[1:])}\n"
    ) in run.out
    assert "0 for new.py:play, 1 for best.py:play. That could be chance (p = 1.000)." in run.out
    assert "30/30" in run.err
    assert "new.py:play wins more often" in Path("report.html").read_text()


def test_json_has_a_line_for_each_bot_and_compares_the_length_of_wins(evaluate):
    short = winner_of("short.py", WINNABLE)
    long = winner_of("long.py", WINNABLE, detour=["draw"] * 9)  # once round the stock
    run = evaluate(short, long, "--json", seeds=" ".join(WINNABLE))
    first, second = map(json.loads, run.out.splitlines())
    assert [first[key] for key in ("bot", "played", "won", "failed")] == [short, 10, 10, 0]
    assert second["moves_per_win"] == pytest.approx(first["moves_per_win"] + 9)
    ((ahead,), (behind,)) = first["against"], second["against"]
    assert ahead["wins"] == {"better": [], "worse": [], "p_value": 1, "could_be_chance": True}
    assert ahead["moves"]["better"] == behind["moves"]["worse"] == WINNABLE
    assert ahead["moves"]["could_be_chance"] is False


def test_results_are_the_same_with_any_number_of_workers(evaluate):
    def games(*options, seeds="1-6"):
        found = evaluate(
            subject("erratic"), "random", "greedy", "--max-actions", "60", *options, seeds=seeds
        )
        return [{**game, "elapsed_ms": 0} for game in found.games]

    alone = games("--workers", "1")
    assert games("--workers", "3") == alone
    assert games("--workers", "1", seeds="6") == alone[-3:]


@pytest.mark.parametrize(
    ("prelude", "options", "counts"),
    [
        ("", [], "111"),
        ("", ["--keep-state"], "123"),
        ("import threading; threading.Thread(target=threading.Event().wait).start()", [], "111"),
    ],
    ids=["fresh", "kept", "with a thread"],
)
def test_a_bot_starts_each_game_afresh_unless_asked(evaluate, prelude, options, counts):
    source = Path(subject("counts_games").rpartition(":")[0]).read_text()
    Path("bot.py").write_text(f"{source}\n{prelude}")
    run = evaluate("bot:counts_games", "--workers", "1", *options)
    assert "".join(game["output"] for game in run.games) == counts


def test_bots_of_one_name_keep_their_own_modules_and_their_logs(evaluate):
    for folder, move in (("a", "draw"), ("b", "restart")):
        Path(folder).mkdir()
        Path(folder, "helper.py").write_text(f"MOVE = {move!r}")
        Path(folder, "random.py").write_text(
            "from helper import MOVE\n"
            f"log = open('{folder}/log', 'a')\n"
            "def play(attempt):\n"
            "    return None if attempt.version else log.write(attempt.seed) and MOVE\n"
        )
    Path("json.py").write_text("raise SystemExit('this must not stand in for the real one')")
    run = evaluate("a/random.py:play", "b/random.py:play", "--workers", "1")
    assert [game["actions"] for game in run.games[:2]] == [["draw"], ["restart"]]
    assert Path("a/log").read_text() == "123"


def test_each_game_reads_an_open_file_from_where_loading_left_it(evaluate):
    Path("book.txt").write_text("".join(f"{number}\n" for number in range(20_000)))
    Path("bot.v2.py").write_text(
        "import pickle\n"
        "book = open('book.txt'); book.readline()\n"
        "def play(attempt):\n"
        "    pickle.dumps(play)\n"
        "    print([book.readline() for _ in range(5000)][-1], end='')\n"
    )
    run = evaluate("bot.v2.py:play", "--workers", "1")
    assert [game["output"] for game in run.games] == ["5000\n"] * 3


def test_a_bot_can_meet_itself(evaluate):
    run = evaluate("greedy", "greedy", game="thumb-and-pouch")
    assert "greedy against greedy (2)\n  They won the same deals." in run.out


def test_no_undo_makes_undo_illegal(evaluate):
    run = evaluate(subject("undoes"), "--no-undo", seeds="2")
    assert run.games[0]["reason"] == 'action 4, "undo": this run allows no undo or restart'
    assert run.out.startswith("Saratoga, 1 deal (seed 2), without undo")


def test_it_says_which_losses_could_have_been_won(evaluate):
    """Canfield's seed 1 cannot be won."""
    arguments = ("solver", "random", "--no-undo", "--workers", "1", "--max-actions", "400")
    run = evaluate(*arguments, "--html", "report.html", game="canfield", seeds="1,3")
    assert not any(game["traceback"] or game["ending"] == "illegal_move" for game in run.games)
    for sentence in (
        "solver lost 1 deal: 0 winnable, 1 unwinnable and 0 undecided.",
        "random lost 2 deals: 1 winnable, 1 unwinnable and 0 undecided.",
    ):
        assert f"\n{sentence}\n" in run.out
        assert sentence in Path("report.html").read_text()


def test_a_solver_that_breaks_down_costs_no_results(evaluate, monkeypatch):
    def fail(*_, **__):
        raise SolverFailed("it broke")

    monkeypatch.setattr("faceup_solver.process.solve_in_child", fail)
    run = evaluate("random", "--max-actions", "1", "--json", seeds="1-2")
    assert json.loads(run.out)["losses"] == {"winnable": 0, "unwinnable": 0, "unknown": 2}
    assert "Some lost deals are left undecided: it broke" in run.err


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["gready"], "a bot is file.py:function, .* not 'gready'"),
        (["broken.py"], "as in broken.py:play"),
        (["absent.py:play"], "cannot read absent.py: No such file"),
        (["broken.py:play"], r"could not be loaded: SyntaxError: .*\(broken.py, line 2\)"),
        (["fatal.py:play"], "could not be loaded: its process exited with status 4"),
        (["wordy.py:play"], r"SystemExit: 2 .*It last printed: .* required: --depth"),
        (["absent:play"], "No module named 'absent'"),
        ([subject("bref")], "has no bref. It has brief, "),
        ([subject("Bot")], "is a class"),
        ([subject("CALLS")], "is not a plain function"),
        (["--html", "absent/report.html"], "cannot write absent/report.html: No such file"),
        (["--html", "games.jsonl"], "need a file each"),
        (["--html", "-"], "For standard output, use --json"),
        (["--html", "broken.py"], "looks like a bot"),
    ],
)
def test_a_run_that_cannot_begin_says_why_and_spares_earlier_results(
    evaluate, arguments, complaint
):
    Path("broken.py").write_text("\ndef play(:")
    Path("fatal.py").write_text("import os; os._exit(4)")
    Path("wordy.py").write_text(
        "import argparse; p = argparse.ArgumentParser()\n"
        "p.add_argument('--depth', required=True); p.parse_args()"
    )
    Path("games.jsonl").write_text("earlier")
    with pytest.raises(SystemExit, match=complaint):
        evaluate(*arguments, *["greedy"] * (len(arguments) - 1))
    assert Path("games.jsonl").read_text() == "earlier"


@pytest.mark.parametrize(
    ("option", "value", "complaint"),
    [
        ("--seeds", "9-1", "rising ranges"),
        ("--seeds", "", "rising ranges"),
        ("--seeds", "1-9,3-4,20", "seed 3 is given twice"),
        ("--workers", "0", "a whole number from 1"),
        ("--time-limit", "nan", "a number of seconds"),
    ],
)
def test_a_bad_option_is_named(capsys, option, value, complaint):
    with pytest.raises(SystemExit, match="2"):
        main(["eval", "--game", "saratoga", "greedy", option, value])
    assert complaint in capsys.readouterr().err


def test_seeds_as_people_write_them():
    assert list(Seeds("9, 1 - 3 007,")) == ["1", "2", "3", "7", "9"]
    assert (str(Seeds("baseline")), Seeds("1-999999999999").count) == ("1-200", 999_999_999_999)


def is_running(pid):
    listed = subprocess.run(["ps", "-o", "stat=", "-p", pid], capture_output=True, text=True)
    return listed.stdout.strip()[:1] not in ("", "Z")


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_stopped_run_keeps_its_deals_and_leaves_no_process(tmp_path, capsys, stop):
    games = tmp_path / "games.jsonl"
    command = [script("faceup"), "eval", "--game", "saratoga", "--jsonl", games]
    command += ["--seeds", "1-999999999", "--time-limit", "300", subject("hangs_with_a_helper")]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as run:
        try:
            eventually(
                lambda: (tmp_path / "pids").exists() and '"game", "bot"' in games.read_text()
            )
        finally:
            os.kill(run.pid, stop)
        assert "stopped after 1 deal\n" in run.communicate(timeout=60)[0]
    assert run.returncode == 130
    eventually(lambda: not any(map(is_running, (tmp_path / "pids").read_text().split())))
    main(["verify", str(games)])
    assert re.search("stopped early\n.*\nVerified 1 game", capsys.readouterr().out)
