import json
import re
import subprocess
import sys

import pytest

from faceup_engine.dealing import deal
from faceup_lab.cli import main
from tests.support.deals import SARATOGA, best_line
from tests.support.tools import script

LINE = best_line("saratoga")
LAP = ["draw"] * 9  # through the stock and back to the deal


def published():
    def result(league, by, rank, name, elapsed_ms, laps=0):
        line = LAP * laps + LINE
        player = {"id": name.lower(), "name": name, "bot": league == "bots"}
        scores = {"moves": len(line), "undos": 0, "elapsed_ms": elapsed_ms, "replay": "r"}
        place = {"type": "result", "league": league, "by": by, "rank": rank}
        return {**place, "player": player, **scores, "line": line}

    results = [
        result("humans", "time", 1, "A", 50_000, laps=1),
        result("humans", "time", 2, "B", 60_000),
        result("humans", "time", 2, "C", 60_000),
        result("humans", "time", 4, "D\u2028", 70_000),
        result("humans", "moves", 1, "B", 60_000),
        result("humans", "moves", 2, "A", 50_000, laps=1),
        result("bots", "time", 1, "E", 40),
    ]
    daily = {"type": "daily", "game": "saratoga", "date": "2030-03-13", "seed": "1"}
    cards = {"deal": deal(SARATOGA, "1").to_json(), "par": len(LINE), "par_line": LINE}
    return [{**daily, **cards, "count": len(results)}, *results]


def as_text(records, ending="\n"):
    return "".join(json.dumps(record, ensure_ascii=False) + ending for record in records)


@pytest.fixture
def verify(tmp_path, capsys):
    def verify(content):
        path = tmp_path / "results.jsonl"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        main(["verify", str(path)])
        return capsys.readouterr().out

    return verify


@pytest.fixture
def fault(verify):
    def fault(content):
        with pytest.raises(SystemExit) as caught:
            verify(content)
        return caught.value.code.partition("results.jsonl: ")[2]

    return fault


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\n \n"])
def test_true_results_hold_however_they_were_saved(verify, encoding, ending):
    said = verify(as_text(published(), ending).encode(encoding))
    assert f"Saratoga, 2030-03-13, seed 1, par {len(LINE)}\n  humans by time: 4\n" in said
    assert "Verified 7 results" in said


def test_a_code_fence_and_whole_numbers_with_a_point_change_nothing(verify, fault):
    text = as_text(published())
    pointed = re.sub(r": ([0-9]+)([,}])", r": \1.0\2", text)
    assert verify(f"```jsonl\n{pointed}```\n") == verify(text)
    assert "not 1.5" in fault(pointed.replace('"rank": 1.0', '"rank": 1.5'))


def test_no_depth_of_nesting_crashes_it(fault):
    for depth in range(sys.getrecursionlimit() - 150, sys.getrecursionlimit()):
        assert fault('{"type": ' + "[" * depth + "]" * depth + "}").startswith("line 1: ")


def test_a_day_with_no_par_and_no_winner_holds(verify):
    daily = {**published()[0], "par": None, "par_line": None, "count": 0}
    assert "no par\nVerified 0 results" in verify(json.dumps(daily))


