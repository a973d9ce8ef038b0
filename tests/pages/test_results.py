"""Which game a daily's page shows, and what a shared result is compared with."""

import json
import re
from datetime import timedelta

import pytest

from games.models import Attempt
from tests.conftest import NOON
from tests.pages.reading import text_of
from tests.support.callers import Caller
from tests.support.deals import best_line
from tests.support.people import Person

LINE = best_line("saratoga")
LONGER_LINE = [*["draw"] * 9, *LINE]


@pytest.fixture
def ann(db):
    return Caller(name="Ann", bot=False)


def table_at(person, path):
    return json.loads(re.search(r'id="config"[^>]*>(.*?)</script>', person.page(path).text)[1])


def test_a_dailys_page_shows_the_game_in_play_or_else_the_win(clock, win):
    player = Person()
    won = win(player)
    retry = player.start(daily="today")
    table = table_at(player, "/daily/saratoga")
    assert (table["attempt"], table["win"]) == (retry["id"], won["id"])
    player.resign(retry)
    assert table_at(player, "/daily/saratoga")["attempt"] == won["id"]

    clock.move_to(NOON + timedelta(hours=12, minutes=10))
    assert table_at(player, f"/daily/saratoga/{NOON.date()}")["attempt"] == won["id"]
    Attempt.objects.filter(pk=won["id"]).update(voided=True)
    table = table_at(player, f"/daily/saratoga/{NOON.date()}")
    assert (table["attempt"], table["win"]) == (won["id"], None)
    assert "voided" in player.get(f"/attempts/{won['id']}")["notice"]
    clock.move_to(NOON + timedelta(hours=1))
    assert "Your win was voided" in text_of(player.page("/"))


def test_a_timed_try_is_promised_only_to_one_who_has_it_and_a_second_sets_no_time(win, ann):
    path, reader = f"/result/{win(ann, seconds=90)['id']}", Person()
    assert "Your first try is timed" in text_of(reader.page(path))
    first = reader.start(daily="today")
    assert "its clock is running" in text_of(reader.page(path))
    reader.resign(first)
    words = text_of(reader.page(path))
    assert ("first try is timed" in words, "by its moves only" in words) == (False, True)
    win(reader, seconds=40)
    assert "You took as many moves as Ann" in text_of(reader.page(path))


def test_a_shared_second_try_is_compared_by_moves(win, ann):
    win(ann, seconds=90)
    path, reader = f"/result/{win(ann, seconds=20)['id']}", Person()
    win(reader, seconds=40)
    words = text_of(reader.page(path))
    assert ("as many moves as Ann" in words, "not a first try" in words) == (True, True)


def test_practice_is_compared_by_time_only_at_first_sight_and_without_a_pause(clock, ann):
    def win(player, seconds, line=LINE, pauses=False):
        attempt = player.start(seed=1)
        for action in ("pause", "resume") if pauses else ():
            player.ok("POST", f"/attempts/{attempt['id']}/{action}")
        clock.shift(seconds)
        return player.move(attempt, *line)["id"]

    def verdict(reader, shared, query=""):
        return text_of(reader.page(f"/result/{shared}{query}"))

    shared, slower, pauser = win(ann, 90, LONGER_LINE), Person(), Person()
    win(slower, 90.25, LONGER_LINE)
    again = win(slower, 30)
    expected = "Ann was faster Your first try took 1:30.250, and theirs took 1:30.000."
    assert expected in verdict(slower, shared)
    assert "You took fewer moves than Ann" in verdict(slower, shared, f"?against={again}")
    assert "Can you beat Ann" in verdict(pauser, shared, f"?against={again}")
    win(pauser, 30, LONGER_LINE, pauses=True)
    assert "You took as many moves as Ann" in verdict(pauser, shared)
    assert "Ann took fewer moves" in verdict(pauser, win(ann, 200))
