"""Times show thousandths only to part a tie."""

import re

import pytest

from accounts.models import Player
from pages.times import time_labels
from tests.conftest import NOON
from tests.pages.reading import text_of
from tests.support.people import Person
from tests.support.scenes import known_daily, win_daily
from tests.support.times import LABELS

BOARD = "/leaderboards/saratoga"


@pytest.mark.parametrize("labels", LABELS)
def test_only_different_times_that_look_alike_are_parted(labels):
    assert time_labels([*labels, *labels]) == labels


@pytest.fixture
def winners(clock, db):
    known_daily("saratoga", NOON.date())
    people = [Person() for _ in range(4)]
    for person, seconds in zip(people, (61.25, 61.75, 75.5, 75.5), strict=True):
        win_daily(Player.objects.get(pk=person.id), "saratoga", NOON.date(), seconds)
    return people


def times_on(page):
    return re.findall(r"\b1:\d\d[.\d]*\b", text_of(page))


def test_a_leaderboard_parts_a_tie_across_a_pages_edge_and_only_when_time_ranks(winners, client):
    times = ["1:01.250", "1:01.750", "1:15", "1:15"]
    assert times_on(client.get(BOARD)) == times
    assert [times_on(client.get(f"{BOARD}?limit=1&offset={n}"))[0] for n in range(4)] == times
    assert times_on(winners[1].page(f"{BOARD}?limit=1")) == ["1:01.750", "1:01.250"]
    assert times_on(client.get(f"{BOARD}?by=moves")) == ["1:01", "1:01", "1:15", "1:15"]
    assert winners[0].get(f"{BOARD}/today")["results"][2]["elapsed_ms"] == 75_500


def test_a_club_and_the_home_page_part_a_tie_today_and_yesterday(winners, clock, settings):
    first, second, *_ = winners
    club = first.ok("POST", "/clubs", {"name": "Aces", "approval": False})
    second.post("/join/" + club["invitation_url"].rpartition("/")[2], name="Bo")
    settings.OFFERED_GAMES = ["saratoga"]
    assert times_on(second.page(f"/clubs/{club['id']}")) == ["1:01.250", "1:01.750"]
    assert times_on(second.page("/"))[-2:] == ["1:01.250", "1:01.750"]
    clock.shift(24 * 3600)
    assert re.search(r"You won in 1:01.750 .* fastest, in 1:01.250", text_of(second.page("/")))
