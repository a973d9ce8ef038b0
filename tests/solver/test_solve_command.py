import io
import json

import pytest

from faceup_engine.dealing import deal
from faceup_engine.layout_forms import to_solvitaire_json
from faceup_engine.notation import parse_move
from faceup_engine.rules import play_line
from faceup_engine.variants import SARATOGA
from faceup_lab.cli import main
from faceup_solver import solve_command
from tests.solver.test_layouts import DIGITS

BOARD = deal(SARATOGA, "4")


def solve(*arguments):
    main(["solve", "--game", "saratoga", *arguments])


def wins(record, board=BOARD):
    return play_line(SARATOGA, board, map(parse_move, record["line"])).is_won


def test_a_range_gives_one_object_a_deal_and_a_summary(capsys):
    solve("--seeds", "4,5", "--json")
    out, err = capsys.readouterr()
    won, lost = map(json.loads, out.splitlines())
    assert list(won) == ["seed", "verdict", "line", "proven_shortest", "cpu_ms", "positions"]
    assert (won["seed"], won["verdict"], wins(won)) == ("4", "winnable", True)
    assert (lost["seed"], lost["verdict"], lost["line"]) == ("5", "unwinnable", None)
    assert err.endswith("1 winnable, 1 unwinnable, 0 unknown\n")


def test_the_readable_form(capsys):
    solve("--seed", " 004")
    out = capsys.readouterr().out
    assert out.startswith("seed 4: winnable in ")
    assert wins({"line": out.split("): ")[1].split()})


def test_a_budget_in_positions_is_reported_and_repeats(capsys):
    solve("--seeds", "3-5", "--positions", "5000", "--json")
    records = [*map(json.loads, capsys.readouterr().out.splitlines())]
    assert all(0 < record["positions"] <= 5000 for record in records)
    solve("--seed", "4", "--positions", "5000")
    assert capsys.readouterr().out == (
        f"seed 4: unknown (the budget ran out after {records[1]['positions']} positions)\n"
    )
    with pytest.raises(SystemExit):
        solve("--seed", "4", "--positions", "5000", "--time-limit", "1")
    assert "not allowed with" in capsys.readouterr().err


def test_a_file(capsys, tmp_path):
    path = tmp_path / "deal.txt"
    path.write_text(BOARD.to_text(), encoding="utf-16")
    solve(str(path), "--json")
    record = json.loads(capsys.readouterr().out)
    assert (record["seed"], wins(record)) == (None, True)


def test_each_deal_in_a_file_gets_a_line_and_a_title_is_named(capsys, tmp_path):
    path = tmp_path / "deals.txt"
    path.write_text(f"My deals\n{DIGITS}\n{BOARD.to_text()}")
    solve(str(path), "--json")
    out, err = capsys.readouterr()
    first, second = map(json.loads, out.splitlines())
    assert (wins(first, deal(SARATOGA, "1")), wins(second)) == (True, True)
    assert "line 1 is taken for a title" in err


def test_standard_input(capsys, monkeypatch):
    data = io.BytesIO(to_solvitaire_json(BOARD).encode())
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(data))
    solve("-", "--json")
    assert wins(json.loads(capsys.readouterr().out))


def test_a_long_run_shows_progress(capsys, monkeypatch):
    monkeypatch.setattr(solve_command, "PROGRESS_INTERVAL_S", 0.01)
    solve("--seed", "4", "--shortest", "--time-limit", "0.3")
    assert "0 of 1 done" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--seed", "a b"], "a seed has only"),
        (["--seeds", "9-1"], "rising range"),
        (["--seeds", "one"], "rising range"),
        (["--seeds", "3,1-4"], "seed 3 is given twice"),
        (["--seed", "1", "--time-limit", "0"], "above 0"),
        (["--seed", "1", "--time-limit", "nan"], "above 0"),
        (["--seed", "1", "--time-limit", "soon"], "above 0"),
        (["--seed", "1", "--positions", "0"], "whole number above 0"),
        (["--seed", "1", "--positions", "1e6"], "whole number above 0"),
        (["absent.txt"], "cannot read absent.txt"),
        (["slip.txt"], "slip.txt: line 2: '6X' is not a card"),
    ],
)
def test_bad_input_gets_one_line(arguments, words, tmp_path, monkeypatch):
    (tmp_path / "slip.txt").write_text("Talon: AS\n6X")
    monkeypatch.chdir(tmp_path)
    with pytest.raises(SystemExit, match=f"^faceup: .*{words}.*$"):
        solve(*arguments)
