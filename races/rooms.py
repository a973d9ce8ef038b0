"""One process's view of one race, shared by all of its sockets on that race."""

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
from races.services import presence, progress

logger = logging.getLogger(__name__)

# News can be lost, so a room also looks for itself: often if its players may now be paired.
_LOOKS_EVERY_S = presence.RENEWED_EVERY_S
_LOOKS_WHILE_QUEUED_S = 1
_LOOKS_WHEN_CLOSED_S = 30
# More sockets than this are a crowd. Its spectators share the room's reading as they join, and are
# told of changes this many at a time, so that the process stays free for moves.
CROWD = 20
_BETWEEN_ROWS_S = 0.02


class State(NamedTuple):
    race: replies.SharedRaceJson
    attempts: dict[str, str]  # by player id
    versions: dict[str, int]  # by attempt id
    good_for_s: float
    asked_at: float

    @property
    def seated(self) -> set[str]:
        return {racer["player"]["id"] for racer in self.race["racers"]}


async def read_state(race_id: str, present: list[str]) -> State:
    return await run_blocking(_read_state, race_id, present, clock.now())


def _read_state(race_id: str, present: list[str], seen_at: datetime) -> State:
    asked_at = time.monotonic()
    presence.renew(race_id, present, seen_at)
    before = clock.now()
    race, now = progress.up_to_date(race_id), clock.now()
    good_for_s: float = _LOOKS_WHEN_CLOSED_S if race.is_closed else _LOOKS_EVERY_S
    if race.kind == Kind.QUICK and race.phase(now) is Phase.WAITING:
        good_for_s = _LOOKS_WHILE_QUEUED_S
    if event_at := progress.next_event_at(race, before):
        good_for_s = min(good_for_s, (event_at - now).total_seconds() + 0.002)
    attempts = [seat.attempt for seat in race.lineup if seat.attempt]
    return State(
        replies.race_json(race, now),
        {
            seat.player_id: seat.attempt_id
            for seat in race.lineup
            if seat.player_id and seat.attempt_id
        },
        {attempt.id: attempt.version for attempt in attempts},
        good_for_s,
        asked_at,
    )


class Room:
    def __init__(self, race_id: str, state: State) -> None:
        self.race_id, self.state = race_id, state
        self.watchers: dict[Callable[[], None], str] = {}
        self.progress: dict[str, broadcast.News] = {}
        self.racers_credentials = set[str]()
        self._latest: replies.SharedRaceJson | None = None
        self.is_stale, self.has_news_for_crowd = asyncio.Event(), asyncio.Event()
        self.stop_listening = broadcast.listen(news.topic(race_id), self._hear)
        self.tasks = [broadcast.spawn(self._keep_fresh()), broadcast.spawn(self._tell_the_crowd())]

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
        if not self.has_in_crowd(player_id) and player_id not in self.watchers.values():
            with suppress(Refusal):
                await run_blocking(presence.end, self.race_id, player_id)

    @property
    def is_crowded(self) -> bool:
        return len(self.watchers) > CROWD

    def has_in_crowd(self, player_id: str) -> bool:
        return self.is_crowded and player_id not in self.state.seated

    def priority_of_stranger(self) -> Priority:
        """In a quiet lobby they may be about to sit down, or have just done so."""
        is_open = self.state.race["status"] in (Phase.WAITING, Phase.COUNTDOWN)
        return Priority.NEW_GAMES if is_open and not self.is_crowded else Priority.WATCHING

    def take(self, state: State) -> None:
        """Readings run on several threads, and can come back out of order."""
        if state.asked_at >= self.state.asked_at:
            self.state = state
            self._wake_watchers()

    def race_json(self) -> replies.SharedRaceJson:
        """The last reading, with any progress that has been heard of since."""
        self._latest = self._latest or self._with_progress()
        return self._latest

    def _with_progress(self) -> replies.SharedRaceJson:
        racers: list[replies.RacerJson] = []
        for racer in self.state.race["racers"]:
            attempt_id = self.state.attempts.get(racer["player"]["id"], "")
            heard = self.progress.get(attempt_id)
            is_newer = heard and heard["version"] > self.state.versions[attempt_id]
            racers.append(
                {**racer, "home": heard["home"], "moves": heard["moves"]}
                if heard and is_newer
                else racer
            )
        return {**self.state.race, "racers": racers}

    def _hear(self, heard: broadcast.News) -> None:
        if not heard:
            self.is_stale.set()
        elif heard["version"] > self.progress.get(heard["attempt"], {"version": -1})["version"]:
            self.progress[heard["attempt"]] = heard
            self._wake_watchers()

    def _wake_watchers(self) -> None:
        self._latest = None
        is_crowded, seated = self.is_crowded, self.state.seated
        for on_change, player_id in self.watchers.items():
            if not is_crowded or player_id in seated:
                on_change()
        if is_crowded:
            self.has_news_for_crowd.set()

    async def _tell_the_crowd(self) -> None:
        while await self.has_news_for_crowd.wait():
            self.has_news_for_crowd.clear()
            for place, on_change in enumerate([*self.watchers], 1):
                on_change()
                if place % CROWD == 0:
                    await asyncio.sleep(_BETWEEN_ROWS_S + admission.lateness_s())

    async def _keep_fresh(self) -> None:
        wait_s = self.state.good_for_s
        while True:
            with suppress(TimeoutError):
                await asyncio.wait_for(self.is_stale.wait(), wait_s)
            self.is_stale.clear()
            try:
                present = self.state.seated.intersection(self.watchers.values())
                state = await read_state(self.race_id, [*present])
            except Exception as error:
                logger.warning("Race %s could not be read: %r", self.race_id, error)
                wait_s = _LOOKS_WHILE_QUEUED_S
            else:
                wait_s = state.good_for_s
                self.take(state)


def room_of(race_id: str) -> Room | None:
    return _rooms.get(race_id)


def priority_of_visitor(scope: Any, id: str) -> Priority:
    """For a request that has yet to be authenticated."""
    room = _rooms.get(id)
    if room is None:
        return Priority.NEW_GAMES
    is_racer = credential_in(scope) in room.racers_credentials
    return Priority.PLAY if is_racer else room.priority_of_stranger()


def note_racer(race_id: str, credential: str) -> None:
    """Safe from any thread."""
    if credential and (room := _rooms.get(race_id)):
        room.racers_credentials.add(credential)


def has_socket(race_id: str, player_id: str) -> bool:
    """On this process, whose room then keeps the player present. Safe from any thread."""
    room = _rooms.get(race_id)
    return room is not None and player_id in list(room.watchers.values())


_rooms: dict[str, Room] = {}
