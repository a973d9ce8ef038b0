"""Quick match. Each waiting player has a race of their own, and pairing merges two."""

import threading
from datetime import datetime
from itertools import combinations

from django.db import transaction

from accounts.models import Player
from common import clock
from games.models import League
from games.offer import require_offered
from races import engagements, selectors
from races.models import Kind, NamedLock, Phase, Race, Rating
from races.services import lobby, presence

OPENING_GAP = 150
WIDENING_PER_SECOND = 50

# Concurrent requests find the same matches, so only one of them takes the database's lock.
_pairing = threading.Lock()


def enter(player: Player, game: str) -> str:
    """The id of the race in which the player now waits or plays."""
    league = League.of_player(player)
    lobby.withdraw(engagements.in_lobbies([player.id]).filter(race__rematch_of__isnull=False))
    with transaction.atomic():
        NamedLock.hold(f"queue.{league}")
        race = _current_quick_match(player, game)
        if race is None:
            require_offered(game)
            engagements.refuse_if_racing(player, clock.now())
            race = lobby.new_race(game, Kind.QUICK, league=league, is_rated=True)
            lobby.sit(race, player, ready=True)
        else:
            presence.renew(race.id, [player.id], clock.now())
    return race.id


def pair(game: str, league: str) -> bool:
    """Nearest ratings first. Returns whether the queue has changed."""
    if not _matches(game, league, clock.now()):
        return False
    with _pairing:
        if _matches(game, league, clock.now()):
            with transaction.atomic():
                NamedLock.hold(f"queue.{league}")
                return sum(_merge(*match) for match in _matches(game, league, clock.now())) > 0
    return True


def _current_quick_match(player: Player, game: str) -> Race | None:
    """A player has one quick match at a time. A wait for another game is given up."""
    now, is_quick = clock.now(), {"race__kind": Kind.QUICK}
    for seat in engagements.in_play([player.id], now).filter(**is_quick):
        return seat.race
    for seat in engagements.in_lobbies([player.id]).filter(**is_quick).select_related("race"):
        if seat.race.phase(now) is Phase.WAITING:
            if seat.race.game == game:
                return seat.race
            lobby.leave_before_start(player, seat.race_id)
    return None


def _matches(game: str, league: str, now: datetime) -> list[tuple[str, str]]:
    waiting = selectors.in_queue(league, now).filter(game=game)
    # By seat, because two players can arrive in the same instant. Asked to sort so, SQLite would
    # read every seat that there has ever been.
    queue = sorted(waiting.values_list("seats__pk", "pk", "created_at", "seats__entrant"))
    if len(queue) < 2:
        return []
    ratings = Rating.objects.filter(game=game, entrant__in=[entrant for *_, entrant in queue])
    points = {rating.entrant: rating.points for rating in ratings}
    newcomer = Rating().points

    options = []
    for (_, older, since, one), (_, newer, _, other) in combinations(queue, 2):
        gap = abs(points.get(one, newcomer) - points.get(other, newcomer))
        if gap <= OPENING_GAP + WIDENING_PER_SECOND * (now - since).total_seconds():
            options.append((gap, older, newer))
    matches, taken = [], set[str]()
    for _, older, newer in sorted(options, key=lambda option: option[0]):
        if older != newer and taken.isdisjoint((older, newer)):
            matches.append((older, newer))
            taken.update((older, newer))
    return matches


def _merge(older_id: str, newer_id: str) -> bool:
    with lobby.locked(older_id) as (older, now), lobby.locked(newer_id) as (newer, _):
        # Either may have left since the queue was read.
        if len(older.lineup) != 1 or len(newer.lineup) != 1:
            return False
        one, other = older.lineup[0].player, newer.lineup[0].player
        if one is None or other is None or one == other:
            return False
        lobby.unseat(newer, newer.lineup[0])
        newer.is_closed, newer.is_rated, newer.merged_into = True, False, older
        lobby.sit(older, other, ready=True)
        older.is_rated = one.owner_id is None or one.owner_id != other.owner_id
        lobby.review(older, now)
        return True
