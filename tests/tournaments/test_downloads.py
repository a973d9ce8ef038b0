import copy
import csv
import io
import json

import pytest

from accounts.models import Player
from clubs.models import Club, Role
from faceup_engine.dealing import deal
from faceup_engine.notation import parse_line
from faceup_lab import Fault, TournamentAudit
from faceup_lab.cli import main
from faceup_solver.verdict import Certificate
from games.models import Attempt
from games.services.deals import store_certified
from tests.support.callers import Caller
from tests.support.deals import SARATOGA, best_line
from tournaments import open_data
from tournaments.models import Tournament
from tournaments.services import deals, entries, results

pytestmark = pytest.mark.both_stacks

LINES = [best_line("saratoga", seed) for seed in "12"]
LAP = ["draw"] * 9  # through the stock and back to the deal


@pytest.fixture
def hold(clock, bot, monkeypatch):
    """A tournament for humans on seeds 1 and 2, which `bot` organises. Returns its path."""
    monkeypatch.setattr(open_data, "_GAMES_IN_A_BATCH", 4)

    def hold(**terms):
        terms = {"name": 'Zoë\'s "cup"', "game": "saratoga", "league": "humans", **terms}
        made = bot.ok("POST", "/tournaments", {"deals": 2, "duration_s": 3600, **terms})
        for seed, line in zip("12", LINES, strict=True):
            certified = store_certified(SARATOGA, Certificate(seed, parse_line(" ".join(line))))
            deals.append(Tournament.objects.get(pk=made["id"]), certified)
        return f"/tournaments/{made['id']}"

    return hold


def play_and_end(path, clock, organiser):
    def enter(name, *games, resigns=True):
        player = Caller(name=name, bot=False)
        player.ok("POST", f"{path}/join")
        for seconds, moves in games:
            attempt = player.ok("POST", f"{path}/next")
            clock.shift(seconds)
            if not (moves and player.move(attempt, *moves)["status"] == "won") and resigns:
                player.resign(attempt)
        return player

    enter("Both", (40, ["draw", "undo", *LINES[0]]), (50, LINES[1]))
    enter("=Quick", (20, LAP + LINES[0]), (1, []))
    enter("Short", (30, LINES[0]))
    enter("Shorter", (30, LINES[0]), (5, LINES[1][:-1]))
    enter("Close", (5, LINES[0][:-1]), resigns=False)
    enter("Hasty", (2, LINES[0]))
    enter("Absent")
    voided, hidden, removed = (enter(name, (15, LINES[0])) for name in ("Void", "Hid", "Gone"))
    results.set_voided(Attempt.objects.get(player=voided.id), True)
    Player.objects.filter(pk=hidden.id).update(hidden=True)
    entries.refresh_player(hidden.id)
    organiser.ok("DELETE", f"{path}/entrants/{removed.id}")
    clock.shift(3600)


def audit(records):
    checker = TournamentAudit(records[0])
    for record in records[1:]:
        checker.check(record)
    checker.finish()


def test_the_files_are_the_standings_and_verify_accepts_them(hold, clock, bot, tmp_path, capsys):
    path = hold(by="moves")
    for kind in ("jsonl", "csv"):
        refusal = bot.refused("GET", f"{path}/results.{kind}")
        assert (refusal["code"], "13:00 UTC" in refusal["message"]) == ("deal_is_live", True)
    play_and_end(path, clock, bot)

    text = bot.download(f"{path}/results.jsonl")
    _, first, _, *records = map(json.loads, text.splitlines())
    assert (first["seed"], first["deal"]) == ("1", deal(SARATOGA, "1").to_json())
    listed = bot.get(f"{path}/standings")["results"]
    assert [record for record in records if record["type"] == "entrant"] == [
        {"type": "entrant", **row, "games": len(row["games"])} for row in listed
    ]
    assert records[1]["line"] == LINES[0]
    (file := tmp_path / "results.jsonl").write_text(text)
    main(["verify", str(file)])
    assert capsys.readouterr().out.splitlines() == [
        'Zoë\'s "cup": Saratoga, 2 deals, humans by moves, finished',
        "  not counted, as too fast for a human: 1 game",
        "  not counted, as voided: 1 game",
        "Verified 8 entrants and 10 games: every deal, line, time, total and rank holds.",
    ]

    sheet = bot.download(f"{path}/results.csv?bom=true")
    rows = list(csv.DictReader(io.StringIO(sheet.removeprefix("\ufeff"))))
    assert (sheet[0], rows[0]["elapsed_ms"], rows[0]["deal_2_home"]) == ("\ufeff", "90000", "52")
    assert [(r["rank"], r["name"], r["deal_1_status"], r["deal_2_status"]) for r in rows] == [
        ("1", "Both", "won", "won"),
        ("2", "Short", "won", ""),
        ("2", "Shorter", "won", "resigned"),
        ("4", "'=Quick", "won", "resigned"),
        ("5", "Close", "expired", ""),
        ("6", "Hasty", "too_fast", ""),
        ("6", "Absent", "", ""),
        ("6", "Void", "voided", ""),
    ]


