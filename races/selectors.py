"""What anyone may know of a race: progress, and never cards or moves."""

from collections import Counter
from datetime import datetime, timedelta
from typing import Any

from django.db.models import Q, QuerySet
from django.db.models.functions import Coalesce

from accounts.models import Player
from accounts.text import as_it_looks
from common import clock
from common.errors import Code, Refusal
from faceup_engine.variants import GAMES
from games.models import Status
from races import ghosts, places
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


def race_json(race: Race, now: datetime) -> dict[str, Any]:
    """Lacks "url", "viewer" and "attempt", which depend on who asks."""
    phase = race.phase(now)
    if phase is Phase.FINISHED and not race.is_closed:
        # Its time ran out since it was read, and a finished race always comes with its places.
        phase = Phase.RUNNING
    is_over = phase is Phase.FINISHED
    ratings = ratings_in(race)
    score = _score(race) if race.is_closed or race.rematch_of_id else Counter()
    rematch = Race.objects.filter(rematch_of=race).first() if is_over else None
    if rematch and rematch.phase(now) is Phase.CANCELLED:
        rematch = None
    closes_at = _closes_early_at(race, now)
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
        "closes_at": closes_at and clock.iso(closes_at),
        "rematch": rematch and rematch.id,
        "rematch_status": rematch and rematch.phase(now),
        "can_rematch": is_over and has_rivals_left(race) and _has_deal_left(race),
        "racers": [
            {
                **_racer_json(race, seat, now),
                "score": score[seat.player_id or seat.entrant],
                "rating": ratings.get(seat),
            }
            for seat in race.lineup
        ],
    }


def identity_json(seat: Seat) -> dict[str, Any]:
    """A ghost's player is only a stand-in, so whatever names a racer needs all three."""
    return {
        "player": seat.player.to_json() if seat.player else _DEPARTED,
        "kind": "player" if seat.script is None else seat.race.kind,
        "recording_of": seat.recording and seat.recording.player.to_json(),
    }


def ratings_in(race: Race) -> dict[Seat, dict[str, Any]]:
    """In a quick match: today's until it closes, and from then on those that were stored."""
    if race.kind != Kind.QUICK:
        return {}
    return {
        seat: seat.rating or rating_of(seat.heir or seat.entrant, race.game).to_json()
        for seat in race.lineup
    }


def rating_of(entrant: str, game: str) -> Rating:
    return Rating.objects.filter(entrant=entrant, game=game).first() or Rating()


def has_rivals_left(race: Race) -> bool:
    return sum(seat.player_id is not None for seat in race.lineup) >= 2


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


def races_to_return_to(player: Player | None, now: datetime) -> list[dict[str, Any]]:
    """The player's latest open races, or else the one that has just ended."""
    if player is None:
        return []
    theirs = Race.objects.filter(seats__player=player).order_by("-seats__pk")
    in_time = Q(ends_at__gt=now) | Q(ends_at=None, lobby_until__gt=now)
    races = list(theirs.filter(in_time, is_closed=False)[:_MOST_LINKED]) or [
        latest
        for latest in theirs[:1]
        if latest.ends_at and now - latest.ends_at < _RESULT_LINKED_FOR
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


def _racer_json(race: Race, seat: Seat, now: datetime) -> dict[str, Any]:
    status, home, moves, ended_ms = seat.progress
    return {
        **identity_json(seat),
        "ready": seat.ready,
        "connected": seat.is_present(now),
        "status": status if race.is_dealt else "waiting",
        "home": home,
        "moves": moves,
        "place": seat.place,
        "reason": seat.reason or None,
        "elapsed_ms": ended_ms if status == Status.WON else None,
        "replay": seat.attempt.replay_id if seat.attempt and race.is_closed else None,
        "rating_change": seat.rating_change,
    }


def _closes_early_at(race: Race, now: datetime) -> datetime | None:
    if not race.is_dealt or any(seat.is_playing and seat.is_present(now) for seat in race.lineup):
        return None
    over_at = None if race.is_closed else places.over_at(race)
    return None if over_at == race.ends_at else over_at


def _has_deal_left(race: Race) -> bool:
    """Fresh deals never run out, but ghosts do."""
    if race.kind != Kind.GHOST:
        return True
    racer = next(seat.player for seat in race.lineup if seat.script is None)
    return ghosts.has_one(racer, race.game, race.time_limit_s)


def _score(race: Race) -> Counter[str]:
    """Outright wins in this race and those that it is a rematch of."""
    series = Seat.objects.filter(
        race__series=race.series, race__created_at__lte=race.created_at, race__is_closed=True
    )
    firsts = list(series.filter(place=1).values_list("race", Coalesce("player", "entrant")))
    shared = Counter(race_id for race_id, _ in firsts)
    return Counter(racer for race_id, racer in firsts if shared[race_id] == 1)
