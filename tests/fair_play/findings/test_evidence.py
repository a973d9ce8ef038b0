"""From requests to findings: what the server gathers, and when it forgets it."""

import json
from datetime import timedelta
from itertools import groupby
from random import Random

import pytest
from django.conf import settings as django_settings

from benchmarks.fair_play import cheats
from faceup_engine.notation import CardMove, format_line
from faceup_engine.places import Area, Place
from faceup_solver.process import solve_in_child
from faceup_solver.verdict import CERTIFYING_POSITIONS
from fair_play.cases import cases_of
from fair_play.models import Sighting, WatchedDeal, WinningLine
from fair_play.services import examining, surveys, watching
from fair_play.services.evidence import findings_of
from games.models import Attempt, Deal
from tests.fair_play.findings.records import Cards
from tests.support.callers import Caller
from tests.support.people import PASSWORD, Person
from tests.support.scenes import known_daily_today
from tests.tournaments.helpers import entered

pytestmark = pytest.mark.both_stacks

GAME = "bakers-dozen"
SOLUTION, OWN = (Cards.referenced(GAME, "6", which) for which in ("best_line", "peer_line"))


@pytest.fixture(autouse=True)
def _daily(db, clock, settings):
    settings.FAIR_PLAY = True
    known_daily_today(GAME, "6")


