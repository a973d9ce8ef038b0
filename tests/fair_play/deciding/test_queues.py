"""Which wins those who decide are shown, and where they hear of appeals."""

from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import Player
from clubs.models import Membership
from fair_play import notices, queues, self_decisions
from fair_play.models import Decision, Examination
from games.models import Attempt, Deal
from tests.conftest import NOON
from tests.fair_play.deciding.conftest import decide, find, guest, public_id, queue
from tests.pages.reading import text_of
from tests.support.costs import steps_of
from tests.support.people import Person
from tests.tournaments.helpers import entered


@pytest.mark.both_stacks
def test_appeals_come_first_then_held_wins_then_noted_ones(referee, club, ann, ben, olga, host):
    appealed, held = referee.daily(ann, cheats=True), referee.daily(ben, cheats=True)
    noted = referee.daily(ann)
    find(noted, "noted", "solver_line", "weak", shared=20, choices=30)
    referee.daily(olga)
    referee.daily(guest("Stranger"), cheats=True)
    ann.ok("POST", f"/attempts/{appealed['id']}/appeal")
    in_order = [("Ann", "appealed"), ("Ben", "held"), ("Ann", "noted")]
    assert queue(olga, club.pk) == in_order
    assert queue(host, "site") == [in_order[0], ("Stranger", "held"), *in_order[1:]]

    decide(olga, club.pk, appealed, "count")
    decide(host, "site", held, "hold")
    assert queue(olga, club.pk) == [("Ann", "noted")]
    assert queue(olga, club.pk, "?show=decided") == [("Ann", "counted")]
    assert queue(host, "site")[0] == ("Ann", "appealed")
    decide(host, "site", held, "undo")
    assert queue(olga, club.pk) == in_order[1:]
    page = text_of(olga.page(f"/fair-play/{club.pk}"))
    assert "Ben Saratoga, the daily of 13 Mar 2030 1:00" in page
    assert "A machine's pace Held" in page


@pytest.mark.both_stacks
def test_any_win_can_be_found_and_an_appeal_never_ages(referee, clock, club, ann, ben, olga, host):
    win = referee.daily(ann, cheats=True)
    referee.daily(ben, cheats=True)
    ann.ok("POST", f"/attempts/{win['id']}/appeal")
    assert queue(olga, club.pk, "?show=all") == [("Ben", "held"), ("Ann", "appealed")]
    clock.shift(timedelta(days=32))
    host.client.force_login(referee.host)
    for decider, scope, name in ((olga, club.pk, "E"), (host, "site", " BEN")):
        assert queue(decider, scope) == [("Ann", "appealed")]
        assert queue(decider, scope, "?show=all") == []
        for who in (name, ben.id):
            assert queue(decider, scope, f"?show=all&player={who}") == [("Ben", "held")]
        assert len(queue(decider, scope, f"?show=all&date={win['date']}")) == 2
        assert queue(decider, scope, "?show=all&date=2030-03-12") == []


def test_each_decider_reaches_only_their_own_wins(referee, club, ann, ben, olga, host):
    stranger = guest("Stranger")
    cup = entered(ben, ann, stranger)
    wins = {
        "daily": referee.daily(ann, cheats=True),
        "stranger's": referee.daily(stranger, cheats=True),
        "cup": referee.finish(ann, ann.tournament(cup, "next"), cheats=True),
    }
    people = {"host": host, "olga": olga, "ben": ben, "ann": ann, "nobody": Person(is_guest=False)}
    scopes = {"site": "site", "club": club.pk, "cup": cup["id"]}
    seen, decided = set(), set()
    for who, person in people.items():
        token = person.form_token()
        for where, scope in scopes.items():
            for which, win in wins.items():
                path, before = f"/fair-play/{scope}/{public_id(win)}", Decision.objects.count()
                if person.page(path).status_code == 200:
                    seen.add((who, where, which))
                person.post(f"{path}/decide", token, decision="count", seen=0)
                if Decision.objects.count() > before:
                    decided.add((who, where, which))
    allowed = {("host", "site", which) for which in wins}
    assert seen == decided == allowed | {("olga", "club", "daily"), ("ben", "cup", "cup")}

    Membership.objects.filter(player=ann.id).update(role="pending")
    assert olga.page(f"/fair-play/{club.pk}/{public_id(wins['daily'])}").status_code == 404
    assert queue(olga, club.pk, "?show=decided") == queue(olga, club.pk, "?show=all") == []


def test_appeals_show_where_those_who_decide_already_look(referee, club, ann, ben, olga, host):
    cup = entered(ben, ann, club=club.pk)
    wins = [referee.daily(ann, cheats=True)]
    wins.append(referee.finish(ann, ann.tournament(cup, "next"), cheats=True))
    assert "appeal" not in host.page("/about").text.partition("<main>")[0]
    for win in wins:
        ann.ok("POST", f"/attempts/{win['id']}/appeal")
    assert "2 appeals" in host.page("/about").text.partition("<main>")[0]
    assert "2 appeals are waiting" in host.page("/admin/").text
    for path in ("/", f"/clubs/{club.pk}"):
        page = text_of(olga.page(path))
        assert "1 appeal is waiting in The Office" in page
        assert "1 appeal is waiting in Friday" in page
        assert "appeal" not in ben.page(path).text
    referee.decide(wins[0], True)
    Attempt.objects.filter(pk=wins[1]["id"]).update(voided=True)
    assert "appeal" not in olga.page("/").text
    assert "No appeal is waiting" in host.page("/admin/").text


def test_an_ordinary_players_pages_ask_little(referee, ann, ben):
    referee.decide(referee.daily(ben, cheats=True), True)
    referee.daily(ann)
    for path, most in (("/", 1), ("/leaderboards/saratoga", 2), ("/about", 0)):
        with CaptureQueriesContext(connection) as captured:
            ann.page(path)
        assert sum("fair_play_" in query["sql"] for query in captured) == most, path


def test_nothing_goes_through_the_history(referee, club, ann, olga):
    ann.ok("POST", f"/attempts/{referee.daily(ann, cheats=True)['id']}/appeal")
    player, admin = (Player.objects.get(pk=each.id) for each in (ann, olga))
    deal = Deal.objects.get()

    def add_history(days):
        for back in days:
            at = NOON - timedelta(back)
            times = {"started_at": at, "ended_at": at, "date": at.date()}
            win = admin.attempts.create(deal=deal, board={}, mode="daily", status="won", **times)
            Examination.objects.create(attempt=win, outcome="noted", won_at=at)

    work = {
        "notices": lambda: [
            notices.notices_for(p, notices.recently(NOON)) for p in (player, admin)
        ],
        "own wins": lambda: self_decisions.standing_decisions(club, NOON, notices.recently(NOON)),
        "appeals": lambda: (queues.appeals_in(None).count(), queues.appeals_in_clubs([club.pk])),
        **{
            (scope, show): lambda scope=scope, show=show: queues.listed(admin, scope, NOON, show)
            for scope in (None, club)
            for show in queues.Show
        },
    }
    add_history(range(40, 60))
    young = {name: steps_of(each) for name, each in work.items()}
    add_history(range(60, 240))
    old = {name: steps_of(each) for name, each in work.items()}
    assert {name: (young[name], old[name]) for name in work if old[name] > 1.2 * young[name]} == {}
