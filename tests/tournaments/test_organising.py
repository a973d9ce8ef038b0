"""Creating, editing and cancelling, and what one player may ask of the solver."""

import json
from datetime import timedelta

import pytest

from games.models import Deal
from tests.conftest import NOON
from tests.support.scenes import deal_known
from tests.tournaments.helpers import club_of, entered, refusal, table
from tournaments import limits
from tournaments.models import Tournament

TERMS = {"name": "Friday", "game": "saratoga", "deals": 2, "duration_s": 1200}
SOON = "2030-03-13T13:00:00Z"


def test_bad_terms_name_their_field(people):
    ann = people[0]
    club = club_of(ann)
    for field, terms in [
        ("name", {"name": "\u200b"}),
        ("deals", {"deals": 0}),
        ("deals", {"deals": 201}),
        ("duration_s", {"duration_s": 59}),
        ("duration_s", {"duration_s": 31 * 86400 + 1}),
        ("duration_s", {"duration_s": 86401, "repeat": "daily", "club": club}),
        ("starts_at", {"starts_at": "Friday"}),
        ("starts_at", {"starts_at": "2030-03-13T13:00"}),
        ("starts_at", {"starts_at": "2030-03-13T11:00Z"}),
        ("starts_at", {"starts_at": "0001-01-01T00:00+14:00"}),
        ("starts_at", {"starts_at": "9999-12-31T23:59-14:00"}),
        ("time_zone", {"time_zone": "../etc/passwd"}),
        ("repeat", {"repeat": "weekly"}),
        ("by", {"by": "luck"}),
    ]:
        error = ann.refused("POST", "/tournaments", TERMS | terms)
        assert (error["status"], error["field"]) == (400, field), terms
    assert not Tournament.objects.exists()


def test_a_start_that_has_only_just_passed_is_now(people):
    cup = people[0].new_tournament(starts_at="2030-03-13T12:58:00+01:00")
    assert (cup["status"], cup["ends_at"]) == ("running", "2030-03-13T12:20:00.000Z")


def test_its_creator_and_the_clubs_admins_manage_it_and_nobody_else(people):
    ann, ben, cat, dev = people
    cup = entered(ben, cat, club=club_of(ann, ben, cat), starts_at=SOON)
    assert [each.tournament(cup)["can_manage"] for each in people[:3]] == [True, True, False]
    for request in (("", "PATCH", {}), ("cancel",), (f"entrants/{ben.id}", "DELETE")):
        assert refusal(cat, cup, *request) == (403, "forbidden")
        assert refusal(dev, cup, *request) == (404, "not_found")
    assert dev.refused("POST", "/tournaments", TERMS | {"club": cup["club"]["id"]})["status"] == 404
    assert ann.tournament(cup, "cancel")["status"] == "cancelled"


@pytest.mark.both_stacks
def test_an_edit_keeps_entrants_and_keeps_the_deals_live_until_the_new_end(people, clock):
    ann, ben, *_ = people
    cup = entered(ann, ben, deals=3, starts_at=SOON)
    path, own = f"/tournaments/{cup['id']}", Deal.objects.filter(in_tournament__isnull=False)
    edited = ann.ok("PATCH", path, {"deals": 2, "starts_at": "2030-03-14T13:00:00Z"})
    assert (edited["name"], edited["duration_s"], edited["entrants"]) == ("Friday", 1200, 2)
    assert [deal.live_until for deal in own.all()] == [NOON + timedelta(hours=25, minutes=20)] * 2

    ann.ok("PATCH", path, {"game": "bakers-dozen", "starts_at": None})
    assert (own.count(), Tournament.objects.get().awaits_deals) == (0, True)
    deal_known(cup["id"])
    assert ben.tournament(cup, "next")["game"] == "bakers-dozen"
    assert refusal(ann, cup, "", "PATCH", {"deals": 1}) == (409, "tournament_started")
    clock.shift(1200)
    assert refusal(ann, cup, "cancel") == (409, "tournament_over")


