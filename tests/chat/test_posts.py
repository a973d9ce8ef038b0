from datetime import timedelta
from functools import partial
from zoneinfo import ZoneInfo

import pytest

from accounts.models import Player
from chat import schedule
from chat.services import webhooks
from games import calendar
from games.turns import Turns
from tests.chat.helpers import SITE
from tests.conftest import NOON
from tests.support.scenes import deal_known, known_daily

HOUR, DAY = timedelta(hours=1), timedelta(days=1)


@pytest.fixture
def season(channel, people):
    return partial(people[0].new_season, channel.club_id, name="Spring", rounds=2)


@pytest.fixture
def wins(referee):
    def play(player, tournament_id, seconds, **how):
        player.tournament({"id": tournament_id}, "join")
        deal_known(tournament_id)
        attempt = player.tournament({"id": tournament_id}, "next")
        return referee.finish(player, attempt, seconds, **how)

    return play


def round_of(season, viewer):
    return viewer.season(season)["tournament"]


@pytest.mark.both_stacks
def test_a_season_from_its_first_round_to_its_champion(channel, season, people, wins, clock):
    ann, ben, cat = people
    spring = season(time_zone="Europe/Oslo")
    first, page = spring["tournament"], f"{SITE}/seasons/{spring['id']}"
    assert channel.hears() == [
        "Round 1 of Spring is open.\nPlay 1 deal of Saratoga by 13:00 CET on Thu 14 Mar.\n"
        f"{SITE}/tournaments/{first}"
    ]
    wins(ben, first, 61), wins(ann, first, 95), wins(cat, first, 61)
    clock.move_to(NOON + 23 * HOUR + timedelta(minutes=1))
    assert channel.hears() == [
        "Last call: round 1 of Spring closes at 13:00 CET on Thu 14 Mar.\n"
        f"So far 3 members have played.\n{SITE}/tournaments/{first}"
    ]
    clock.shift(HOUR)
    second = round_of(spring, ann)
    podium, opening = channel.hears()
    assert podium.splitlines()[:6] == [
        "Round 1 of Spring is over.",
        "1. Ben won 1 deal in 1:01.",
        "1. Cat won 1 deal in 1:01.",
        "3. Ann won 1 deal in 1:35.",
        "",
        "The season's table is now:",
    ]
    assert podium.endswith(f"has 100 points.\n3. Ann has 33 points.\n{page}")
    assert opening.startswith("Round 2 of Spring is open.")
    wins(cat, second, 70)
    podium, champion = channel.hears(after=DAY)
    assert "1. Cat has 200 points.\n2. Ben has 100 points." in podium
    assert champion == f"Cat is the champion of Spring, with 200 points.\n{page}"
    assert channel.hears(after=HOUR) == []


def test_nothing_follows_an_unplayed_round_and_an_abandoned_season_falls_silent(
    channel, season, people, wins
):
    spring, heard = season(rounds=6, every="week"), []
    for number in range(1, 7):
        current = round_of(spring, people[0])
        heard += channel.headlines()
        if number == 5:
            wins(people[0], current, 60)
        heard += channel.headlines(after=6 * DAY)
        channel.clock.shift(DAY)
    assert [line.partition(" closes")[0] for line in heard] == [
        *(f"Round {number} of Spring is open." for number in (1, 2, 3)),
        "Last call: round 5 of Spring",
        "Round 5 of Spring is over.",
        "Round 6 of Spring is open.",
    ]


def test_fridays_last_call_comes_that_afternoon_and_not_at_dawn_on_monday(
    channel, season, people, wins, clock
):
    spring = season(every="weekday", starts_at="2030-03-15T08:00", time_zone="Europe/London")
    clock.move_to(NOON + 2 * DAY)
    wins(people[0], spring["tournament"], 60)
    assert channel.hears(after=3.9 * HOUR) == []
    assert channel.headlines(after=0.1 * HOUR) == [
        "Last call: round 1 of Spring closes at 08:00 GMT on Mon 18 Mar."
    ]
    assert channel.hears(after=63 * HOUR) == []


def test_a_daily_season_is_heard_of_again_after_a_holiday(channel, season, people, clock):
    spring, heard = season(rounds=9), []  # from a Wednesday
    while round_of(spring, people[0]):
        heard += channel.headlines()
        clock.shift(DAY)
    assert heard == [f"Round {number} of Spring is open." for number in (1, 2, 3, 6)]


def test_a_season_that_nobody_played_has_no_champion(channel, season):
    season(rounds=2, duration_s=3600)
    assert channel.hears(after=DAY + HOUR) == []


def test_what_was_cancelled_or_is_long_past_is_not_posted(channel, people, wins):
    ann, terms = people[0], {"club": channel.club_id, "deals": 1, "duration_s": 8 * 3600}
    cancelled, missed = ann.new_tournament(**terms), ann.new_tournament(**terms)
    wins(ann, cancelled["id"], 60), wins(ann, missed["id"], 60)
    ann.tournament(cancelled, "cancel")
    assert channel.hears(after=2 * HOUR) == []  # the opening
    assert channel.hears(after=5.5 * HOUR) == []  # the last call, with under half its time left
    assert channel.hears(after=2.5 * HOUR) == []  # the podium


