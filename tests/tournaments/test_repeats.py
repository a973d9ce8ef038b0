"""Tournaments that come round again, and the calendar that tells of them."""

from datetime import UTC, datetime, timedelta

import pytest
from icalendar import Calendar

from clubs.models import Club
from common import clock as server_clock
from games.models import Deal
from tests.tournaments.helpers import club_of, refusal
from tournaments import calendar_feed, limits
from tournaments.models import Tournament
from tournaments.services import schedule


def coming(member, club):
    listed = member.get(f"/tournaments?club={club}")["results"]
    return [each for each in listed if each["status"] == "scheduled"]


@pytest.mark.parametrize(
    ("zone", "repeat", "first", "expected"),
    [
        ("Europe/London", "weekly", "03-22T19:00", ["03-22T19:00", "03-29T19:00", "04-05T18:00"]),
        # The clocks skip 02:30 on the 31st, and show it twice on 27 October.
        ("Europe/Paris", "daily", "03-30T02:30", ["03-30T01:30", "03-31T01:30", "04-01T00:30"]),
        ("Europe/Paris", "daily", "10-26T02:30", ["10-26T00:30", "10-27T00:30", "10-28T01:30"]),
    ],
)
def test_a_repeat_keeps_its_local_time_across_clock_changes(
    people, clock, zone, repeat, first, expected
):
    ann = people[0]
    club = club_of(ann)
    ann.new_tournament(club=club, repeat=repeat, time_zone=zone, starts_at=f"2030-{first}")
    for start in expected:
        (cup,) = coming(ann, club)
        assert cup["starts_at"] == f"2030-{start}:00.000Z"
        clock.move_to(datetime.fromisoformat(cup["starts_at"]))


def test_one_can_be_skipped_or_edited_or_all_called_off(people, clock):
    ann = people[0]
    club = club_of(ann)
    first = ann.new_tournament(club=club, repeat="weekly", starts_at="2030-03-15T19:00Z")
    ann.tournament(first, "cancel")
    (second,) = coming(ann, club)
    assert second["starts_at"] == "2030-03-22T19:00:00.000Z"
    ann.ok("PATCH", f"/tournaments/{second['id']}", {"deals": 5})

    clock.move_to(datetime(2030, 6, 7, 19, 5, tzinfo=UTC))  # after a long outage
    running, after, *past = ann.get(f"/tournaments?club={club}")["results"]
    assert (running["status"], running["deals"], len(past)) == ("running", 5, 2)
    assert after["starts_at"] == "2030-06-14T19:00:00.000Z"
    ann.ok("POST", f"/tournaments/{running['id']}/cancel", {"series": True})
    assert coming(ann, club) == []


def test_whoever_first_enters_a_repeat_pays_for_its_deals(people):
    ann, ben, *_ = people
    club = club_of(ann, ben)
    ann.new_tournament(club=club, repeat="daily", deals=200, difficulty=5)
    (sequel,) = coming(ann, club)
    limits.DEALS.spend(ben.id, limits.DEALS.count)
    assert refusal(ben, sequel, "join") == (429, "rate_limited")
    assert [each.tournament(sequel, "join")["entrants"] for each in (ann, ben)] == [1, 2]


@pytest.mark.both_stacks
def test_the_sites_own_are_made_once_and_cost_nothing_until_entered(clock, at_once, settings):
    settings.DAILY_SPRINT = True
    for _ in range(2):
        at_once(schedule.catch_up, schedule.catch_up, schedule.catch_up)
        clock.shift(timedelta(days=1))
    made = list(Tournament.objects.values_list("league", "name", "starts_at"))
    assert len(made) == len(set(made)) == 2 * 4
    assert not Deal.objects.exists()
    assert not Tournament.objects.filter(awaits_deals=True).exists()
    assert Tournament.objects.filter(name="Daily Sprint").values("game").distinct().count() == 2


def test_the_sprint_runs_only_while_the_host_wants_it(people, clock, settings):
    def listed():
        return {
            each["name"]: each["starts_at"] for each in people[0].get("/tournaments")["results"]
        }

    assert [*listed()] == ["Weekly Open"]
    settings.DAILY_SPRINT = True
    assert listed()["Daily Sprint"] == "2030-03-13T19:00:00.000Z"
    settings.DAILY_SPRINT = False
    clock.shift(timedelta(hours=7))
    assert "Daily Sprint" in listed()  # it was announced, and may have entrants
    clock.shift(timedelta(days=9, hours=1))
    assert [*listed()] == ["Weekly Open"]
    settings.DAILY_SPRINT = True
    assert listed()["Daily Sprint"] == "2030-03-23T19:00:00.000Z"


def test_the_feed_spells_out_repeats_and_keeps_their_identity(people, clock):
    ann, name = people[0], "Tea; cake, \\n END:VEVENT"
    club = club_of(ann)
    terms = {"repeat": "weekly", "time_zone": "Europe/London", "starts_at": "2030-03-22T19:00"}
    cup = ann.new_tournament(name=name, club=club, **terms)

    def events():
        feed = calendar_feed.feed(Club.objects.get(), "https://example.org", server_clock.now())
        return {event["uid"]: event for event in Calendar.from_ical(feed).events}

    before = events()
    assert [event.start.hour for event in before.values()] == [19, 19, 18, 18, 18, 18, 18]
    titles = [str(event["summary"]) for event in before.values()]
    assert titles == [f"{name}, round {number}" for number in range(1, 8)]
    ann.tournament(cup, "cancel")
    after = events()
    assert list(after) == list(before)
    assert [event.get("status") for event in after.values()][:2] == ["CANCELLED", "CONFIRMED"]
