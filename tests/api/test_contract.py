"""The routes and names that clients depend on, spelt out, against a running server."""

import re
from datetime import datetime, timedelta

import pytest

from faceup_engine.dealing import deal
from games import calendar
from tests.support.callers import Caller
from tests.support.deals import SARATOGA, winning_line
from tests.support.tools import eventually

ATTEMPT = (
    "id game mode seed par status version moves undos elapsed_ms assisted stuck legal_moves board "
    "replay"
)
RACE = "id url game status starts_at ends_at attempt racers"
RACER = "player ready connected status home moves place elapsed_ms"
TIME = r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?Z"


@pytest.fixture
def bot(site):
    return Caller(site.url)


def call(caller, request, body=None, status=200, has=""):
    reply = caller.send(*request.split(), body)
    assert reply.status_code == status, reply.text
    assert set(has.split()) <= set(reply.json())
    return reply.json()


def test_players_games_and_dailies(bot):
    assert (set(bot.player), bot.player["bot"]) == ({"id", "name", "bot", "token"}, True)
    name = bot.id.upper().ljust(32, "x")
    person = call(bot, "POST /players/", {"name": name, "bot": False}, 201)
    assert (person["name"], person["bot"]) == (name, False)
    assert call(bot, "GET /me", has="name bot streaks statistics ratings")["id"] == bot.id
    games = call(bot, "GET /games", has="next results")["results"]
    assert {game["id"]: game["rules"]["draw_count"] for game in games} == {
        "bakers-dozen": 0,
        "saratoga": 3,
        "freecell": 0,
        "good-measure": 0,
        "whitehead": 1,
        "klondike": 3,
        "klondike-draw-1": 1,
        "thumb-and-pouch": 1,
        "canfield": 3,
    }

    daily = call(bot, "GET /dailies/saratoga/today", has="game date final_at par difficulty seed")
    assert not re.search(r"\b[A2-9TJQK][CDHS]\b", str(daily))
    assert (daily["seed"], bool(re.fullmatch(TIME, daily["final_at"]))) == (None, True)
    assert bot.get(f"/dailies/saratoga/{daily['date']}")["final_at"] == daily["final_at"]
    call(bot, f"GET /dailies/saratoga/{calendar.today() + timedelta(2)}", status=404)


def test_practice_from_start_to_replay(bot):
    board = deal(SARATOGA, "1")
    for which in ({}, {"layout": board.to_text()}, {"seed": 1}, {"seed": "1"}):
        attempt = call(bot, "POST /attempts", {"game": "saratoga", **which}, 201, ATTEMPT)
        assert (attempt["mode"], attempt["status"], attempt["version"]) == (
            "practice",
            "playing",
            0,
        )
        assert not which or attempt["board"] == board.to_json()
    path = f"/attempts/{attempt['id']}"

    batch = {"version": 0, "moves": ["8S-5", "draw", "undo"]}
    moved = call(bot, f"POST {path}/moves", batch, has=ATTEMPT)
    assert (moved["version"], moved["moves"], moved["undos"], moved["replay"]) == (3, 1, 1, None)
    assert {"verdict", "move", "undo_to"} <= set(bot.hint(moved))
    seen = call(bot, f"GET {path}", has=ATTEMPT)
    assert (seen["deal"], seen["line"], seen["assisted"]) == (board.to_json(), ["8S-5"], True)

    resigned = call(bot, f"POST {path}/resign", has=ATTEMPT)
    assert resigned["status"] == "resigned"
    assert {"lost_at", "par", "over_par"} <= set(bot.review(resigned))
    assert bot.bad_move(resigned, "draw")["code"] == "attempt_over"
    bot.headers = {}
    replay = bot.get(f"/replays/{resigned['replay']}")
    assert replay["deal"] == board.to_json()
    assert [(each["action"], type(each["ms"])) for each in replay["actions"]] == [
        (action, int) for action in batch["moves"]
    ]