@pytest.mark.parametrize(
    ("line", "change", "complaint"),
    [
        (1, {"seed": "2"}, 'the deal is not the seed\'s: its column 1 is ["3S"]'),
        (1, {"deal": {**published()[0]["deal"], "stock": []}}, "its stock is []"),
        (1, {"deal": {"tableau": 7}}, "its tableau is 7"),
        (1, {"seed": "a b"}, "a seed has only"),
        (1, {"game": "chess"}, '"game" should be "bakers-dozen", "saratoga", "freecell", '),
        (1, {"date": "soon"}, '"date" should be a date'),
        (1, {"type": "result"}, '"type" should be "daily"'),
        (1, {"par": 60}, f'"par" is 60, but the par line has {len(LINE)} moves'),
        (1, {"par_line": LINE[:-1]}, "the par line: the line does not win: it ends with 51"),
        (1, {"par_line": None}, '"par_line" should be a list, not null'),
        (2, {"rank": 2}, '"A" (humans, by time): "rank" is 2, but should be 1'),
        (4, {"rank": 3}, '"rank" is 3, but should be 2'),
        (5, {"rank": 3}, '"rank" is 3, but should be 4'),
        (5, {"elapsed_ms": 59_999}, 'out of order: "elapsed_ms" is 59999'),
        (7, {"rank": 1}, '"rank" is 1, but should be 2'),
        (3, {"moves": 60}, f'"moves" is 60, but the line has {len(LINE)}'),
        (3, {"line": ["draw", "KC-1"]}, 'move 2, "KC-1": KC cannot move'),
        (3, {"line": ["draw", "undo"]}, "undo is not a move"),
        (3, {"line": [["draw"]]}, "a move is text"),
        (3, {"line": [*LINE, "KC-1"]}, "Nothing may follow the winning move"),
        (3, {"rank": True}, '"rank" should be a whole number from 0 up, not true'),
        (3, {"undos": -1}, '"undos" should be a whole number'),
        (3, {"player": {"id": "a", "name": "A", "bot": False}}, "on the leaderboard twice"),
        (3, {"player": {"id": "z", "name": "Z", "bot": True}}, "a bot is listed in the humans'"),
        (3, {"player": {"name": "Z", "bot": False}}, '"id" is missing'),
        (8, {"league": "humans"}, "this leaderboard was already listed"),
    ],
)
def test_the_first_fault_is_named_with_its_line(fault, line, change, complaint):
    records = published()
    records[line - 1].update(change)
    said = fault(as_text(records) + "a later fault")
    assert said.startswith(f"line {line}: ")
    assert complaint in said


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        (" \n", "it is empty"),
        (as_text(published()[:-1]), "line 7: the file ends after 6 of its 7 results"),
        (as_text(published())[:-40], "line 8: it is cut short"),
        (as_text(published() + published()[-1:]), 'line 9: the daily\'s "count" is 7'),
        ("\n\nrank,name\n", "line 3: results.jsonl has one JSON object a line"),
        (b"\x1f\x8b\x08\x00\xff", "line 1: results.jsonl has one JSON object a line"),
        ('{"error": {"message": "Not final."}}', "line 1: it holds the server's refusal"),
        (json.dumps(published()[0], indent=2), "line 1: it has been reformatted"),
        (json.dumps(published(), indent=2), "line 1: it has been reformatted"),
        (json.dumps(published()), "line 1: it has been reformatted"),
        ("[" * 100_000, "line 1: it has a number too long, or nesting too deep"),
        ("9" * 5_000, "line 1: it has a number too long"),
        ("x" * 2_000_000, "line 1: it is longer than"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_a_file_that_is_not_whole_results_is_named(fault, content, complaint):
    assert fault(content).startswith(complaint)


def test_a_name_cannot_steer_the_terminal(fault):
    records = published()
    records[1]["player"]["name"] = "Zoë\x1b[2J\x9b\u202e\n"
    records[1]["line"] = ["\x1b[2J"]
    said = fault(as_text(records))
    assert (said.isprintable(), "Zoë" in said) == (True, True)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(SystemExit, match=r"cannot read .*absent: No such file"):
        main(["verify", str(tmp_path / "absent")])


def test_standard_input_is_checked_as_it_arrives_and_needs_no_database(monkeypatch):
    monkeypatch.setenv("DATABASE_URL", "not even a URL")
    command, records = [script("faceup"), "verify", "-"], published()
    done = subprocess.run(command, input=as_text(records).encode(), capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")
    with subprocess.Popen(command, stdin=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdin.write(as_text([records[0], records[2]]).encode())
        process.stdin.flush()
        assert process.wait(60) == 1
        assert process.stderr.read().startswith(b"faceup: standard input: line 2: ")
