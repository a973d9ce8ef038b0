"""The site's leaderboards, read for a club. A club has no tally of its own."""

from collections import Counter
from collections.abc import Mapping
from typing import Any, NamedTuple

from django.db.models import Count, Exists, OuterRef, Q, Subquery

from accounts.models import Player
from clubs.models import Club, Membership
from clubs.selectors import member_ids, members
from games.offer import offered
from leaderboards.models import Entry, Leaderboard
from leaderboards.periods import Span
from leaderboards.scoring import Metric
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
    """In each of their clubs, if they are on the leaderboard."""
    own = Entry.objects.filter(leaderboard=leaderboard_id(key), player=player).first()
    return places_by_entry(player, [own])[own] if own else []


def places_by_entry(player: Player, own: list[Entry]) -> dict[Entry, list[Place]]:
    """In two queries, however many clubs the player has, and however many of their entries."""
    joined = members().filter(player=player).select_related("club").order_by("since", "pk")
    clubs = [each.club for each in joined]
    counts = {}
    for entry in own:
        theirs = Entry.objects.filter(leaderboard=entry.leaderboard_id, player=OuterRef("player"))
        better = theirs.filter(score__lt=entry.score)
        counts[f"ranked_{entry.pk}"] = Count("pk", filter=Q(Exists(theirs)))
        counts[f"ahead_{entry.pk}"] = Count("pk", filter=Q(Exists(better)))
    counted = members().filter(club__in=clubs).values("club").annotate(**counts)
    rows: dict[str, Mapping[str, Any]] = {row["club"]: row for row in counted}
    return {
        entry: [
            Place(club, 1 + row[f"ahead_{entry.pk}"], row[f"ranked_{entry.pk}"])
            for club in clubs
            if (row := rows.get(club.pk))
        ]
        for entry in own
    }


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
