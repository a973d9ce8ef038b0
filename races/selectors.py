"""What anyone may know of a race: progress, and never cards or moves."""

from collections import Counter
from datetime import datetime
from typing import Any

from django.db.models import Q, QuerySet

from accounts.models import Player
from common import clock
from common.errors import Code, Refusal
from games.models import Status
from races.models import (
    CODE_LENGTH,
    CODE_LETTERS,
    PROVISIONAL_RACES,
    Kind,
    Phase,
    Race,
    Rating,
    Seat,
)

_DEPARTED = {"id": "", "name": "A departed player", "bot": False}


def race_with_id(race_id: str, races: QuerySet[Race] | None = None) -> Race:
    """When two waiting players are paired, either one's race id leads to the race they share."""
    race = (Race.objects if races is None else races).filter(pk=race_id).first()
    if race is None:
        raise Refusal(Code.NOT_FOUND, "There is no race with this id.")
    return race_with_id(race.merged_into_id, races) if race.merged_into_id else race


def race_with_code(typed: str) -> Race:
    code = "".join(typed.upper().split()).replace("-", "")
    race = None
    if len(code) == CODE_LENGTH and set(code) <= set(CODE_LETTERS):
        race = Race.objects.filter(code=code, kind=Kind.INVITED, is_closed=False).last()
    if race is None:
        raise Refusal(Code.NOT_FOUND, "No open race has this code. Check it, or ask for the link.")
    return race


def places(race: Race) -> dict[int, int]:
    """By seat. Winners by time, then the others by cards home, then whoever resigned."""

    def merit(seat: Seat) -> tuple[int, int]:
        attempt = seat.attempt
        if attempt is None or attempt.status == Status.RESIGNED:
            return 2, 0
        if attempt.status == Status.WON and attempt.ended_at:
            return 0, attempt.elapsed_ms(attempt.ended_at)
        return 1, -seat.cards_home

    merits = sorted(map(merit, race.lineup))
    return {seat.pk: merits.index(merit(seat)) + 1 for seat in race.lineup}


def race_json(race: Race, now: datetime) -> dict[str, Any]:
    """Lacks "url" and "attempt", which depend on who asks."""
    phase = race.phase(now)
    ratings = {}
    if race.kind == Kind.QUICK:
        found = Rating.objects.filter(game=race.game, entrant__in=[s.entrant for s in race.lineup])
        ratings = {rating.entrant: rating for rating in found}
    score = _score(race) if race.is_closed or race.rematch_of_id else Counter()
    rematch = Race.objects.filter(rematch_of=race).first() if race.is_closed else None
    if rematch and rematch.phase(now) is Phase.CANCELLED:
        rematch = None
    so_far = places(race)
    return {
        "id": race.id,
        "code": race.code if race.kind == Kind.INVITED else None,
        "game": race.game,
        "kind": race.kind,
        "rated": race.is_rated,
        "seats": race.capacity,
        "time_limit_s": race.time_limit_s,
        "status": phase,
        "ready_by": race.ready_by and clock.iso(race.ready_by),
        "starts_at": race.starts_at and clock.iso(race.starts_at),
        "ends_at": race.ends_at and clock.iso(race.ends_at),
        "rematch": rematch and rematch.id,
        "racers": [
            {
                **_racer_json(race, seat, phase, now),
                "place": seat.place or (so_far[seat.pk] if _has_won(seat) else None),
                "score": score[seat.entrant],
                "rating": ratings.get(seat.entrant, Rating()).to_json()
                if race.kind == Kind.QUICK
                else None,
            }
            for seat in race.lineup
        ],
    }


def ladder(game: str, league: str) -> QuerySet[Rating]:
    """Settled ratings first, then provisional ones."""
    rated = Rating.objects.filter(game=game, league=league, player__hidden=False)
    is_provisional = Q(races__lt=PROVISIONAL_RACES)
    return rated.select_related("player").alias(new=is_provisional).order_by("new", "-mu", "pk")


def ladder_rows(ratings: QuerySet[Rating], offset: int, limit: int) -> list[dict[str, Any]]:
    return [
        {"rank": rank, "player": rating.player and rating.player.to_json(), **rating.to_json()}
        for rank, rating in enumerate(ratings[offset : offset + limit], offset + 1)
    ]


def open_race_of(player: Player, now: datetime) -> Race | None:
    """The latest race that still wants this player."""
    seats = player.seats.filter(Q(attempt=None) | Q(attempt__status=Status.PLAYING))
    races = Race.objects.filter(is_closed=False, seats__in=seats).order_by("-created_at")
    over = (Phase.CANCELLED, Phase.FINISHED)
    return next((race for race in races if race.phase(now) not in over), None)


def _has_won(seat: Seat) -> bool:
    return seat.attempt is not None and seat.attempt.status == Status.WON


def _racer_json(race: Race, seat: Seat, phase: Phase, now: datetime) -> dict[str, Any]:
    attempt = seat.attempt
    absent = Status.RESIGNED if race.is_dealt else "waiting"
    return {
        "player": seat.player.to_json() if seat.player else _DEPARTED,
        "kind": race.kind if seat.script is not None else "player",
        "recording_of": seat.recording and seat.recording.player.to_json(),
        "ready": seat.ready,
        "connected": seat.is_present(now),
        "status": attempt.status_at(now) if attempt else absent,
        "home": seat.cards_home,
        "moves": attempt.moves if attempt else 0,
        "elapsed_ms": attempt.elapsed_ms(now) if attempt and _has_won(seat) else None,
        "replay": attempt.replay_id if attempt and phase is Phase.FINISHED else None,
        "rating_change": seat.rating_change,
    }


def _score(race: Race) -> Counter[str]:
    """Outright wins in this race and those that it is a rematch of."""
    series = Seat.objects.filter(race__series=race.series, race__created_at__lte=race.created_at)
    firsts = list(series.filter(place=1).values_list("race", "entrant"))
    shared = Counter(race_id for race_id, _ in firsts)
    return Counter(entrant for race_id, entrant in firsts if shared[race_id] == 1)