@pytest.fixture
def win(clock):
    def play(player, log=None, attempt=None):
        attempt, last_ms = attempt or player.start(GAME, daily="today"), 0
        # Three to a request, which is as good for these tests and quicker.
        log = [*enumerate(log or OWN.by_hand())]
        for _, batch in groupby(log, key=lambda each: each[0] // 3):
            times, actions = zip(*(each for _, each in batch), strict=True)
            clock.shift(timedelta(milliseconds=times[-1] - last_ms))
            attempt, last_ms = player.move(attempt, *map(str, actions)), times[-1]
        clock.shift(1)
        examining.examine(attempt["id"])
        return Attempt.objects.get(pk=attempt["id"])

    return play


def found(attempt):
    return [(each.name, each.strength, each.figures) for each in findings_of(attempt)]


def near_copy(cards):
    """With the suits exchanged and the columns reversed."""
    suits = str.maketrans("CDHS", "SCDH")
    columns = [[card.translate(suits) for card in column] for column in cards.start.tableau[::-1]]
    line = [
        CardMove(
            card.translate(suits), Place.column(14 - to.number) if to.area is Area.COLUMN else to
        )
        for card, to in cards.line
    ]
    return "\n".join(map(" ".join, columns)), cheats.in_one_batch(line)


def test_a_friends_line_in_disguise_is_held_and_the_friend_may_repeat_it(win):
    ann, ben = Caller(bot=False), Caller(bot=False)
    first = win(ann)
    WatchedDeal.objects.update(plausible_lines=[SOLUTION.choices])
    copy = win(ben, cheats.disguised(OWN.game, OWN.start, OWN.line, Random(1)))
    again = win(ann)
    assert [each.is_held for each in (first, copy, again)] == [False, True, False]
    ((name, _, figures),) = found(copy)
    assert (name, figures["attempt"]) == ("copied", first.id)
    assert found(first) == found(again) == []


def test_a_bots_line_is_compared_too(win):
    win(Caller(bot=True))
    assert win(Caller(bot=False)).is_held


def test_a_win_on_a_pasted_copy_is_compared_in_the_deals_own_suits(win):
    helper, (layout, log) = Person(address="10.0.0.9"), near_copy(OWN)
    source = win(helper, log, helper.start(GAME, layout=layout))
    count = len(OWN.choices)
    figures = {"shared": count, "choices": count, "attempt": source.id, "on_copy": True}
    assert found(win(Person())) == [("copied", "strong", figures)]


def test_a_guests_line_is_the_accounts_own_after_signing_in(win):
    Person().register("Ann")
    guest = Person()
    win(guest)
    assert guest.sign_in("Ann") == 302
    assert found(win(guest)) == []


def test_the_solvers_lines_are_worked_out_once_a_person_is_dealt_the_cards(win, monkeypatch):
    monkeypatch.setattr(surveys, "release_connection", lambda: None)  # it holds the test's rows
    Caller(bot=True).start(GAME, daily="today")
    assert not WatchedDeal.objects.get().wants_lines
    assert [each[:2] for each in found(win(Person(address="10.0.0.8"), SOLUTION.by_hand()))] == [
        ("solver_line", "strong")
    ]
    surveys.survey_wanted()
    Person(address="10.0.0.9").start(GAME, daily="today")
    watched = WatchedDeal.objects.get()
    assert watched.plausible_lines
    assert not watched.wants_lines
    line = solve_in_child(OWN.game, OWN.start, positions=CERTIFYING_POSITIONS).line
    assert format_line(line) != watched.deal.solution
    solved = win(Person(address="10.0.0.7"), Cards(GAME, "6", format_line(line)).by_hand())
    assert [each[:2] for each in found(solved)] == [("solver_line", "strong")]


def seen(attempt):
    return [(strength, figures["where"]) for _, strength, figures in found(attempt)]


def test_a_look_in_a_private_window_is_noted_and_not_held(win, clock):
    look = Person().start(GAME, daily="today")
    clock.shift(600)
    figures = {"where": "network", "minutes": 10, "attempt": look["id"]}
    assert found(win(Person())) == [("seen_before", "weak", figures)]


def test_a_look_as_another_guest_in_the_same_browser_is_held(win, clock):
    person = Person()
    person.start(GAME, daily="today")
    clock.shift(600)
    del person.client.cookies[django_settings.SESSION_COOKIE_NAME]
    person.ok("POST", "/guests")
    assert seen(win(person)) == [("strong", "browser")]


def test_a_scout_who_signs_out_and_comes_back_by_a_code_is_held(win, clock):
    scout = Person()
    scout.start(GAME, daily="today")
    clock.shift(600)
    assert scout.form("sign-out", warning=f"{scout.id} 0").status_code == 302
    assert seen(win(Person(address="10.0.0.9").add_device(scout))) == [("strong", "browser")]


def test_a_game_begun_on_one_device_and_won_on_an_added_one_is_not_noted(win):
    laptop = Person()
    attempt = laptop.start(GAME, daily="today")
    assert found(win(laptop.add_device(Person()), attempt=attempt)) == []


def test_deleting_the_scout_hides_no_look(win):
    person = Person()
    person.start(GAME, daily="today")
    assert person.form("delete").status_code == 302
    person.ok("POST", "/guests")
    assert seen(win(person)) == [("strong", "browser")]


@pytest.mark.parametrize("on_copy", [True, False])
def test_deleting_the_scout_hides_no_line_and_keeps_no_name(win, clock, on_copy):
    scout, (layout, log) = Person(address="10.0.0.9"), near_copy(OWN)
    win(scout, log, scout.start(GAME, layout=layout)) if on_copy else win(scout)
    assert scout.send("DELETE", "/me").status_code == 204
    assert not Attempt.objects.exists()
    copy = win(Person())
    assert [each[:2] for each in found(copy)] == [("copied", "strong")]
    (finding,) = (case := cases_of([copy.pk])[0]).findings
    assert case.copied_player(finding) is None
    clock.move_to(copy.deal.live_until)
    watching.forget_finished()
    assert (Sighting.objects.count(), WinningLine.objects.count()) == (0, 0)


@pytest.mark.parametrize(
    ("leaves_by", "noted"), [("sign-out", [("weak", "browser")]), ("delete", [])]
)
def test_a_new_account_in_the_same_browser_is_never_strong(win, leaves_by, noted):
    person = Person()
    person.start(GAME, daily="today")
    person.register("Ann")
    assert person.form(leaves_by, current=PASSWORD).status_code == 302
    person.ok("POST", "/guests")
    assert seen(win(person)) == noted


def test_pasting_the_deal_before_being_dealt_it_is_held(win, clock):
    person = Person()
    person.start(GAME, layout=near_copy(OWN)[0])
    clock.shift(600)
    assert seen(win(person)) == [("strong", "copy")]


def test_family_classmates_and_strangers_are_not_noted(win, clock):
    parent, classmate, me = Person(), Person(), Person()
    parent.register("Ann")
    parent.start(GAME, daily="today")
    Person(address="10.0.0.9").start(GAME, daily="today")
    theirs = classmate.start(GAME, daily="today")
    clock.shift(5)
    mine = me.start(GAME, daily="today")
    clock.shift(5)
    classmate.move(theirs, str(SOLUTION.line[0]))
    assert found(win(me, attempt=mine)) == []


def test_hashes_differ_for_each_deal_and_are_exported_and_deleted_with_their_player(clock):
    person = Person(address="10.1.2.3")
    daily = person.start(GAME, daily="today")
    person.tournament(entered(person), "next")
    person.start(GAME, seed="99")
    stored = Sighting.objects.values_list("network", "browser")
    hashes = {each for row in stored for each in row}
    assert len(hashes) == 4
    assert {len(each) for each in hashes} == {32}
    exported = json.loads(person.download("/me/export"))["sightings"]
    assert {each[key] for each in exported for key in ("network", "browser")} == hashes
    assert daily["id"] in [each["attempt"] for each in exported]
    clock.shift(timedelta(days=1, seconds=1))
    assert person.send("DELETE", "/me").status_code == 204
    assert not stored.all()


def test_all_is_forgotten_once_the_deal_is_over_and_its_wins_are_examined(win, clock):
    def kept():
        watching.forget_finished()
        return [table.objects.count() for table in (WatchedDeal, Sighting, WinningLine)]

    attempt = win(Person())
    assert kept() == [1, 1, 1]
    Attempt.objects.filter(pk=attempt.pk).update(hold="pending")
    clock.move_to(Deal.objects.get().live_until)
    assert kept() == [1, 1, 1]
    Attempt.objects.filter(pk=attempt.pk).update(hold=None)
    assert kept() == [0, 0, 0]


def test_nothing_is_kept_while_fair_play_is_off(settings):
    settings.FAIR_PLAY = False
    Person().start(GAME, daily="today")
    assert not WatchedDeal.objects.exists()
