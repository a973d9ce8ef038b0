"""Reads of races, their seats and ratings."""

from collections import Counter
from datetime import datetime, timedelta
from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.db.models.functions import Coalesce

from accounts.models import Player
from accounts.text import as_it_looks
from common import sql
from common.errors import Code, Refusal
from faceup_engine.variants import GAMES
from games.models import League
from games.offer import offered
from races import ghosts, places
from races.models import (
    CODE_LENGTH,
    CODE_LETTERS,
    Kind,
    Phase,
    Race,
    Rating,
    Seat,
)

_RESULT_LINKED_FOR = timedelta(minutes=10)
_MOST_LINKED = 3


def race_with_id(race_id: str, races: QuerySet[Race] | None = None) -> Race:
    """When two waiting players are paired, either one's race id leads to the race they share."""
    race = (Race.objects if races is None else races).filter(pk=race_id).first()
    if race is None:
        raise Refusal(Code.NOT_FOUND, "There is no race with this id.")
    return race_with_id(race.merged_into_id, races) if race.merged_into_id else race


def race_with_code(typed: str) -> Race:
    code = "".join(as_it_looks(typed).upper().split()).replace("-", "")
    race = None
    if len(code) == CODE_LENGTH and set(code) <= set(CODE_LETTERS):
        race = Race.objects.filter(code=code, kind=Kind.INVITED, is_closed=False).last()
    if race is None:
        raise Refusal(Code.NOT_FOUND, "No open race has this code. Check it, or ask for the link.")
    return race


def rating_of(entrant: str, game: str) -> Rating:
    return Rating.objects.filter(entrant=entrant, game=game).first() or Rating()


def has_rivals_left(race: Race) -> bool:
    return sum(seat.player_id is not None for seat in race.lineup) >= 2


def ladder(game: str, league: str) -> QuerySet[Rating]:
    """Settled ratings first, then provisional ones."""
    rated = Rating.objects.filter(game=game, league=league, player__isnull=False)
    shown = rated.exclude(player__in=Player.objects.filter(hidden=True))
    return shown.select_related("player").order_by("is_provisional", "-mu", "pk")


def has_open_quick_match() -> bool:
    """If not, `waiting_for` and `on_show` would find nothing, at several times the cost."""
    query = "SELECT 1 FROM races_race WHERE kind = %s AND NOT is_closed LIMIT 1"
    return bool(sql.select(query, [Kind.QUICK]))


def in_queue(league: str, now: datetime) -> QuerySet[Race]:
    """Quick matches that lack a rival, and whose one player is still there."""
    return Race.objects.filter(
        kind=Kind.QUICK,
        league=league,
        is_closed=False,
        starts_at=None,
        ready_by=None,
        awaits_deal=False,
        lobby_until__gt=now,
        seats__present_until__gt=now,
    )


def waiting_for(viewer: Player | None, now: datetime) -> dict[str, int]:
    """For each game on offer, how many others a quick match could pair the viewer with."""
    league = League.of_player(viewer) if viewer else League.HUMANS
    seated = in_queue(league, now).values_list("game", "seats__player")
    others = Counter(game for game, pk in seated if pk and not (viewer and pk == viewer.id))
    return {slug: others[slug] for slug in offered()}


def on_show(now: datetime) -> QuerySet[Race]:
    """Quick matches in play, the latest first. Any other race is only for those with its link."""
    running = Race.objects.filter(
        kind=Kind.QUICK, is_closed=False, starts_at__lte=now, ends_at__gt=now
    )
    unlisted = Seat.objects.filter(Q(player__is_private=True) | Q(player__hidden=True))
    public = running.exclude(Exists(unlisted.filter(race=OuterRef("pk"))))
    return public.order_by("-created_at", "pk")


def races_to_return_to(player: Player | None, now: datetime) -> list[dict[str, Any]]:
    """The player's latest open races, or else the one that has just ended."""
    if player is None:
        return []
    latest = Race.objects.filter(seats__player=player).order_by("-seats__pk")[:1]
    races = list(_open_races(player.pk, now)) or [
        race for race in latest if race.ends_at and now - race.ends_at < _RESULT_LINKED_FOR
    ]
    return [
        {
            "id": race.id,
            "game": GAMES[race.game],
            "is_waiting": race.phase(now) is Phase.WAITING,
            "is_over": race.phase(now) is Phase.FINISHED,
        }
        for race in races
    ]


def _open_races(player_id: str, now: datetime) -> QuerySet[Race]:
    in_time = Q(ends_at__gt=now) | Q(ends_at=None, lobby_until__gt=now) | Q(awaits_deal=True)
    is_seated = Exists(Seat.objects.filter(player=player_id, race=OuterRef("pk")))
    seated_in = Race.objects.filter(in_time, is_seated, is_closed=False)
    return seated_in.order_by("-created_at")[:_MOST_LINKED]


def closes_early_at(race: Race, now: datetime) -> datetime | None:
    if not race.is_dealt or any(seat.is_playing and seat.is_present(now) for seat in race.lineup):
        return None
    over_at = None if race.is_closed else places.over_at(race)
    return None if over_at == race.ends_at else over_at


def has_deal_left(race: Race) -> bool:
    """Fresh deals never run out, but ghosts do."""
    if race.game not in offered():
        return False
    if race.kind != Kind.GHOST:
        return True
    racer = next(seat.player for seat in race.lineup if seat.script is None)
    return ghosts.has_one(racer, race.game, race.time_limit_s)


def outright_wins(race: Race) -> Counter[str]:
    """By racer, in this race and those that it is a rematch of."""
    series = Seat.objects.filter(
        race__series=race.series, race__created_at__lte=race.created_at, race__is_closed=True
    )
    won = series.filter(place=1, race__is_voided=False)
    firsts = list(won.values_list("race", Coalesce("player", "entrant")))
    shared = Counter(race_id for race_id, _ in firsts)
    return Counter(racer for race_id, racer in firsts if shared[race_id] == 1)
