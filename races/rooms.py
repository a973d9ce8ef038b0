"""A room is one process's copy of one race, shared by all of its sockets on that race.

It applies each racer's progress from the news, and reads the database again for any other change.
"""

import asyncio
import logging
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from typing import Any, NamedTuple

from accounts.credentials import credential_in
from common import clock
from common.errors import Refusal
from common.http import admission
from common.http.priorities import Priority
from common.http.threads import run_blocking
from common.messaging import broadcast
from races import news, replies
from races.models import Kind, Phase
from races.services import lifecycle, presence

logger = logging.getLogger(__name__)

# News can be lost, so a room also polls. A quick match polls often, as it may be paired.
_POLL_S = presence.RENEWED_EVERY_S
_POLL_WHILE_QUEUED_S = 1
_POLL_WHEN_CLOSED_S = 30
# With more sockets than this, a joining spectator gets the room's copy without a query, and
# spectators are notified in groups of this size. Both leave the process free for moves.
CROWD = 20
_BETWEEN_GROUPS_S = 0.02


class State(NamedTuple):
    race: replies.SharedRaceJson
    attempts: dict[str, str]  # by player id
    versions: dict[str, int]  # by attempt id
    poll_in_s: float
    read_at: float

    @property
    def seated(self) -> set[str]:
        return {racer["player"]["id"] for racer in self.race["racers"]}


async def read_state(race_id: str, present: list[str]) -> State:
    return await run_blocking(_read_state, race_id, present, clock.now())


def _read_state(race_id: str, present: list[str], seen_at: datetime) -> State:
    read_at = time.monotonic()
    presence.renew(race_id, present, seen_at)
    before = clock.now()
    race, now = lifecycle.up_to_date(race_id), clock.now()
    poll_in_s: float = _POLL_WHEN_CLOSED_S if race.is_closed else _POLL_S
    if race.kind == Kind.QUICK and race.phase(now) is Phase.WAITING:
        poll_in_s = _POLL_WHILE_QUEUED_S
    if event_at := lifecycle.next_event_at(race, before):
        poll_in_s = min(poll_in_s, (event_at - now).total_seconds() + 0.002)
    attempts = [seat.attempt for seat in race.lineup if seat.attempt]
    return State(
        replies.race_json(race, now),
        {
            seat.player_id: seat.attempt_id
            for seat in race.lineup
            if seat.player_id and seat.attempt_id
        },
        {attempt.id: attempt.version for attempt in attempts},
        poll_in_s,
        read_at,
    )


class Room:
    def __init__(self, race_id: str, state: State) -> None:
        self.race_id, self.state = race_id, state
        self.watchers: dict[Callable[[], None], str] = {}  # each socket's callback and player id
        self.progress: dict[str, broadcast.News] = {}  # by attempt id
        self.racers_credentials = set[str]()
        self._latest: replies.SharedRaceJson | None = None
        self.is_stale, self.has_news_for_crowd = asyncio.Event(), asyncio.Event()
        self.stop_listening = broadcast.listen(news.topic(race_id), self._on_news)
        self.tasks = [broadcast.spawn(self._poll()), broadcast.spawn(self._notify_crowd())]

    @classmethod
    def enter(cls, state: State, player_id: str, on_change: Callable[[], None]) -> "Room":
        race_id = state.race["id"]
        room = _rooms.get(race_id) or _rooms.setdefault(race_id, cls(race_id, state))
        room.watchers[on_change] = player_id
        return room

    async def leave(self, on_change: Callable[[], None]) -> None:
        player_id = self.watchers.pop(on_change)
        if not self.watchers:
            del _rooms[self.race_id]
            self.stop_listening()
            for task in self.tasks:
                task.cancel()
        if not self.is_crowd_spectator(player_id) and player_id not in self.watchers.values():
            with suppress(Refusal):
                await run_blocking(presence.end, self.race_id, player_id)

    @property
    def is_crowded(self) -> bool:
        return len(self.watchers) > CROWD

    def is_crowd_spectator(self, player_id: str) -> bool:
        return self.is_crowded and player_id not in self.state.seated

    def priority_if_unseated(self) -> Priority:
        """For a visitor with no known seat. In a small, open lobby they may be about to join."""
        is_open = self.state.race["status"] in (Phase.WAITING, Phase.COUNTDOWN)
        return Priority.NEW_GAMES if is_open and not self.is_crowded else Priority.WATCHING

    def update(self, state: State) -> None:
        """Reads run on several threads, and can finish out of order."""
        if state.read_at >= self.state.read_at:
            self.state = state
            self._notify_watchers()

    def race_json(self) -> replies.SharedRaceJson:
        """The race as it was last read, with any newer progress from the news."""
        self._latest = self._latest or self._with_progress()
        return self._latest

    def _with_progress(self) -> replies.SharedRaceJson:
        racers: list[replies.RacerJson] = []
        for racer in self.state.race["racers"]:
            attempt_id = self.state.attempts.get(racer["player"]["id"], "")
            latest = self.progress.get(attempt_id)
            is_newer = latest and latest["version"] > self.state.versions[attempt_id]
            racers.append(
                {**racer, "home": latest["home"], "moves": latest["moves"]}
                if latest and is_newer
                else racer
            )
        return {**self.state.race, "racers": racers}

    def _on_news(self, latest: broadcast.News) -> None:
        if not latest:
            self.is_stale.set()  # empty news means: read the race again
        elif latest["version"] > self.progress.get(latest["attempt"], {"version": -1})["version"]:
            self.progress[latest["attempt"]] = latest
            self._notify_watchers()

    def _notify_watchers(self) -> None:
        self._latest = None
        is_crowded, seated = self.is_crowded, self.state.seated
        for on_change, player_id in self.watchers.items():
            if not is_crowded or player_id in seated:
                on_change()
        if is_crowded:
            self.has_news_for_crowd.set()

    async def _notify_crowd(self) -> None:
        while await self.has_news_for_crowd.wait():
            self.has_news_for_crowd.clear()
            for count, on_change in enumerate([*self.watchers], 1):
                on_change()
                if count % CROWD == 0:
                    await asyncio.sleep(_BETWEEN_GROUPS_S + admission.lateness_s())

    async def _poll(self) -> None:
        wait_s = self.state.poll_in_s
        while True:
            with suppress(TimeoutError):
                await asyncio.wait_for(self.is_stale.wait(), wait_s)
            self.is_stale.clear()
            try:
                present = self.state.seated.intersection(self.watchers.values())
                state = await read_state(self.race_id, [*present])
            except Exception as error:
                logger.warning("Race %s could not be read: %r", self.race_id, error)
                wait_s = _POLL_WHILE_QUEUED_S
            else:
                wait_s = state.poll_in_s
                self.update(state)


def room_of(race_id: str) -> Room | None:
    return _rooms.get(race_id)


def priority_of_visitor(scope: Any, id: str) -> Priority:
    """For a request that has yet to be authenticated."""
    room = _rooms.get(id)
    if room is None:
        return Priority.NEW_GAMES
    is_racer = credential_in(scope) in room.racers_credentials
    return Priority.PLAY if is_racer else room.priority_if_unseated()


def note_racer(race_id: str, credential: str) -> None:
    """Gives later requests with this credential a racer's priority. Thread-safe."""
    if credential and (room := _rooms.get(race_id)):
        room.racers_credentials.add(credential)


def has_socket(race_id: str, player_id: str) -> bool:
    """Whether a room in this process is renewing the player's presence. Thread-safe."""
    room = _rooms.get(race_id)
    return room is not None and player_id in list(room.watchers.values())


_rooms: dict[str, Room] = {}