# Records: 0 the tournament, 1-2 deals, 3 Both, 6 =Quick, 9 Short, 11 Shorter, 14 Close, 16 Hasty,
# 18 Absent, 19 Void. Each entrant's games follow it.
FORGERIES = [
    (0, {"by": "moves"}, 'out of order: "wins" is 1 and "moves" is'),
    (0, {"league": "bots"}, "neither voided nor a human's win"),
    (0, {"count": 9}, "the file ends after 8 of its 9 entrants"),
    (0, {"count": 7}, "more follows"),
    (0, {"status": "running"}, '"status" should be "finished" or "cancelled"'),
    (0, {"starts_at": "2030-03-13T12:00:01Z"}, "not played between"),
    (0, {"ends_at": "2030-03-13T13:00"}, '"ends_at" should be a time'),
    (1, {"seed": "3"}, "the deal is not the seed's"),
    (2, {"seed": "1", "deal": deal(SARATOGA, "1").to_json()}, "repeats deal 1"),
    (3, {"elapsed_ms": 80_000}, '"Both": "elapsed_ms" is 80000, but their games add up to 90000'),
    (3, {"wins": 3}, "their games add up to 2"),
    (3, {"games": 3}, "only 2 were dealt"),
    (4, {"elapsed_ms": 30_000}, "its start and its end give 40000"),
    (4, {"line": ["draw", "KC-1"]}, '"Both": deal 1: move 2, "KC-1"'),
    (4, {"line": LAP + LINES[0]}, "but the line has"),
    (4, {"status": "resigned"}, "the line wins"),
    (4, {"player_id": "x"}, "another player's game"),
    (5, {"deal": 1}, "the next in order is 2"),
    (5, {"counts": False}, "a win in 40000 ms counts, while one in 50000 ms is left out"),
    (11, {"rank": 4}, '"rank" is 4, but should be 3'),
    (14, {"rank": 4}, '"rank" is 4, but should be 5'),
    (15, {"status": "won"}, "the line does not win"),
    (15, {"home": 52}, "the line gives 51"),
    (17, {"counts": True}, '"wins" is 0, but their games add up to 1'),
    (18, {"rank": 7}, "should be 6"),
    (20, {"counts": True}, "it was voided, and yet it counts"),
]


def test_each_forgery_is_named(hold, clock, bot):
    play_and_end(path := hold(), clock, bot)
    true = [*map(json.loads, bot.download(f"{path}/results.jsonl").splitlines())]
    audit(true)
    for index, change, complaint in FORGERIES:
        forged = copy.copy(true)
        forged[index] = {**true[index], **change}
        with pytest.raises(Fault) as caught:
            audit(forged)
        assert complaint in str(caught.value), (index, change)
    with pytest.raises(Fault, match='"Close": out of order: "wins" is 0 and "home" is 51'):
        audit([*true[:14], {**true[18], "rank": 5}, *true[14:18], *true[19:]])
    for length in range(1, len(true)):
        with pytest.raises(Fault, match="the file ends after"):
            audit(true[:length])


def test_a_clubs_results_are_for_its_members_even_if_it_was_cancelled(hold, bot):
    club, pending = Club.objects.create(name="Ours"), Caller()
    club.memberships.create(player_id=bot.id, role=Role.OWNER)
    club.memberships.create(player_id=pending.id, role=Role.PENDING)
    path = hold(club=club.id)
    bot.ok("POST", f"{path}/cancel")
    audit([*map(json.loads, bot.download(f"{path}/results.jsonl").splitlines())])
    for headers in (pending.headers, {}):
        pending.headers = headers
        for kind in ("jsonl", "csv"):
            assert pending.refused("GET", f"{path}/results.{kind}")["code"] == "not_found"
