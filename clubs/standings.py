"""The site's leaderboards, read for a club. A club has no tally of its own."""

from collections import Counter
from itertools import product
from typing import NamedTuple

from django.db.models import Exists, OuterRef

from accounts.models import Player
from accounts.replies import Named
from clubs import rulings
from clubs.models import MEMBER_ROLES, Club, Membership, Ruling
from clubs.selectors import member_ids
from common import sql
from leaderboards.periods import Span
from leaderboards.selectors.ranks import ComputedRanking, Ranking, leaderboard_id, ranking_among
from leaderboards.standings import LeaderboardKey


def ranking_in(club_id: str, key: LeaderboardKey, but_for: str | None = None) -> Ranking:
    """`but_for` is the id of a member to leave out."""
    if overruled := rulings.bearing_on(key, rulings.overruled_in([club_id])):
        standings = rulings.standings_under(overruled, key)
        return ComputedRanking(key, {pk: each for pk, each in standings.items() if pk != but_for})
    among = member_ids(club_id)
    return ranking_among(key, among.exclude(player=but_for) if but_for else among)


class Place(NamedTuple):
    club: Club
    rank: int
    among: int


def places_of(player: Player, key: LeaderboardKey) -> list[Place]:
    """The player's rank in each of their clubs in which they are on the leaderboard.

    In as many queries for twenty clubs as for one, unless a club has rulings.
    """
    joined = Club.objects.filter(memberships__player=player, memberships__role__in=MEMBER_ROLES)
    marked = joined.annotate(has_rulings=Exists(Ruling.objects.filter(club=OuterRef("pk"))))
    clubs = list(marked.order_by("memberships__since", "memberships__pk"))
    if not clubs:
        return []
    ruled = [club.pk for club in clubs if club.has_rulings]
    overruled = rulings.overruled_in(ruled) if ruled else []
    ahead, among = _counts_on_the_site(player, key)

    def place(club: Club) -> Place | None:
        if own := rulings.bearing_on(key, (each for each in overruled if each.club_id == club.pk)):
            scores = {pk: each.score for pk, each in rulings.standings_under(own, key).items()}
            if player.pk not in scores:
                return None
            better = sum(score < scores[player.pk] for score in scores.values())
            return Place(club, 1 + better, len(scores))
        return Place(club, 1 + ahead[club.pk], among[club.pk]) if among[club.pk] else None

    return [*filter(None, map(place, clubs))]


def _counts_on_the_site(player: Player, key: LeaderboardKey) -> tuple[Counter[str], Counter[str]]:
    """By club, how many members are ahead of the player, and how many are listed."""
    ahead, among = Counter[str](), Counter[str]()
    leaderboard = leaderboard_id(key)
    values = [leaderboard, *MEMBER_ROLES, player.pk, leaderboard, *MEMBER_ROLES]
    for club_id, is_ahead, count in sql.select(_PLACES, values):
        ahead[club_id] += count if is_ahead else 0
        among[club_id] += count if is_ahead is not None else 0
    return ahead, among


_ROLES = sql.placeholders(MEMBER_ROLES)
# CROSS JOIN holds SQLite to this order, and the subquery PostgreSQL, so no leaderboard is walked.
# The id is given again, or PostgreSQL would plan for a leaderboard of average length, and scan it.
_THEIR_SCORE = """(SELECT score FROM leaderboards_entry
    WHERE leaderboard_id = %s AND player_id = fellow.player_id)"""
# `is_ahead` is null for a member with no entry.
_PLACES = f"""
    SELECT joined.club_id, {_THEIR_SCORE} < own.score AS is_ahead, count(*)
    FROM clubs_membership AS joined CROSS JOIN leaderboards_entry AS own
        CROSS JOIN clubs_membership AS fellow
    WHERE joined.role IN ({_ROLES}) AND joined.player_id = %s
        AND own.player_id = joined.player_id AND own.leaderboard_id = %s
        AND own.player_id NOT IN (SELECT player_id FROM leaderboards_recount)
        AND fellow.club_id = joined.club_id AND fellow.role IN ({_ROLES})
        AND fellow.player_id NOT IN (SELECT player_id FROM leaderboards_recount)
    GROUP BY joined.club_id, is_ahead"""


class Record(NamedTuple):
    rival: Named
    won: int = 0
    lost: int = 0
    tied: int = 0


def rivals_of(own: Membership, key: LeaderboardKey) -> Ranking:
    return ranking_in(own.club_id, key, but_for=own.player_id)


def head_to_head(own: Membership, rivals: list[Named], key: LeaderboardKey) -> list[Record]:
    """Over every day on which both are on that game's leaderboard."""
    if not rivals:
        return []
    ids = [rival.id for rival in rivals]
    rows = sql.select(
        _RECORDS.format(rivals=sql.placeholders(ids)),
        [own.player_id, key.game, key.metric, key.league, key.game, *ids],
    )
    days = Counter({(rival_id, outcome): count for rival_id, outcome, count in rows})
    days.update(_changes_by_rulings(own, ids, key))
    return [
        Record(rival, days[rival.id, "won"], days[rival.id, "lost"], days[rival.id, "tied"])
        for rival in rivals
    ]


def _changes_by_rulings(
    own: Membership, rival_ids: list[str], key: LeaderboardKey
) -> Counter[tuple[str, str]]:
    """What the club's rulings add to each rival's count of each outcome, or take from it."""
    changes = Counter[tuple[str, str]]()
    all_time = key._replace(period=Span.ALL)
    if not (overruled := rulings.bearing_on(all_time, rulings.overruled_in([own.club_id]))):
        return changes
    views = rulings.views_of([own.player_id, *rival_ids], overruled)
    days = {key._replace(period=each.date.isoformat()) for each in overruled}
    for day, rival_id in product(days, rival_ids):
        for mine, theirs, sign in zip(views[own.player_id], views[rival_id], (-1, 1), strict=True):
            if day in mine and day in theirs:
                lead = theirs[day].score - mine[day].score
                changes[rival_id, "won" if lead > 0 else "lost" if lead < 0 else "tied"] += sign
    return changes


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
