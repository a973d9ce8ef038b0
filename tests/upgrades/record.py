"""Records a small install of this version: python -m tests.upgrades.record NAME

Add one whenever a release changes how anything is stored. Never remake or remove an old one.
"""

import json
import sys
from datetime import UTC, datetime, timedelta
from pathlib import Path

import httpx

from tests.support import stack
from tests.support.callers import Caller
from tests.support.deals import winning_line
from tests.support.site import Site
from tests.support.tools import eventually

RELEASES = Path(__file__).parent / "releases"
PLAYED_AT = datetime(2030, 3, 13, 12, tzinfo=UTC)
READ_AT = PLAYED_AT + timedelta(days=2)
PASSWORD = "a password from long ago"
GAMES = ("bakers-dozen", "saratoga")


def steady(reply):
    """Without what depends on the port, or on the moment of asking."""
    if isinstance(reply, list):
        return [steady(item) for item in reply]
    if not isinstance(reply, dict):
        return reply
    passing = {"now", "url"}
    if reply.get("status") == "playing":
        passing.add("paused_ms" if reply.get("paused") else "elapsed_ms")
    return {name: steady(value) for name, value in reply.items() if name not in passing}


def submit(browser, path, **fields):
    browser.get(path)
    token = browser.cookies["faceup_csrf"]
    return browser.post(path, data={**fields, "csrfmiddlewaretoken": token})


def win(caller, attempt, *detour):
    return caller.move(attempt, *detour, *winning_line(attempt["game"], attempt["board"]))


def play(site):
    """Returns a signed-in browser, each player's paths to read, and an unfinished attempt."""
    browser = httpx.Client(base_url=site.url)
    person, guest = Caller(site.url, bot=False), Caller(site.url, name="王 <b>Zoë</b>", bot=False)
    site.call("register", person.id, "Keeper", PASSWORD)
    assert submit(browser, "/account/sign-in", name="Keeper", password=PASSWORD).is_redirect
    bot = Caller(site.url)
    bot.headers = {"Authorization": f"Bearer {person.ok('POST', '/bots', {})['token']}"}
    day = PLAYED_AT.date()
    for game in GAMES:
        for caller in (person, guest, bot):
            attempt = caller.start(game, daily="today")
            win(caller, attempt, attempt["legal_moves"][0], "undo")
    guest.start(daily="today")
    pasted = guest.start(layout=guest.download("/deals/saratoga/2/layout"))
    guest.resign(guest.move(pasted, "draw", "restart", "draw"))
    in_play = person.move(person.start(seed=1), "draw", "draw", "undo", "draw")
    person.hint(in_play)

    person.quick()
    race = guest.quick()
    for racer in (person, guest):
        racer.race(race, "ready")
    eventually(lambda: person.race(race)["attempt"])
    win(person, person.race_attempt(race))
    guest.race(race, "leave")

    club = person.ok("POST", "/clubs", {"name": "The <Office>", "approval": False})
    guest.ok("POST", "/clubs/join", {"code": club["code"]})
    cup = person.new_tournament(club=club["id"], repeat="weekly", time_zone="Europe/London")
    for entrant in (person, guest):
        entrant.tournament(cup, "join")
        win(entrant, entrant.tournament(cup, "next"))
    guest.tournament(cup, "next")

    hidden = guest.start("klondike", daily="today")
    guest.move(hidden, *site.call("winning_line_of", hidden["id"]))
    guest.move(guest.start("canfield", seed=2), "draw")
    person.ok("POST", f"/attempts/{person.start('freecell', seed=1)['id']}/pause")
    person.ok("PATCH", "/me/settings", {"felt": "wine", "hide_clock": True})
    person.ok("POST", "/reports", {"player": guest.id, "note": "Is this <b>a name</b>?"})
    eventually(lambda: site.call("backlog") == 0 and site.call("pars_awaited") == 0, 300)

    paths = ["/me", "/tokens", "/attempts", f"/races/{race['id']}", "/ladders/saratoga"]
    paths += ["/me/settings", f"/players/{guest.id}", "/leaderboards/klondike/all"]
    paths += [f"/clubs/{club['id']}/members", f"/tournaments/{cup['id']}/standings"]
    paths += [f"/dailies/{game}/{day}" for game in GAMES]
    paths += [
        f"/leaderboards/{game}/{period}?by={by}&league={league}"
        for game in GAMES
        for period in (day, "2030-W11", "2030-03", "all")
        for by, league in (("time", "humans"), ("moves", "bots"))
    ]
    return browser, {person: [*paths, "/bots"], guest: paths[:4], bot: paths[:3]}, in_play["id"]


def read(caller, paths):
    for attempt in caller.get("/attempts")["results"]:
        paths = [*paths, f"/attempts/{attempt['id']}"]
        if attempt["replay"]:
            paths.append(f"/replays/{attempt['replay']}")
    replies = {path: steady(caller.get(path)) for path in paths}
    return {"headers": caller.headers, "replies": replies}


def record(folder):
    folder.mkdir(parents=True)
    site = Site()
    site.set_clock(PLAYED_AT)
    with site:
        browser, paths, in_play = play(site)
    site.manage("backup", folder / "sqlite.zip")
    site.set_clock(READ_AT)
    with site:
        players = [read(*each) for each in paths.items()]
    (session,) = [key for name, key in browser.cookies.items() if name.startswith("faceup_session")]
    known = {"session": session, "in_play": in_play, "players": players}
    (folder / "known.json").write_text(json.dumps(known, separators=(",", ":")) + "\n")

    moved = Site(stack.new_storage(stack.shared_servers()))
    moved.manage("restore", folder / "sqlite.zip")
    moved.manage("backup", folder / "postgresql.zip")


if __name__ == "__main__":
    record(RELEASES / sys.argv[1])
