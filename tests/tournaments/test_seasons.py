"""When a season's rounds come, who is in them, and how it ends."""

from datetime import UTC, datetime, timedelta
from itertools import islice, pairwise

import pytest

from accounts.models import Player
from common import clock as server_clock
from games.models import Deal
from tests.support.callers import Caller
from tests.support.scenes import deal_known, reserve_known
from tests.tournaments.helpers import club_of, refusal
from tournaments import inputs, limits, recurrence, season_selectors, tasks
from tournaments.models import Entrant, Season, Tournament
from tournaments.services import schedule, seasons

DAY = timedelta(days=1)
TERMS = {"name": "League", "games": ["saratoga"], "every": "day", "rounds": 3}


@pytest.fixture
def ann(people):
    return people[0]


@pytest.fixture
def club(people):
    return club_of(*people[:3])


def current(member, season):
    return member.get(f"/tournaments/{member.season(season)['tournament']}")


def planned(**terms):
    season = seasons.outline(inputs.NewSeason.read(TERMS | terms))
    rounds = list(islice(recurrence.planned(season), 400))
    assert (season.starts_at, season.ends_at) == (rounds[0].starts_at, rounds[-1].ends_at)
    return rounds


@pytest.mark.parametrize("zone", ["Europe/Paris", "America/Santiago", "Australia/Lord_Howe"])
@pytest.mark.parametrize("every", ["day", "weekday", "week"])
def test_rounds_keep_their_local_time_for_a_year_and_never_overlap(clock, zone, every):
    for at in ("00:00", "02:15", "19:00"):
        terms = {"every": every, "time_zone": zone, "starts_at": f"2030-03-16T{at}", "rounds": 366}
        rounds = planned(**terms)
        local = [datetime.fromisoformat(each.local_start) for each in rounds]
        assert {f"{each:%H:%M}" for each in local} == {at}
        days = {"day": range(7), "weekday": range(5), "week": [5]}[every]
        assert {each.weekday() for each in local} == set(days)
        assert all(a.starts_at < a.ends_at == b.starts_at for a, b in pairwise(rounds))
        whole_days = planned(**terms, duration_s=86_400)
        assert all(a.ends_at <= b.starts_at for a, b in pairwise(whole_days))


def test_games_take_turns_and_an_outage_skips_only_the_rounds_within_it(ann, club, clock, settings):
    games = ["saratoga", "freecell", "canfield"]
    season = ann.new_season(club, games=games, every="weekday", rounds=7, duration_s=3600)
    assert (season["status"], season["ends_at"]) == ("running", "2030-03-21T13:00:00.000Z")
    clock.shift(5 * DAY + timedelta(minutes=5))  # from Wednesday to Monday
    cup = current(ann, season)
    assert (cup["round"], cup["status"], cup["game"]) == (4, "running", "saratoga")
    made = Tournament.objects.filter(club=club).order_by("number")
    assert [(each.number, each.game) for each in made] == [
        *((1, "saratoga"), (2, "freecell")),
        *((4, "saratoga"), (5, "freecell")),
    ]
    settings.OFFERED_GAMES = ["saratoga"]
    tasks.sweep()
    assert made.last().game == "saratoga"
    clock.shift(30 * DAY)
    assert [ann.season(season)[key] for key in ("status", "tournament")] == ["finished", None]
    assert made.count() == 4
    assert not Deal.objects.exists()
    assert not made.filter(awaits_deals=True).exists()


