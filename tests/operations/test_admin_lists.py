"""The admin's lists are never counted, and are searched by indexes."""

from datetime import timedelta

import pytest
from django.contrib import admin
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import Player
from accounts.services.players import create_player
from games.models import Attempt, Deal
from operations.admin import lists
from tests.conftest import NOON
from tests.support.costs import steps_of

PLAYERS, WINS = "/admin/accounts/player/", "/admin/games/attempt/"


@pytest.fixture
def staff(client, db):
    client.force_login(Player.objects.create_superuser("Mod"))
    return client


def test_a_long_list_is_paged_without_a_count(staff, monkeypatch):
    monkeypatch.setattr(admin.site.get_model_admin(Player), "list_per_page", 2)
    ids = {create_player(bot=False).id for _ in range(4)}
    with CaptureQueriesContext(connection) as queries:
        pages = [staff.get(PLAYERS, {"p": number}) for number in (1, 2, 3)]
    assert not [query for query in queries if "COUNT(" in query["sql"]]
    assert {row.id for page in pages for row in page.context["cl"].result_list} > ids
    assert ['href="?p=2"' in pages[0].text, 'href="?p=3"' in pages[1].text] == [True, True]
    assert [" uncounted" in page.text for page in pages] == [True, True, False]
    assert "5 players" in pages[2].text
    assert [staff.get(PLAYERS, {"p": p}).status_code for p in ("x", "0", "9" * 30)] == [
        200,
        302,
        302,
    ]


@pytest.mark.both_stacks
def test_an_old_name_is_found_by_its_start_or_by_asking_for_all(staff, clock, monkeypatch):
    monkeypatch.setattr(lists, "_NEWEST", 1)
    for name in ("Old Otter", "New Otter"):
        clock.shift(1)
        create_player(name, bot=False)
    staff.force_login(Player.objects.get(name="Mod"))

    def found(term):
        return [row.name for row in staff.get(PLAYERS, {"q": term}).context["cl"].result_list]

    assert (found("OLD"), found("otter"), found("%")) == (["Old Otter"], ["New Otter"], [])
    assert found("*otter") == ["New Otter", "Old Otter"]


def test_a_search_reads_only_a_page_of_a_veterans_wins(staff):
    veteran = create_player("Veteran", bot=False)
    deal = Deal.objects.create(game="saratoga", seed="old", board={})
    same = {"player": veteran, "deal": deal, "board": {}, "status": "won", "ranked": True}
    costs, pages = [], []
    for days_ago in (range(60), range(60, 600)):
        times = [NOON - timedelta(back) for back in days_ago]
        Attempt.objects.bulk_create(Attempt(started_at=at, ended_at=at, **same) for at in times)
        costs.append(steps_of(lambda: pages.append(staff.get(WINS, {"q": "veteran"}))))
    assert costs[1] < 1.2 * costs[0]
    shown = [win.ended_at for win in pages[1].context["cl"].result_list]
    assert shown == [NOON - timedelta(back) for back in range(50)]