@pytest.mark.both_stacks
def test_cancelling_ends_the_games_and_keeps_what_was_played(people, win):
    ann, ben, *_ = people
    cup = entered(ann, ben)
    win(ann, cup)
    attempt = ben.tournament(cup, "next")
    assert [ann.tournament(cup, "cancel")["status"] for _ in range(2)] == ["cancelled"] * 2
    assert ben.bad_move(attempt, "draw")["code"] == "attempt_over"
    assert refusal(ann, cup, "next") == (409, "tournament_over")
    assert table(ben, cup, "wins") == [(1, "Ann", 1), (2, "Ben", 0)]
    assert ben.get(f"/attempts/{attempt['id']}")["replay"]


@pytest.mark.both_stacks
def test_a_removed_entrant_stays_out_until_restored(people, win):
    ann, ben, *_ = people
    cup = entered(ann, ben, deals=3)
    win(ben, cup)
    attempt, path = ben.tournament(cup, "next"), f"/tournaments/{cup['id']}/entrants/{ben.id}"
    for _ in range(2):
        ann.ok("DELETE", path)
    assert ben.bad_move(attempt, "draw")["code"] == "attempt_over"
    assert ben.tournament(cup, "leave")["entry"]["status"] == "removed"
    assert refusal(ben, cup, "join") == refusal(ben, cup, "next") == (403, "forbidden")
    assert table(ben, cup) == [(1, "Ann")]
    ann.ok("PUT", path)
    assert ben.tournament(cup, "join")["entry"]["started"] == 2
    assert table(ben, cup, "wins") == [(1, "Ben", 1), (2, "Ann", 0)]


def test_one_player_cannot_keep_the_solver_busy(people, clock):
    ann, ben, *_ = people
    hard = TERMS | {"deals": 200, "difficulty": 5}
    first = ann.new_tournament(**hard)
    assert ann.refused("POST", "/tournaments", hard)["code"] == "limit_reached"
    ann.tournament(first, "cancel")
    ann.tournament(ann.new_tournament(**hard), "cancel")
    assert ann.refused("POST", "/tournaments", hard)["code"] == "rate_limited"

    cups = [ben.new_tournament(starts_at=SOON) for _ in range(limits.MOST_OPEN_PER_CREATOR)]
    assert ben.refused("POST", "/tournaments", TERMS)["code"] == "limit_reached"
    ben.ok("PATCH", f"/tournaments/{cups[0]['id']}", hard)
    assert refusal(ben, cups[1], "", "PATCH", hard) == (409, "limit_reached")
    assert not Deal.objects.exists()


def test_the_list_has_the_sites_own_and_the_callers_but_no_strangers(people, clock, settings):
    settings.DAILY_SPRINT = True
    ann, ben, cat, _ = people
    club = club_of(ann, ben)
    ann.new_tournament(name="Club's", club=club, starts_at=SOON)
    cat.tournament(ann.new_tournament(name="By link", duration_s=60), "join")
    clock.shift(60)

    def names(viewer, query=""):
        return [each["name"] for each in viewer.get(f"/tournaments{query}")["results"]]

    assert names(ann) == ["Weekly Open", "Club's", "Daily Sprint", "By link"]
    assert names(ben) == ["Weekly Open", "Club's", "Daily Sprint"]
    assert names(cat) == ["Weekly Open", "Daily Sprint", "By link"]
    assert names(ben, f"?club={club}") == ["Club's"]
    assert cat.refused("GET", f"/tournaments?club={club}")["status"] == 404


@pytest.mark.both_stacks
def test_a_clubs_tournament_outlives_its_creator_but_not_the_club(people, win):
    ann, ben, cat, _ = people
    club = club_of(ann, ben, cat)
    cup = entered(ben, cat, club=club)
    win(ben, cup)
    theirs, other = (each.tournament(cup, "next") for each in (ben, cat))
    assert ben.send("DELETE", f"/clubs/{club}/members/{ben.id}").status_code == 204
    assert refusal(ben, cup, "next") == refusal(ben, cup, "standings", "GET") == (404, "not_found")
    assert ben.bad_move(theirs, "draw")["code"] == "attempt_over"
    assert table(cat, cup, "wins") == [(1, "Ben", 1), (2, "Cat", 0)]
    assert cat.tournament(cup)["creator"] is None

    assert ann.send("DELETE", f"/clubs/{club}").status_code == 204
    assert cat.bad_move(other, "draw")["code"] == "attempt_over"
    assert refusal(cat, cup, "", "GET") == (404, "not_found")
    assert json.loads(cat.download("/me/export"))["tournament_entries"] == []
