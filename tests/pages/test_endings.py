"""The sheet at the end of a daily, what it shares, and the archive's way back to it."""

import re
from datetime import date, timedelta

from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import Player
from games.models import Attempt, Deal
from leaderboards.services import moderation
from pages import charts
from tests.clubs.conftest import Club
from tests.conftest import NOON
from tests.pages.reading import text_of
from tests.pages.test_results import table_at
from tests.pages.test_sharing import preview_of
from tests.support.callers import Caller
from tests.support.deals import best_line, seeds_with_lines
from tests.support.hidden import cards_named_in
from tests.support.people import PASSWORD, Person
from tests.support.scenes import fill_leaderboard, known_daily, win_daily
from tests.support.sheets import Sheet

TODAY, LINE = NOON.date(), best_line("saratoga")
PART_WAY = LINE[:40]
HOME = sum(move.endswith("-F") for move in PART_WAY)


def lose(player):
    return player.resign(player.move(player.start(daily="today"), *PART_WAY))


def person(name):
    return Caller(name=name, bot=False)


def won_on(player, days, game="saratoga"):
    for day, seed in zip(days, seeds_with_lines(game)[1:], strict=False):
        known_daily(game, day, seed)
        win_daily(Player.objects.get(pk=player.id), game, day, 100)
    assert Attempt.objects.filter(player=player.id, date__in=days).count() == len(days)


def test_a_lone_winner_gets_no_rank_and_no_chart(win):
    me = Person()
    Club(me)
    sheet = Sheet(me, win(me))
    assert sheet.ranks == ["", ""]
    assert "All 52 home" in sheet.words
    assert "Nobody else has played it yet" in sheet.words
    assert (sheet.rows, '<svg class="chart' in sheet.html, " of 1" in sheet.words) == (
        [],
        False,
        False,
    )
    assert sheet.steps == ["Share", "Try for fewer moves", "Home"]


def test_others_are_named_if_ranked_and_counted_unless_hidden(win):
    me, ann, hidden = Person(), person("<b>Ann"), person("Hid")
    Club(ann, name="<i>Aces").add(caller=me)
    win(ann, 90.1), win(hidden, 70), win(Caller(name="Bot"), 80), lose(person("Loser"))
    moderation.set_hidden(Player.objects.get(pk=hidden.id), True)
    sheet = Sheet(me, win(me, 90.7))
    assert sheet.rows == ["1 <b>Ann 1:30.100", "2 You 1:30.700"]
    assert sheet.ranks == ["2nd of 2", "1st of 2"]
    assert "Won by 1 of 2 others" in sheet.words
    assert "2nd of 2 in <i>Aces" in sheet.words
    assert not re.search("Hid|Bot|Loser|<b>Ann|<i>Aces", sheet.html)

    again = Sheet(me, win(me, 50))
    assert (again.ranks[0], again.rows[1]) == ("First tries only", f"1 You {len(LINE)} moves")
    assert "not a first try" in again.shared
    moderation.set_hidden(Player.objects.get(pk=me.id), True)
    unlisted = Sheet(me, win(me, 50))
    assert (len(unlisted.rows), unlisted.ranks[1]) == (1, "")


def test_a_crowd_is_a_chart_with_ones_own_bar_and_costs_no_more_queries(win):
    me, queries = Person(), []
    won = win(me, 400)
    for size in (12, 30, 300):
        fill_leaderboard("saratoga", size)
        with CaptureQueriesContext(connection) as made:
            sheet = Sheet(me, won)
        queries.append(len(made))
        rank = me.get("/leaderboards/saratoga/today?by=time")["me"]["rank"]
        assert sheet.rows[-1] == f"{rank} You 6:40"
        assert (len(sheet.rows), sheet.html.count('class="mine"')) == ((5, 0), (2, 1))[size > 20]
    assert queries[1] == queries[2]


def test_a_histogram_marks_the_bar_of_a_rank_and_is_never_one_bar():
    counts = dict(enumerate([2, 0, 3, 0, 4]))
    for rank, own in ((2, [0]), (3, [2]), (5, [2]), (6, [4]), (None, [])):
        bars = charts.histogram(counts, rank).bars
        assert [index for index, bar in enumerate(bars) if bar.is_own] == own
    assert charts.histogram({0: 30, 1: 0}, 1) is None


def test_a_loss_follows_its_day_from_open_to_final(clock, win):
    me = Person()
    lost, midnight = lose(me), NOON + timedelta(hours=12)
    win(person("Ann"))
    sheet = Sheet(me, lost)
    assert f"You resigned Cards home {HOME} of 52 Moves 40" in sheet.words
    assert (sheet.rows, "Won by the one other player" in sheet.words) == (["1 Ann 1:00"], True)
    assert sheet.steps == ["Try again", "Share", "Practise", "Home"]
    assert 'at="2030-03-14T00:30:00.000Z"' in sheet.html
    seed = Deal.objects.get().seed
    assert (cards_named_in(sheet.html), re.search(f'/replay/|/{seed}"', sheet.html)) == (
        set(),
        None,
    )

    clock.move_to(midnight - timedelta(seconds=7))
    assert 'data-fresh-ms="7000"' in Sheet(me, lost).html
    clock.move_to(midnight)
    assert Sheet(me, lost).steps == ["Today's deal", "Share"]
    clock.shift(timedelta(minutes=30))
    final = Sheet(me, lost)
    assert final.steps == ["Review", "Today's deal", "Share", "Play it again"]
    assert ("yesterday's daily" in final.words, "review opens" in final.words) == (True, False)