def test_every_member_of_its_league_is_in_with_nothing_to_enter(people, club):
    ann, ben, cat, outsider = people
    bot = Caller()
    Player.objects.get(pk=bot.id).memberships.create(club_id=club, role="member")
    cup = current(ben, season := ann.new_season(club))
    assert cup["entry"] == {"status": "entered", "started": 0, "attempt": None}
    assert (cup["season"], cup["entrants"], bot.tournament(cup)["entry"]) == (season["id"], 0, None)
    assert refusal(bot, cup, "next") == (403, "forbidden")
    assert refusal(outsider, cup, "next") == (404, "not_found")
    ann.ok("DELETE", f"/tournaments/{cup['id']}/entrants/{cat.id}")
    assert refusal(cat, cup, "next") == (403, "forbidden")

    reserve_known("saratoga", "2", "4", "6")
    attempt = ben.tournament(cup, "next")
    assert ben.tournament(cup, "next")["id"] == attempt["id"]
    assert ben.tournament(cup)["entry"]["started"] == ben.tournament(cup)["entrants"] == 1
    own = season_selectors.current_rounds(Player.objects.get(pk=ben.id), server_clock.now())
    assert [each.id for each in own] == [cup["id"]]


@pytest.mark.parametrize(
    ("field", "terms"),
    [
        ("games", {"games": []}),
        ("games", {"games": "saratoga"}),
        ("games", {"games": ["saratoga", "snap"]}),
        ("every", {"every": "month"}),
        ("rounds", {"rounds": 0}),
        ("rounds", {"rounds": 367}),
        ("counted", {"counted": 4}),
        ("deals", {"deals": 21}),
        ("duration_s", {"duration_s": 86_401}),
        ("duration_s", {"duration_s": 86_401, "every": "weekday"}),
        ("starts_at", {"starts_at": "2030-03-14T19:00"}),
        ("starts_at", {"starts_at": "2030-03-12T19:00Z"}),
        ("time_zone", {"time_zone": "Europe/Atlantis"}),
        ("name", {"name": " "}),
    ],
)
def test_bad_terms_are_named(bot, clock, field, terms):
    error = bot.refused("POST", f"/clubs/{club_of(bot)}/seasons", TERMS | terms)
    assert (error["status"], error["field"], Season.objects.count()) == (400, field, 0)


def test_a_club_can_ask_only_so_much_of_the_solver(people, club, clock):
    ann, ben, _, _ = people
    made = [ann.new_season(club, starts_at="2030-03-13T13:00Z") for _ in range(10)]
    assert ben.refused("POST", f"/clubs/{club}/seasons", TERMS)["code"] == "limit_reached"
    ann.season(made[0], "cancel")
    season = ben.new_season(club)
    clock.shift(DAY)
    limits.ROUND_DEALS.spend(club, limits.ROUND_DEALS.count)
    assert refusal(ben, current(ben, season), "next") == (429, "rate_limited")
    assert not Tournament.objects.filter(awaits_deals=True).exists()
    assert not Entrant.objects.exists()


def test_an_edited_round_moves_those_after_it_and_the_end(ann, club, clock):
    season = ann.new_season(club, every="weekday", rounds=4, starts_at="2030-03-15T09:00Z")
    friday = current(ann, season)
    assert friday["duration_s"] == 3 * 86_400
    as_shown = {term: friday[term] for term in ("game", "duration_s", "repeat")}
    ann.ok("PATCH", f"/tournaments/{friday['id']}", {**as_shown, "starts_at": "2030-03-15T10:00Z"})
    shown = ann.season(season)
    assert (shown["every"], shown["duration_s"]) == ("weekday", None)
    assert (shown["starts_at"][8:16], shown["ends_at"][8:16]) == ("15T10:00", "21T10:00")
    clock.move_to(datetime(2030, 3, 18, 10, tzinfo=UTC))
    assert current(ann, season)["ends_at"] == "2030-03-19T10:00:00.000Z"


