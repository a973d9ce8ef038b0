"""The site's leaderboards, read for a club. A club has no tally of its own."""

from collections import Counter
from typing import NamedTuple, TypeVar

from django.db.models import Count

from accounts.models import Player
from accounts.replies import Named
from clubs.models import MEMBER_ROLES, Club, Membership
from clubs.selectors import member_ids
from common import sql
from games.offer import offered
from leaderboards.models import Entry, Leaderboard
from leaderboards.periods import Span
from leaderboards.scoring import Metric
from leaderboards.selectors.overview import OwnEntry
from leaderboards.selectors.ranks import Ranking, leaderboard_id, ranking_among
from leaderboards.standings import LeaderboardKey


def ranking_in(club_id: str, key: LeaderboardKey) -> Ranking:
    return ranking_among(key, member_ids(club_id))


def favourite_game(club_id: str) -> str:
    """Of those on offer, the one that most of its members have won."""
    all_time = Leaderboard.objects.filter(
        game__in=list(offered()), period=Span.ALL, metric=Metric.MOVES
    )
    entries = Entry.objects.filter(leaderboard__in=all_time, player__in=member_ids(club_id))
    winners = Counter(dict(entries.values_list("leaderboard__game").annotate(Count("pk"))))
    return max(offered(), key=winners.__getitem__)


class Place(NamedTuple):
    club: Club
    rank: int
    among: int


def places_of(player: Player, key: LeaderboardKey) -> list[Place]:
    """The player's rank in each of their clubs, if they are on the leaderboard."""
    own = Entry.objects.filter(leaderboard=leaderboard_id(key), player=player).first()
    return places_by_entry(player, [own])[own] if own else []


Own = TypeVar("Own", Entry, OwnEntry)


def places_by_entry(player: Player, own: list[Own]) -> dict[Own, list[Place]]:
    """In two queries, however many clubs the player has, and however many of their entries."""
    if not own:
        return {}
    joined = Club.objects.filter(memberships__player=player, memberships__role__in=MEMBER_ROLES)
    clubs = list(joined.order_by("memberships__since", "memberships__pk"))
    rows = sql.select(
        _PLACES.format(boards=sql.placeholders(own)),
        [*MEMBER_ROLES, player.pk, *(entry.leaderboard_id for entry in own), *MEMBER_ROLES],
    )
    ahead, among = Counter[tuple[int, str]](), Counter[tuple[int, str]]()
    for board, club_id, is_ahead, count in rows:
        ahead[board, club_id] += count if is_ahead else 0
        among[board, club_id] += count if is_ahead is not None else 0
    return {
        entry: [
            Place(club, 1 + ahead[key], among[key])
            for club in clubs
            if among[key := (entry.leaderboard_id, club.pk)]
        ]
        for entry in own
    }


_ROLES = sql.placeholders(MEMBER_ROLES)
# CROSS JOIN holds SQLite to this order, and the subquery PostgreSQL, so no leaderboard is walked.
_THEIR_SCORE = """(SELECT score FROM leaderboards_entry
    WHERE leaderboard_id = own.leaderboard_id AND player_id = fellow.player_id)"""
# `is_ahead` is null for a member with no entry.
_PLACES = f"""
    SELECT own.leaderboard_id, joined.club_id, {_THEIR_SCORE} < own.score AS is_ahead, count(*)
    FROM clubs_membership AS joined CROSS JOIN leaderboards_entry AS own
        CROSS JOIN clubs_membership AS fellow
    WHERE joined.role IN ({_ROLES}) AND joined.player_id = %s
        AND own.player_id = joined.player_id AND own.leaderboard_id IN ({{boards}})
        AND fellow.club_id = joined.club_id AND fellow.role IN ({_ROLES})
        AND fellow.player_id NOT IN (SELECT player_id FROM leaderboards_recount)
    GROUP BY own.leaderboard_id, joined.club_id, is_ahead"""


class Record(NamedTuple):
    rival: Named
    won: int = 0
    lost: int = 0
    tied: int = 0


def rivals_of(own: Membership, key: LeaderboardKey) -> Ranking:
    return ranking_among(key, member_ids(own.club_id).exclude(player=own.player_id))


def head_to_head(player_id: str, rivals: list[Named], key: LeaderboardKey) -> list[Record]:
    """Over every day on which both are on that game's leaderboard."""
    if not rivals:
        return []
    ids = [rival.id for rival in rivals]
    rows = sql.select(
        _RECORDS.format(rivals=sql.placeholders(ids)),
        [player_id, key.game, key.metric, key.league, key.game, *ids],
    )
    days = Counter({(rival_id, outcome): count for rival_id, outcome, count in rows})
    return [
        Record(rival, days[rival.id, "won"], days[rival.id, "lost"], days[rival.id, "tied"])
        for rival in rivals
    ]


# The two sets of days are each read once and matched, so a day that only one of the two players won
# costs no look-up. DISTINCT keeps either database from merging the sets into one join.
_RECORDS = """
    WITH own AS (
        SELECT DISTINCT win.date, entry.leaderboard_id, entry.score
        FROM leaderboards_win AS win CROSS JOIN leaderboards_entry AS entry
            CROSS JOIN leaderboards_leaderboard AS board
        WHERE win.player_id = %s AND win.game = %s AND entry.win_id = win.attempt_id
            AND board.id = entry.leaderboard_id AND board.metric = %s AND board.league = %s
    ), rival AS (
        SELECT DISTINCT player_id, date FROM leaderboards_win
        WHERE game = %s AND player_id IN ({rivals}) AND date >= (SELECT min(date) FROM own)
    )
    SELECT rival.player_id, (
        SELECT CASE WHEN score > own.score THEN 'won' WHEN score < own.score THEN 'lost'
            ELSE 'tied' END
        FROM leaderboards_entry
        WHERE leaderboard_id = own.leaderboard_id AND player_id = rival.player_id
    ), count(*)
    FROM rival JOIN own ON own.date = rival.date
    GROUP BY 1, 2"""