def test_a_daily_that_expired_unseen_has_its_ending_on_any_device(clock, win):
    me = Person()
    left = me.move(me.start(daily="today"), *PART_WAY)
    path = f"/attempts/{left['id']}/ending"
    assert [me.page(each).status_code for each in (path, f"/result/{left['id']}")] == [404, 404]
    clock.shift(timedelta(1))
    assert f"Time ran out Cards home {HOME} of 52" in Sheet(me, left).words
    assert table_at(me, f"/daily/saratoga/{TODAY}")["attempt"] == left["id"]
    practice = me.start(daily=str(TODAY))
    assert table_at(me, f"/daily/saratoga/{TODAY}")["attempt"] == practice["id"]
    assert f'href="/attempts/{left["id"]}"' in me.page("/archive/saratoga").text
    for reader in (Person(), Person(is_guest=False)):
        assert reader.page(path).status_code == 404


def test_a_resigned_retry_leads_to_the_win_and_a_voided_win_shares_nothing(win):
    me = Person()
    won = win(me)
    sheet = Sheet(me, lose(me))
    assert (sheet.steps[0], f'href="/attempts/{won["id"]}"' in sheet.html) == ("See your win", True)
    moderation.set_voided(Attempt.objects.get(pk=won["id"]), True)
    voided = Sheet(me, won)
    assert (voided.steps, "voided" in voided.words) == (["Try again", "Practise", "Home"], True)


def test_a_shared_loss_gives_a_count_and_no_card(win):
    me, reader = Person(), Person()
    me.ok("PATCH", "/me", {"name": "Ann"})
    lost = lose(me)
    path = f"/result/{lost['id']}"
    assert re.fullmatch(
        f"FaceUp Saratoga, 13 Mar 2030\n[🟩⬜]{{10}} {HOME} of 52 cards home",
        Sheet(me, lost).shared,
    )
    assert preview_of(path)["title"] == f"Ann got {HOME} cards home in Saratoga"
    page = reader.page(path)
    assert f"the deal that stopped Ann ? Cards home {HOME}" in text_of(page)
    assert "/replay/" not in page.text
    win(reader)
    assert f"You won the deal that stopped Ann They got {HOME} cards" in text_of(reader.page(path))


def test_a_forgiven_day_is_told_and_a_guest_is_offered_safety_once(clock, win):
    me = Person()
    won_on(me, [TODAY - timedelta(2)])
    words = Sheet(me, lose(me)).words
    assert "1-day streak Yesterday was forgiven: a streak may miss one day in seven. Win" in words
    won = win(me)
    sheet = Sheet(me, won)
    assert "2-day streak Record" in sheet.words
    assert ("Keep it safe" in sheet.words, sheet.shared.endswith("🔥 2")) == (True, True)
    assert "Yesterday was forgiven" in text_of(me.page("/profile"))
    clock.shift(timedelta(1))
    words = Sheet(me, won).words
    assert ("12 Mar 2030 was forgiven" in words, "Keep it safe" in words) == (True, False)
    clock.move_to(NOON + timedelta(hours=1))
    assert "Keep it safe" in Sheet(me, won).words
    me.form("register", name="Ann", password=PASSWORD)
    assert "Keep it safe" not in Sheet(me, won).words


def test_the_archive_marks_full_weeks_and_months_over_all_games(clock, db):
    me, days = Person(), [date(2030, 1, 31) + timedelta(n) for n in range(31)]
    for turn, game in enumerate(("freecell", "klondike", "whitehead", "canfield")):
        won_on(me, days[turn::4], game)
    clock.move_to(NOON.replace(day=3))

    def marks():
        html = me.page("/archive/freecell?month=2030-02").text
        labels = ('"A full week"', "A full month", '"Forgiven"', '"Won in another game"')
        return [html.count(label) for label in labels]

    # Its first and last weeks each lack days of another month.
    assert marks() == [3, 1, 0, 21]
    moderation.set_voided(Attempt.objects.get(date=date(2030, 2, 14)), True)
    assert marks() == [2, 0, 1, 20]
    assert "Won on the day Won in another game Forgiven A win every day" in text_of(
        me.page("/archive/freecell?month=2030-02")
    )
    assert "Won on the day" not in Person().page("/archive/freecell?month=2030-02").text
    own = Attempt.objects.get(date=date(2030, 2, 4))
    assert f'href="/attempts/{own.id}"' in me.page("/archive/freecell?month=2030-02").text
