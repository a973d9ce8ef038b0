"""Clock changes, and the feed that calendars read."""

import zoneinfo
from datetime import datetime
from itertools import pairwise
from urllib.robotparser import RobotFileParser

import pytest
import vobject

from clubs.models import Club
from tests.tournaments.helpers import club_of, refusal

WEEK_S = 7 * 24 * 3600


@pytest.fixture
def ann(people):
    return people[0]


@pytest.fixture
def club(ann):
    return club_of(ann)


@pytest.fixture
def feed(ann, club, client):
    """As read by another library than the one that writes it."""
    address = ann.get(f"/clubs/{club}")["calendar_url"]
    return lambda: vobject.readOne(client.get(address).text, validate=True)


def revisions(calendar):
    events = calendar.vevent_list
    assert len({each.uid.value for each in events}) == len(events)
    return {e.uid.value: (e.dtstart.value.day, e.status.value, e.sequence.value) for e in events}


def coming(member, club):
    listed = member.get(f"/tournaments?club={club}")["results"]
    return next(each for each in listed if each["status"] == "scheduled")


@pytest.mark.parametrize(
    ("repeat", "seconds", "first"),
    [
        ("weekly", WEEK_S, "03-18T19:00"),
        ("weekly", WEEK_S - 1800, "03-25T19:00"),
        ("daily", 24 * 3600, "03-29T01:30"),
    ],
)
def test_none_outlasts_the_start_of_the_next_as_the_clocks_go_forward(
    ann, club, feed, clock, repeat, seconds, first
):
    terms = {"repeat": repeat, "duration_s": seconds, "time_zone": "Europe/London"}
    ann.new_tournament(club=club, starts_at=f"2030-{first}", **terms)
    promised = [(each.dtstart.value, each.dtend.value) for each in feed().vevent_list]
    assert all(end <= start for (_, end), (start, _) in pairwise(promised))
    for start, end in promised[:4]:
        cup = coming(ann, club)
        assert [datetime.fromisoformat(cup[at]) for at in ("starts_at", "ends_at")] == [start, end]
        clock.move_to(start)
    assert (end - start).total_seconds() == seconds


def test_the_next_cannot_be_moved_into_the_one_that_is_on(ann, club):
    ann.new_tournament(club=club, repeat="daily")
    sooner = {"starts_at": "2030-03-13T12:19Z"}
    assert refusal(ann, coming(ann, club), "", "PATCH", sooner) == (400, "invalid_request")
    ann.ok("PATCH", f"/tournaments/{coming(ann, club)['id']}", {"starts_at": "2030-03-13T12:20Z"})


def test_zones_come_from_the_pinned_data_alone(ann):
    cup = ann.new_tournament(starts_at="2031-01-08T19:00", time_zone="America/Vancouver")
    assert (cup["starts_at"], zoneinfo.TZPATH) == ("2031-01-09T02:00:00.000Z", ())


def test_an_event_keeps_its_uid_and_counts_its_revisions(ann, club, feed):
    first = ann.new_tournament(club=club, repeat="weekly", starts_at="2030-03-15T19:00Z")
    one, two, three, *_ = revisions(feed())
    ann.ok("PATCH", f"/tournaments/{first['id']}", {"starts_at": "2030-03-16T19:00Z"})
    moved = revisions(feed())
    assert (moved[one], moved[two]) == ((16, "CONFIRMED", "1"), (23, "CONFIRMED", "1"))

    ann.tournament(first, "cancel")
    assert revisions(feed()) == moved | {one: (16, "CANCELLED", "2")}
    ann.ok("PATCH", f"/tournaments/{coming(ann, club)['id']}", {"starts_at": "2030-03-16T19:00Z"})
    assert [revisions(feed())[uid] for uid in (one, two, three)] == [
        (16, "CANCELLED", "2"),
        (16, "CONFIRMED", "2"),
        (23, "CONFIRMED", "2"),
    ]


def test_a_feed_is_valid_when_empty_and_has_its_names_as_typed(ann, club, feed):
    name = r"Tom, Ann; Co\Nite \n é🂡"
    Club.objects.update(name=name)
    empty = feed()
    assert list(empty.components())
    assert empty.contents["x-wr-calname"][0].value == empty.contents["name"][0].value == name
    ann.new_tournament(club=club, name=name)
    assert feed().vevent.summary.value == name


@pytest.mark.parametrize("is_closed", [False, True])
def test_robots_may_fetch_a_feed(client, db, settings, is_closed):
    settings.INVITATION_ONLY = is_closed
    rules = RobotFileParser()
    rules.parse(client.get("/robots.txt").text.splitlines())
    assert rules.can_fetch("Google-Calendar-Importer", "/calendars/abc.ics")
    assert rules.can_fetch("Googlebot", "/about") is not is_closed
