"""Bests, charts and leaderboards say what really happened."""

import re
from datetime import timedelta

import pytest

from games.models import Attempt
from leaderboards.services import moderation
from operations.services.cleanup import clean_up
from tests.conftest import NOON
from tests.support.callers import Caller, ready_race
from tests.support.deals import best_line
from tests.support.people import Person
from tests.support.scenes import crowd, reserve_known

pytestmark = pytest.mark.both_stacks


def statistics(player):
    return player.get("/me")["statistics"]["saratoga"]


def test_bests_and_win_rates_count_first_unaided_games(clock, bot):
    def win(seconds, seed, detour=(), **how):
        attempt = bot.start(**how or {"seed": seed})
        clock.shift(seconds)
        return bot.move(attempt, *detour, *best_line("saratoga", seed))

    first = win(300, "1", ["draw"] * 9)
    win(0.4, "1")
    win(0.5, "1", layout=bot.download("/deals/saratoga/1/layout"))
    lost = bot.resign(bot.move(bot.start(seed=2), "draw", "undo"))
    clock.shift(1)
    win(20, "2")
    again = bot.ok("POST", f"/replays/{lost['replay']}/practice", {})
    bot.move(again, *best_line("saratoga", "2"))
    aided = win(30, "4")
    Attempt.objects.filter(pk=aided["id"]).update(assisted=True)
    assert statistics(bot) == {
        **{"played": 7, "won": 6, "dailies_won": 0, "win_rate": 0.5},
        **{"fewest_moves": first["moves"], "best_time_ms": 300_000},
    }
    Attempt.objects.filter(pk=lost["id"]).update(assisted=True)
    assert statistics(bot)["win_rate"] == 0.5


def test_a_voided_win_counts_nowhere(win):
    person = Person()
    before, attempt = statistics(person), Attempt.objects.get(pk=win(person)["id"])
    assert ", won<" in person.page("/archive/saratoga").text
    moderation.set_voided(attempt, True)
    assert statistics(person) == before
    assert ", tried<" in person.page("/archive/saratoga").text
    assert "<small>voided" in person.page("/profile").text
    assert str(attempt) == f"Saratoga daily of 2030-03-13 ({attempt.id})"
    moderation.set_voided(attempt, False)
    assert statistics(person)["best_time_ms"] == 60_000


@pytest.mark.parametrize("times", [[208], [208, 208.9, 209, 211.5, 213], [61, 333, 334, 2000]])
def test_each_score_is_counted_in_its_own_bar(win, times):
    for seconds in times:
        win(Caller(bot=False), seconds)
    bars = Caller().get("/leaderboards/saratoga/today/histogram")["results"]
    own_bars = [max(b["from"] for b in bars if b["from"] <= seconds * 1000) for seconds in times]
    assert [bar["count"] for bar in bars] == [own_bars.count(bar["from"]) for bar in bars]


def test_a_player_far_down_is_pinned_to_the_top_and_led_to_their_neighbours(win):
    crowd("saratoga", str(NOON.date()), 9)
    person = Person()
    win(person, 3000)
    page = person.page("/leaderboards/saratoga").text
    assert re.findall(r"<td>(\d+)</td>\s*<th", page)[:2] == ["10", "1"]
    page = person.page("/leaderboards/saratoga" + re.search(r'href="(\S+)">My page', page)[1]).text
    assert re.findall(r"<td>(\d+)</td>\s*<th", page) == ["8", "9", "10"]


def test_the_pages_csv_tells_a_spreadsheet_its_encoding_and_a_programs_is_plain(win, clock):
    player = Caller(name="Zoë", bot=False)
    win(player)
    clock.shift(timedelta(days=1))
    page = player.client.get(f"/leaderboards/saratoga?period={NOON.date()}").text
    link = re.search(r'href="/api/v1(\S+\.csv\S+)"', page)[1].replace("&amp;", "&")
    plain = player.download(link.partition("?")[0])
    assert (plain[:5], "Zoë" in plain) == ("rank,", True)
    assert player.download(link) == "\ufeff" + plain


def test_a_deal_that_was_studied_first_sets_no_best_even_after_a_clean_up(clock, bot):
    teacher = Caller()
    shown = teacher.move(teacher.start(seed=2), *best_line("saratoga", "2"))
    copy = bot.ok("POST", f"/replays/{shown['replay']}/practice", {"moves": 0})
    bot.move(copy, *best_line("saratoga", "2"))
    bot.start(seed=1)
    clock.shift(60)
    bot.move(bot.start(seed=1), *best_line("saratoga"))
    clock.shift(timedelta(days=31))
    clean_up()
    assert (statistics(bot)["won"], statistics(bot)["best_time_ms"]) == (2, None)


def test_stopping_once_the_rival_has_resigned_is_no_loss(clock, db):
    reserve_known("saratoga", "1", "2", "4")
    quitter, stayer = Person(), Person()
    race = ready_race(quitter, stayer)
    for racer in (quitter, stayer):
        clock.shift(4)
        racer.race(race, "leave")
    assert [statistics(racer)["win_rate"] for racer in (quitter, stayer)] == [0, None]
    assert "place 1 in the race" in stayer.page("/profile").text