def test_a_podium_leaves_out_held_wins_and_hidden_players(channel, season, people, wins):
    ann, ben, cat = people
    cup = ann.new_tournament(club=channel.club_id, name="@everyone", deals=1, by="moves")
    spring = season(duration_s=1200)
    for tournament in (cup["id"], spring["tournament"]):
        wins(ann, tournament, 90)
        wins(ben, tournament, 20, cheats=True, is_examined=False), wins(cat, tournament, 30)
    hidden = Player.objects.get(pk=cat.id)
    hidden.hidden = True
    hidden.save(update_fields=["hidden"])
    podiums = sorted(channel.hears(after=1200))
    assert podiums[0].splitlines()[:-1] == [
        "Round 1 of Spring is over.",
        "1. Ann won 1 deal in 1:30.",
        "",
        "The season's table is now:",
        "1. Ann has 100 points.",
        "2. Ben has 50 points.",  # as for any game that was not won
    ]
    headline, place, _ = podiums[1].splitlines()
    assert headline == "The tournament @everyone is over."
    assert place.startswith("1. Ann won 1 deal in ")
    assert place.endswith(" moves.")
    assert not any("@everyone" in str(post.payload) for post in channel.server.posts)


def test_a_post_that_is_tried_again_names_no_player_who_has_been_deleted(channel, people, wins):
    ann, ben, _ = people
    cup = ann.new_tournament(club=channel.club_id, deals=1)
    wins(ben, cup["id"], 30), wins(ann, cup["id"], 40)
    channel.server.next_answers = [(503, {})]
    assert channel.hears(after=1200) == []
    assert ben.send("DELETE", "/me").status_code == 204
    (podium,) = channel.hears(after=600)
    assert podium.splitlines()[1:-1] == ["1. Ann won 1 deal in 0:40."]


def test_a_member_cannot_flood_the_chat_with_tournaments_or_seasons(channel, people, clock):
    for _ in range(8):
        people[1].new_tournament(club=channel.club_id)
        clock.shift(1)
    people[1].new_season(channel.club_id)
    people[1].new_tournament(name="Not the club's")
    assert channel.headlines() == ["The tournament Friday is open."] * 5


@pytest.mark.parametrize(
    ("zone", "hours"), [("America/Los_Angeles", 27), ("Asia/Shanghai", 12.5), ("Asia/Tokyo", 35)]
)
def test_the_morning_note_comes_at_eight_once_the_daily_is_final(
    zone, hours, channel, people, referee, clock
):
    known_daily("saratoga", NOON.date())
    webhooks.set_morning_note(channel.admin, channel.club_id, zone)
    ann, ben, cat = people
    referee.daily(ann, 75), referee.daily(ben, 20, cheats=True), referee.daily(cat, 62)
    clock.move_to(NOON + hours * HOUR - timedelta(seconds=1))
    assert channel.hears() == []
    assert channel.hears(after=1) == [
        "3 members played the Saratoga daily of 13 Mar 2030.\n"
        f"1. Cat won in 1:02.\n2. Ann won in 1:15.\n{SITE}/clubs/{channel.club_id}"
    ]
    assert channel.hears(after=HOUR) + channel.hears(after=23 * HOUR) == []


def test_a_change_of_zone_brings_no_second_note_of_a_day(channel, people, referee, clock):
    known_daily("saratoga", NOON.date())
    referee.daily(people[0])
    for zone, hours, count in (("Europe/London", 20, 1), ("America/Los_Angeles", 27, 0)):
        webhooks.set_morning_note(channel.admin, channel.club_id, zone)
        clock.move_to(NOON + hours * HOUR)
        assert len(channel.hears()) == count
    people[0].new_tournament(club=channel.club_id)
    assert channel.headlines() == ["The tournament Friday is open."]


@pytest.mark.parametrize("zone", ["Pacific/Auckland", "America/Los_Angeles"])
def test_each_day_has_one_note_while_the_sites_day_moves_to_another_zone(
    zone, channel, monkeypatch
):
    stored = Turns(ZoneInfo("UTC")).fixed(NOON, NOON).stored
    monkeypatch.setattr(calendar, "_followed", Turns(ZoneInfo(zone), NOON.date(), stored))
    for club_zone in ("Europe/London", "Asia/Shanghai", "America/New_York"):
        webhooks.set_morning_note(channel.admin, channel.club_id, club_zone)
        hours = (schedule.due(NOON + n * HOUR) for n in range(2, 5 * 24, 2))
        days = [event.subject for due in hours for _, events in due for event in events]
        assert len(days) >= 4
        assert days == [days[0] + n * DAY for n in range(len(days))], club_zone
