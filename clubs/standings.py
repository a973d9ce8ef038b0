"""The site's leaderboards, read for a club. A club has no tally of its own."""

from collections import Counter
from typing import NamedTuple

from django.db.models import Count, Exists, OuterRef, Q, Subquery

from accounts.models import Player
from clubs.models import Club, Membership
from clubs.selectors import member_ids, members
from faceup_engine.variants import GAMES
from leaderboards.models import Entry, Leaderboard
from leaderboards.periods import Span
from leaderboards.scoring import Metric
from leaderboards.selectors.ranks import Ranking, leaderboard_id, ranking_among
from leaderboards.standings import LeaderboardKey


def ranking_in(club_id: str, key: LeaderboardKey) -> Ranking:
    return ranking_among(key, member_ids(club_id))


def favourite_game(club_id: str) -> str:
    """The one that most of its members have won."""
    all_time = Leaderboard.objects.filter(
        game__in=list(GAMES), period=Span.ALL, metric=Metric.MOVES
    )
    entries = Entry.objects.filter(leaderboard__in=all_time, player__in=member_ids(club_id))
    winners = Counter(dict(entries.values_list("leaderboard__game").annotate(Count("pk"))))
    return max(GAMES, key=winners.__getitem__)


class Place(NamedTuple):
    club: Club
    rank: int
    among: int


def places_of(player: Player, key: LeaderboardKey) -> list[Place]:
    """In each of their clubs, if they are on the leaderboard."""
    joined = members().filter(player=player).select_related("club").order_by("since", "pk")
    clubs = [each.club for each in joined]
    if not clubs:
        return []
    entries = Entry.objects.filter(leaderboard=leaderboard_id(key))
    own = entries.filter(player=player).first()
    if own is None:
        return []
    theirs = entries.filter(player=OuterRef("player"))
    others = members().filter(Exists(theirs), club__in=clubs).exclude(player=player)
    counted = others.values("club").annotate(
        ranked=Count("pk"), ahead=Count("pk", filter=Q(Exists(theirs.filter(score__lt=own.score))))
    )
    ahead = Counter({row["club"]: row["ahead"] for row in counted})
    ranked = Counter({row["club"]: row["ranked"] for row in counted})
    return [Place(club, 1 + ahead[club.pk], 1 + ranked[club.pk]) for club in clubs]


class Record(NamedTuple):
    rival: Player
    won: int = 0
    lost: int = 0
    tied: int = 0


def rivals_of(own: Membership, key: LeaderboardKey) -> Ranking:
    return ranking_among(key, member_ids(own.club_id).exclude(player=own.player_id))


def head_to_head(player_id: str, rivals: list[Player], key: LeaderboardKey) -> list[Record]:
    """Over every day on which both are on that game's leaderboard."""
    days = Entry.objects.filter(
        player=player_id,
        win__isnull=False,
        leaderboard__game=key.game,
        leaderboard__metric=key.metric,
        leaderboard__league=key.league,
    )
    same_day = Entry.objects.filter(player=player_id, leaderboard=OuterRef("leaderboard"))
    own = Subquery(same_day.values("score"))
    counted = (
        Entry.objects.filter(player__in=rivals, leaderboard__in=days.values("leaderboard"))
        .values_list("player")
        .annotate(
            won=Count("pk", filter=Q(score__gt=own)),
            lost=Count("pk", filter=Q(score__lt=own)),
            tied=Count("pk", filter=Q(score=own)),
        )
    )
    figures = {rival_id: counts for rival_id, *counts in counted}
    return [Record(rival, *figures.get(rival.pk, ())) for rival in rivals]
