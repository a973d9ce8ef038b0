"""Every release's database must open, whole, in this version."""

import json

import httpx
import pytest
from django.core.management import call_command

from tests.support import stack
from tests.support.site import Site
from tests.upgrades.record import PASSWORD, READ_AT, RELEASES, steady, submit


def as_far_as(known, reply):
    """The reply without the fields that it has gained since."""
    if isinstance(known, dict) and isinstance(reply, dict):
        return {name: as_far_as(known[name], reply[name]) for name in known if name in reply}
    if isinstance(known, list) and isinstance(reply, list) and len(known) == len(reply):
        return [*map(as_far_as, known, reply)]
    return reply


def as_corrected(release, known):
    """What the release should say, where its answer was wrong or a rule has changed."""
    if release == "0.1.0":
        # It counted the guest's second try at a daily in their win rate.
        statistics = known["players"][1]["replies"]["/me"]["statistics"]["saratoga"]
        assert statistics["win_rate"] == 0.25
        statistics["win_rate"] = 0.333
    if release in ("0.1.0", "0.2.0"):
        # They forgave no missed day, and are read after one.
        replies = [reply for player in known["players"] for reply in player["replies"].values()]
        for streak in (each for reply in replies for each in reply.get("streaks", {}).values()):
            streak["current"] = streak["best"]
    return known


@pytest.mark.parametrize("release", sorted(folder.name for folder in RELEASES.iterdir()))
@pytest.mark.both_stacks
@pytest.mark.slow
def test_it_migrates_reads_whole_and_plays_on(release):
    known = as_corrected(release, json.loads((RELEASES / release / "known.json").read_text()))
    site = Site(is_new=True)
    site.set_clock(READ_AT)
    site.manage(
        "restore", RELEASES / release / f"{'postgresql' if stack.IS_REAL else 'sqlite'}.zip"
    )
    tallied, rebuilt = site.call("derived_before_and_after_a_rebuild")
    assert tallied == rebuilt
    assert all(tallied[name] for name in ("wins", "entries", "buckets", "ratings", "changes"))

    with site, httpx.Client(base_url=site.url, timeout=30) as browser:
        for player in known["players"]:
            for path, expected in player["replies"].items():
                reply = browser.get(f"/api/v1{path}", headers=player["headers"]).json()
                assert as_far_as(expected, steady(reply)) == expected, path

        # The released session is listed before it is used again, and is named once it has been.
        def devices():
            export = browser.get("/api/v1/me/export", headers=known["players"][0]["headers"])
            return [device["name"] for device in export.json()["player"]["devices"]]

        assert set(devices()) == {""}
        cookie = {"Cookie": f"faceup_session={known['session']}", "User-Agent": "Firefox/140"}
        assert httpx.get(f"{site.url}/api/v1/me", headers=cookie).json()["name"] == "Keeper"
        assert devices()[-1] == "Firefox"
        assert submit(browser, "/account/sign-in", name="keeper", password=PASSWORD).is_redirect
        undone = browser.post(
            f"/api/v1/attempts/{known['in_play']}/moves",
            json={"version": 4, "moves": ["undo", "undo"]},
            headers=known["players"][0]["headers"],
        ).json()
        assert (undone["moves"], undone["board"]["waste"]) == (0, [])

        # A new club's standings hold the wins that its members had before.
        keeper = {"headers": known["players"][0]["headers"]}
        club = browser.post("/api/v1/clubs", json={"name": "Old hands"}, **keeper).json()
        path = f"/api/v1/clubs/{club['id']}/leaderboards/saratoga/all?by=time&league=humans"
        before = known["players"][0]["replies"]["/leaderboards/saratoga/all?by=time&league=humans"]
        (only,) = browser.get(path, **keeper).json()["results"]
        assert (only["rank"], only["points"]) == (1, before["me"]["points"])
        if release == "0.2.0":  # 0.1.0 had no tournaments
            assert_the_weekly_cup_carries_on(browser, known["players"][0])
        site.assert_no_errors()


def assert_the_weekly_cup_carries_on(browser, keeper):
    """As a season with no end, whose table has the round that was played."""

    def get(path):
        return browser.get(f"/api/v1{path}", headers=keeper["headers"]).json()

    (path,) = (path for path in keeper["replies"] if path.startswith("/tournaments/"))
    cup = get(path.removesuffix("/standings"))
    assert (cup["repeat"], cup["season"], cup["round"]) == ("weekly", cup["id"], 1)
    table = get(f"/seasons/{cup['id']}/standings")["results"]
    assert [(row["player"], row["points"]) for row in table] == [
        (row["player"], {1: 100, 2: 50}[row["rank"]]) for row in keeper["replies"][path]["results"]
    ]
    season = get(f"/seasons/{cup['id']}")
    coming = get(f"/tournaments/{season['tournament']}")
    assert (season["rounds"], coming["round"], coming["deals"]) == (None, 2, 2)
    assert coming["starts_at"].startswith("2030-03-20T12:0")


def test_no_migration_is_missing(db, capsys):
    call_command("makemigrations", "--check", "--dry-run")
    assert capsys.readouterr().out == "No changes detected\n"
