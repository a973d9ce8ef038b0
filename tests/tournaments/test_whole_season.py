"""Thirteen weeks, with all that can happen in them, against sums that are worked out apart."""

from collections import defaultdict
from datetime import UTC, datetime, timedelta
from fractions import Fraction
from math import floor

import pytest

from common import clock as server_clock
from games.models import Deal
from tests.chat.helpers import Channel, trusted_chat_server
from tests.fair_play.holds.conftest import assert_a_rebuild_changes_nothing, referee  # noqa: F401
from tests.support.callers import Caller
from tests.support.scenes import deal_known
from tests.tournaments.helpers import club_of
from tournaments import season_table, tasks
from tournaments.models import Season, Tournament

NAMES = ("Ann", "Ben", "Cat", "Dev", "Eve", "Rex")
COUNTED = 8
# Wednesdays at 19:00 in London, where the clocks go back after the second.
STARTS = [
    datetime(2030, 10, 16, 18 if week < 2 else 19, tzinfo=UTC) + timedelta(weeks=week)
    for week in range(14)
]
OUTAGE = (STARTS[6] - timedelta(days=1), STARTS[6] + timedelta(days=1))
# Each round's players by their initials, the quickest first. Those in one group tie.
PLAYED = {
    1: "A B C D R",
    2: "B AC R",
    3: "R C A B",  # Rex is removed from it after its end
    4: "D A B",  # it is cancelled while it is on
    5: "E A B C",  # Eve has just joined the club
    6: "B C A E R",  # Ben's win is held, and stays so
    7: "C B D",  # it opens during the outage
    8: "D A B E",  # Dev's win is held, and is counted after the end
    9: "R A E",  # Rex is then put out of the club
    10: "A BC E",
    11: "",  # Christmas
    12: "B E A C D",  # it opens on New Year's Day
    13: "C A B",
}
HELD = {6: "B", 8: "D"}
WHAT_COUNTS = PLAYED | {3: "C A B", 4: "", 6: "C A E R B"}


def worked_out(last_round):
    """Each row's rank, name, points, rounds played and round wins."""
    points = defaultdict(list)
    for number in range(1, last_round + 1):
        groups = WHAT_COUNTS[number].split()
        n, rank = len("".join(groups)), 1
        for group in groups:
            for initial in group:
                points[initial].append(floor(100 * Fraction(n - rank + 1, n)))
            rank += len(group)
    totals = {
        name: (sum(sorted(own)[-COUNTED:]), own.count(100))
        for name in NAMES
        if (own := points[name[0]]) and not (name == "Rex" and last_round >= 9)
    }
    ranks = {name: 1 + sum(each > own for each in totals.values()) for name, own in totals.items()}
    return sorted(
        (ranks[name], name, total, len(points[name[0]]), wins)
        for name, (total, wins) in totals.items()
    )


def posts_expected():
    """Each post's first words, and its moment. The outage takes those that fall in it."""
    for number, players in WHAT_COUNTS.items():
        start, end = STARTS[number - 1 : number + 1]
        posts = [(f"Round {number} of Spring league is open.", start)]
        if players:
            posts.append((f"Last call: round {number} of", end - timedelta(days=1)))
            posts.append((f"Round {number} of Spring league is over.", end))
        yield from (post for post in posts if not OUTAGE[0] <= post[1] < OUTAGE[1])
    yield "Cat is the champion of Spring league, with 650 points.", STARTS[13]


@pytest.fixture
def chat_server(settings):
    with trusted_chat_server(settings) as running:
        yield running