def test_repeat_makes_a_season_with_no_end_and_can_be_taken_back(ann, club, clock):
    cup = ann.new_tournament(club=club, starts_at="2030-03-13T13:00Z")

    def edit(cup, **changes):
        return ann.ok("PATCH", f"/tournaments/{cup['id']}", changes)

    assert edit(cup, repeat="daily")["season"] == cup["id"]
    assert (edit(cup, repeat=None)["season"], Season.objects.count()) == (None, 0)
    season = {"id": edit(cup, repeat="weekly")["season"]}
    assert [ann.season(season)[key] for key in ("rounds", "ends_at")] == [None, None]
    clock.shift(DAY)
    second = edit(current(ann, season), repeat=None, deals=5)
    assert (second["repeat"], ann.season(season)["ends_at"]) == (None, second["ends_at"])
    assert edit(second, name="Renamed")["repeat"] is None
    assert edit(second, repeat="daily")["repeat"] == "daily"
    clock.shift(7 * DAY)
    third = current(ann, season)
    assert (third["round"], third["name"], third["deals"]) == (3, "Renamed", 5)


def test_ending_lets_the_round_finish_and_cancelling_does_not(people, club, clock):
    ann, ben, *_ = people
    ended, cancelled = ann.new_season(club), ann.new_season(club)
    unbegun = ann.new_season(club, starts_at="2030-03-14T12:00Z")
    assert ben.refused("POST", f"/seasons/{ended['id']}/end")["status"] == 403
    deal_known((cup := current(ben, cancelled))["id"])
    attempt = ben.tournament(cup, "next")
    for _ in range(2):
        shown = ann.season(ended, "end")
        assert (shown["status"], shown["ends_at"]) == ("running", current(ann, ended)["ends_at"])
        assert ann.season(cancelled, "cancel")["status"] == "cancelled"
        assert ann.season(unbegun, "end")["status"] == "cancelled"
    assert ben.get(f"/attempts/{attempt['id']}")["status"] == "expired"
    clock.shift(DAY)
    tasks.sweep()
    assert ann.season(ended, "end")["status"] == "finished"
    assert ann.refused("POST", f"/seasons/{ended['id']}/cancel")["code"] == "tournament_over"
    assert not Tournament.objects.filter(club=club, is_closed=False).exists()


def test_a_season_ends_with_its_last_round_that_is_not_cancelled(ann, club, clock):
    season = ann.new_season(club, duration_s=3600)
    rounds = Tournament.objects.filter(club=club)
    ann.tournament({"id": rounds.get(number=2).id}, "cancel")
    assert ann.season(season)["ends_at"] == season["ends_at"]
    ann.tournament({"id": rounds.get(number=3).id}, "cancel")
    assert ann.season(season)["ends_at"] == current(ann, season)["ends_at"]
    clock.shift(3600)
    assert (ann.season(season)["status"], rounds.count()) == ("finished", 3)


def test_the_next_season_has_the_same_terms_and_the_usual_time(ann, club, clock):
    terms = {"every": "week", "rounds": 2, "counted": 1, "deals": 3, "duration_s": 1800}
    terms |= {"games": ["freecell", "saratoga"], "time_zone": "Europe/London", "by": "moves"}
    first = ann.new_season(club, starts_at="2030-03-15T19:00", **terms)
    assert ann.refused("POST", f"/seasons/{first['id']}/next")["status"] == 400
    clock.shift(3 * DAY)
    second = ann.season(first, "next")  # before the last round
    assert {term: second[term] for term in terms} == terms
    assert (second["starts_at"], second["status"]) == ("2030-03-29T19:00:00.000Z", "scheduled")
    assert ann.season(first, "next")["id"] == ann.season(first)["next_season"] == second["id"]
    clock.shift(100 * DAY)
    assert ann.season(second, "next")["starts_at"] == "2030-06-28T18:00:00.000Z"


@pytest.mark.both_stacks
def test_what_several_do_at_once_is_done_once(clock, at_once):
    ann, ben = Caller(bot=False), Caller(bot=False)
    club = club_of(ann, ben)
    season = ben.new_season(club)
    clock.shift(DAY)
    at_once(schedule.catch_up, lambda: ann.season(season), lambda: ben.season(season))
    numbers = Tournament.objects.filter(club=club).values_list("number", flat=True)
    assert sorted(numbers) == [1, 2, 3]
    at_once(lambda: ann.season(season, "next"), lambda: ben.season(season, "next"))
    assert Season.objects.filter(club=club).count() == 2
