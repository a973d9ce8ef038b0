"""Reads each watched tournament once a second, for all of this process's sockets on it."""

import asyncio
import logging
from collections.abc import Callable, Collection
from contextlib import suppress

from accounts.models import Player
from common import clock
from common.http.threads import run_blocking
from common.messaging import broadcast
from tournaments import news, replies, selectors
from tournaments.services import results

logger = logging.getLogger(__name__)

TOP = 12
LATEST_GAMES = 20
PAUSE_S = 1
# A broadcast can be lost, so the tournament is also polled.
_POLL_S = 5


class Snapshot:
    """The top of the standings, and the rows of the given players. The constructor queries them."""

    def __init__(self, tournament_id: str, player_ids: Collection[str]) -> None:
        self.admitted = set[str]()
        self.changes_in_s = float(_POLL_S)
        if tournament := selectors.all_tournaments().filter(pk=tournament_id).first():
            self.admitted = selectors.admitted(tournament, player_ids)
        if not (tournament and self.admitted):
            return
        now = clock.now()
        self._tournament = results.closed_if_over(tournament)
        self._facts = replies.SharedFacts([tournament], now)
        standings, self._is_over = selectors.Standings(tournament), tournament.is_over(now)
        top = standings.page(0, TOP)
        self._top = [replies.standing_json(row, self._is_over, LATEST_GAMES) for row in top]
        self._own = standings.of_each(self.admitted)
        waits = [(at - now).total_seconds() for at in (tournament.starts_at, tournament.ends_at)]
        self.changes_in_s = min([self.changes_in_s, *(wait for wait in waits if wait > 0)])

    def frame_for(self, player: Player, site: str) -> replies.StandingsFrameJson:
        if player.id not in self.admitted:
            raise selectors.no_such_tournament()
        own = self._own.get(player.id)
        described = self._facts.tournament_json(self._tournament, site, player, own)
        return {
            "type": "standings",
            "tournament": described,
            "count": described["entrants"],
            "me": replies.own_row_json(own, self._is_over, LATEST_GAMES),
            "results": self._top,
        }


Watcher = Callable[[Snapshot], None]


class _Room:
    def __init__(self, tournament_id: str) -> None:
        self.tournament_id = tournament_id
        self.watchers: dict[Watcher, str] = {}  # each one's player
        self.has_news = asyncio.Event()
        self.stop_listening = broadcast.listen(
            news.topic(tournament_id), lambda _: self.has_news.set()
        )
        self.reader = broadcast.spawn(self._keep_reading())

    async def _keep_reading(self) -> None:
        timeout_s = float(_POLL_S)
        while True:
            await asyncio.sleep(PAUSE_S)
            with suppress(TimeoutError):
                await asyncio.wait_for(self.has_news.wait(), max(0, timeout_s - PAUSE_S))
            self.has_news.clear()
            watchers = dict(self.watchers)
            try:
                snapshot = await run_blocking(Snapshot, self.tournament_id, {*watchers.values()})
            except Exception as error:
                logger.warning("Tournament %s could not be read: %r", self.tournament_id, error)
                self.has_news.set()
            else:
                timeout_s = snapshot.changes_in_s
                for watcher in watchers:
                    watcher(snapshot)


_rooms: dict[str, _Room] = {}


def watch(tournament_id: str, player_id: str, watcher: Watcher) -> Callable[[], None]:
    """Call it on the event loop. Returns a function that stops watching."""
    room = _rooms[tournament_id] = _rooms.get(tournament_id) or _Room(tournament_id)
    room.watchers[watcher] = player_id
    # Something may have happened since the watcher's own first reading.
    room.has_news.set()

    def stop() -> None:
        del room.watchers[watcher]
        if not room.watchers:
            del _rooms[tournament_id]
            room.stop_listening()
            room.reader.cancel()

    return stop