def test_a_daily_and_its_leaderboards(bot):
    wanted = {"game": "bakers-dozen", "daily": "today"}
    attempt = call(bot, "POST /attempts", wanted, 201, ATTEMPT)
    assert (attempt["mode"], attempt["seed"]) == ("daily", None)
    assert (attempt["board"]["stock"], attempt["board"]["waste"]) == ([], [])
    assert call(bot, "POST /attempts", {**wanted, "daily": attempt["date"]})["id"] == attempt["id"]
    assert bot.refused("POST", f"/attempts/{attempt['id']}/hint")["code"] == "deal_is_live"
    won = bot.move(attempt, *winning_line("bakers-dozen", attempt["board"]))
    assert (won["status"], won["replay"]) == ("won", None)

    day = datetime.fromisoformat(won["date"])
    for period in (won["date"], "today", f"{day:%G-W%V}", f"{day:%Y-%m}", "all"):
        for by in ("time", "moves"):
            path = f"/leaderboards/bakers-dozen/{period}?by={by}&league="
            mine = eventually(lambda path=path: bot.get(f"{path}bots")["me"])
            assert mine["player"] == {"id": bot.id, "name": bot.player["name"], "bot": True}
            if period in (won["date"], "today"):
                scores = ("moves", "elapsed_ms", "replay")
                assert [mine[name] for name in scores] == [won[name] for name in scores]
            assert mine["rank"] > 0 < mine["points"]
            assert call(bot, f"GET {path}humans", has="count next results")["me"] is None


@pytest.mark.both_stacks
def test_a_whole_race_over_http(site, bot):
    rival, spectator = Caller(site.url), Caller(site.url)
    race = call(bot, "POST /races", {"game": "bakers-dozen"}, 201, RACE)
    path, [racer] = f"/races/{race['id']}", race["racers"]
    assert (race["url"], race["status"]) == (f"{site.url}/race/{race['id']}", "waiting")
    assert set(RACER.split()) <= set(racer)
    assert (racer["player"]["id"], racer["home"], racer["moves"]) == (bot.id, 0, 0)

    call(rival, f"POST {path}/join", has=RACE)
    assert call(spectator, f"POST {path}/join", status=409)["error"]["code"] == "race_full"
    for each in (bot, rival):
        call(each, f"POST {path}/ready", has=RACE)
    eventually(lambda: bot.race(race)["status"] == "running", 60)
    watched = call(spectator, f"GET {path}", has=RACE)
    starts, ends = (datetime.fromisoformat(watched[name]) for name in ("starts_at", "ends_at"))
    assert (watched["attempt"], ends - starts) == (None, timedelta(seconds=600))
    assert call(spectator, f"POST {path}/join", status=409)["error"]["code"] == "race_started"

    attempt = bot.race_attempt(race)
    assert bot.move(attempt, *winning_line("bakers-dozen", attempt["board"]))["mode"] == "race"
    over = call(rival, f"POST {path}/leave", has=RACE)
    assert over["status"] == "finished"
    assert [(each["status"], each["place"]) for each in over["racers"]] == [
        ("won", 1),
        ("resigned", 2),
    ]
    assert spectator.get(f"/replays/{over['racers'][0]['replay']}")["status"] == "won"
    assert call(bot, f"POST {path}/rematch", has=RACE)["id"] != race["id"]


@pytest.mark.both_stacks
def test_a_quick_match_is_the_race_in_which_the_player_waits(site):
    person = Caller(site.url, bot=False)
    race = call(person, "POST /races/quick", {"game": "saratoga"}, has=RACE)
    assert person.quick()["id"] == race["id"]
    assert person.id in [each["player"]["id"] for each in race["racers"]]
    assert person.id not in str(person.race(race, "leave")["racers"])


def test_the_sizes_that_are_promised(bot):
    attempt = bot.start(seed=1)
    assert bot.bad_move(attempt, *["draw"] * 1_001)["status"] == 413
    assert bot.move(attempt, *["draw"] * 1_000)["version"] == 1_000
    call(bot, "POST /players", b"{}".ljust(64 * 1024), 201)
    call(bot, "POST /players", b"{}".ljust(64 * 1024 + 1), 413)
    call(bot, "POST /players", {"name": "x" * 33}, 400)
