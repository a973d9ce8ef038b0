"""A leaderboard's page, and the frame around every page, show nothing that leads nowhere."""

import re
from html import unescape

from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.services.players import create_player
from leaderboards.services.moderation import set_hidden
from tests.conftest import NOON
from tests.pages.reading import text_of
from tests.support.people import Person
from tests.support.scenes import crowd, known_daily, win_daily

BOARD = "/leaderboards/saratoga"


def test_bots_are_offered_only_where_there_are_some(clock, db):
    known_daily("saratoga", NOON.date())
    me = Person()
    club = me.ok("POST", "/clubs", {"name": "Aces"})["id"]
    for path in (BOARD, "/ladder/saratoga", "/tournaments", f"/clubs/{club}"):
        assert "league=" not in me.page(path).text, path
        assert "league=humans" in me.page(f"{path}?league=bots").text, path
    bot = create_player(bot=True)
    win_daily(bot, "saratoga", NOON.date(), 5)
    assert "Show bots" in text_of(me.page(BOARD))
    set_hidden(bot, True)
    assert "Show bots" not in text_of(me.page(BOARD))


def test_each_control_keeps_the_other_choices_and_returns_to_the_first_page(clock, db, client):
    page = client.get(f"{BOARD}?by=moves&offset=50&period=2030-03-12").text
    links = {
        name: unescape(href) for href, name in re.findall(r'href="(\S+)"[^>]*>([^<]+)</a>', page)
    }
    assert "<h2>Yesterday</h2>" in page
    assert [links[name] for name in ("Week", "›", "Rank by time", "FreeCell")] == [
        "?by=moves&period=2030-W11",
        "?by=moves&period=2030-03-13",
        "?by=time&period=2030-03-12",
        "/leaderboards/freecell?by=moves&period=2030-03-12",
    ]


def test_a_leaderboard_is_counted_only_if_it_takes_more_than_a_page(clock, db):
    known_daily("saratoga", NOON.date())
    crowd("saratoga", str(NOON.date()), 3)
    me = Person()
    with CaptureQueriesContext(connection) as queries:
        whole = text_of(me.page(f"{BOARD}?limit=3"))
    assert sum("leaderboards_" in each["sql"] for each in queries) == 2
    assert "Next" not in whole
    assert "3 players Next" in text_of(me.page(f"{BOARD}?limit=2"))
    assert "3 players Previous How" in text_of(me.page(f"{BOARD}?limit=2&offset=2"))
    assert "no results on this page" in text_of(me.page(f"{BOARD}?offset=3"))


def test_every_plain_path_in_the_frame_opens(clock, db, client):
    me = Person()
    frames = me.page("/about").text + client.get("/about").text
    paths = set(re.findall(r'href="(/(?!static/)[^"?#]*)', frames))
    assert {"/puzzles", "/api/docs", "/account/sign-in", "/manifest.webmanifest"} < paths
    for path in paths:
        assert me.client.get(path).status_code != 404, path