class Office:
    """A club whose worker sweeps twice a day, but for the outage."""

    def __init__(self, referee, chat_server):  # noqa: F811
        self.referee, self.clock = referee, referee.clock
        self.clock.move_to(STARTS[0] - timedelta(days=1))
        self.people = {name[0]: Caller(name=name, bot=False) for name in NAMES}
        self.ann = self.people["A"]
        self.club = club_of(*(self.people[initial] for initial in "ABCDR"))
        terms = {"every": "week", "rounds": 13, "counted": COUNTED, "time_zone": "Europe/London"}
        self.season = self.ann.new_season(self.club, starts_at="2030-10-16T19:00", **terms)
        self.channel = Channel(chat_server, self.clock, self.club, self.ann)
        self.channel.connect()
        self.channel.hears()

    def work(self):
        tasks.sweep()
        self.channel.hears()

    def wait_until(self, moment):
        while server_clock.now() < moment:
            # Counted back from the moment, so that a sweep falls on the day's notice of an end.
            step = (moment - server_clock.now()) % timedelta(hours=12) or timedelta(hours=12)
            self.clock.move_to(server_clock.now() + step)
            if not OUTAGE[0] <= server_clock.now() < OUTAGE[1]:
                self.work()

    def play(self, number):
        """Returns the round, and each player's win."""
        self.wait_until(OUTAGE[1] if number == 7 else STARTS[number - 1])
        cup, wins = self.ann.get(f"/tournaments/{self.ann.season(self.season)['tournament']}"), {}
        times = [datetime.fromisoformat(cup[at]) for at in ("starts_at", "ends_at")]
        assert (cup["round"], cup["status"]) == (number, "running")
        assert times == STARTS[number - 1 : number + 1]
        if PLAYED[number]:
            deal_known(cup["id"])
        for place, group in enumerate(PLAYED[number].split()):
            for initial in group:
                player, cheats = self.people[initial], HELD.get(number) == initial
                attempt = player.tournament(cup, "next")
                wins[initial] = self.referee.finish(player, attempt, 60 + place, cheats=cheats)
        return cup, wins

    def table(self, *columns):
        rows = self.ann.get(f"/seasons/{self.season['id']}/standings")["results"]
        columns = columns or ("points", "rounds", "wins")
        return sorted((r["rank"], r["player"]["name"], *(r[c] for c in columns)) for r in rows)


@pytest.mark.both_stacks
def test_a_quarter_runs_by_itself(referee, chat_server):  # noqa: F811
    office = Office(referee, chat_server)
    ann, people = office.ann, office.people
    for number in PLAYED:
        if number == 5:
            code = ann.get(f"/clubs/{office.club}")["code"]
            people["E"].ok("POST", "/clubs/join", {"code": code})
            ann.ok("PUT", f"/clubs/{office.club}/members/{people['E'].id}", {"role": "member"})
        cup, wins = office.play(number)
        assert office.table() == worked_out(number - 1), "a round that is on adds nothing"
        if number == 4:
            ann.tournament(cup, "cancel")
        office.wait_until(OUTAGE[1] if number == 6 else STARTS[number])
        if number in (3, 8):
            assert office.table() != worked_out(number)
        if number == 3:
            ann.ok("DELETE", f"/tournaments/{cup['id']}/entrants/{people['R'].id}")
        if number == 8:
            referee.decide(wins["D"], True, Tournament.objects.get(pk=cup["id"]), by=ann)
        if number == 9:
            ann.send("DELETE", f"/clubs/{office.club}/members/{people['R'].id}")
        assert office.table() == worked_out(number), number

    final = [
        (1, "Cat", 650, 9, 4),
        (2, "Ann", 637, 10, 2),
        (3, "Ben", 554, 10, 2),
        (4, "Eve", 323, 6, 1),
        (5, "Dev", 193, 4, 1),
    ]
    assert office.table() == final
    before = {name: rank for rank, name, *_ in worked_out(12)}
    assert {name: previous for _, name, previous in office.table("previous_rank")} == before
    shown = ann.season(office.season)
    assert (shown["status"], shown["tournament"]) == ("finished", None)
    assert shown["ends_at"] == office.season["ends_at"] == "2031-01-15T19:00:00.000Z"
    assert Deal.objects.count() == 12, "the round that nobody played has no deal"

    table = season_table.Table(Season.objects.get(pk=shown["id"]))
    (champion,) = table.champions(server_clock.now())
    numbers = [each.number for each in table.rounds]
    assert numbers == [number for number, players in WHAT_COUNTS.items() if players]
    assert table.running_totals(champion) == [
        next(points for _, name, points, *_ in worked_out(n) if name == "Cat") for n in numbers
    ]
    assert sum(place.points for place in champion.places if place.is_counted) == champion.points

    assert_a_rebuild_changes_nothing()
    season_table._records.cache_clear()
    office.wait_until(STARTS[13] + timedelta(days=2))
    assert office.table() == final
    assert Tournament.objects.filter(club=office.club).count() == 13

    _test, *posts = chat_server.posts
    for post, (words, moment) in zip(posts, posts_expected(), strict=True):
        assert post.text.startswith(words)
        assert moment <= post.at < moment + timedelta(minutes=1), words
    table = [f"{rank}. {name} has {points} points." for rank, name, points, *_ in final]
    assert posts[-2].text.splitlines()[-6:-1] == table
