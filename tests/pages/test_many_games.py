"""The pages stay simple, and as cheap, however many games there are."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import Player
from faceup_engine.variants import GAMES
from tests.conftest import NOON
from tests.pages.reading import picker_on, text_of
from tests.support.people import Person
from tests.support.scenes import stock_up, win_daily
from tests.support.snapshots import built_once

DAY = NOON.date()
NAMES = [game.name for game in GAMES.values()]


def test_every_game_has_its_rules_and_its_brief(db, client):
    for slug in GAMES:
        assert "The goal Build four foundations" in text_of(client.get(f"/rules/{slug}"))
        assert 'class="brief"><li>' in client.get(f"/play/{slug}").text


@pytest.mark.both_stacks
def test_no_page_takes_more_queries_for_more_games(clock, db, settings):
    def queries(path):
        me.page(path)
        with CaptureQueriesContext(connection) as captured:
            assert me.page(path).status_code == 200
        return len(captured)

    built_once(stock_up, 1)
    me = Person()
    club = me.ok("POST", "/clubs", {"name": "The Aces"})["id"]
    counts = []
    for games in (["saratoga"], [*GAMES]):
        settings.OFFERED_GAMES = games
        for game in games:
            win_daily(Player.objects.get(pk=me.id), game, DAY, 60)
        counts.append([*map(queries, ("/", "/race", f"/clubs/{club}"))])
    assert counts[0] == counts[1]
    assert text_of(me.page("/")).count("Won in 1:00") == len(GAMES)


def test_one_picker_serves_every_page_and_links_follow_the_last_game(clock, db):
    me = Person()
    club = me.ok("POST", "/clubs", {"name": "The Aces"})["id"]
    by_path = [f"/{page}/freecell" for page in ("leaderboards", "ladder", "archive", "rules")]
    by_query = [f"{page}?game=freecell" for page in ("/race", "/profile", f"/clubs/{club}")]
    for path in (*by_path, *by_query, "/layout/freecell"):
        assert picker_on(me.page(path)) == (NAMES, "FreeCell"), path
    for remembered, slug in (("whitehead", "whitehead"), ("chess", "saratoga")):
        me.client.cookies["faceup_game"] = remembered
        assert f'href="/leaderboards/{slug}"' in me.page("/clubs").text
        for path in ("/race", "/tournaments/new", "/profile"):
            assert picker_on(me.page(path)) == (NAMES, GAMES[slug].name), path
