import asyncio
from typing import Any

from common import clock
from common.errors import Refusal
from games.consumers import AttemptPipeline, MovesSocket
from messaging import broadcast
from protocol.sockets import Frame, in_thread
from races.rooms import Room, read_state


class RaceConsumer(MovesSocket):
    """Sends the race as it stands whenever it can, so a slow reader only skips states."""

    room: Room | None = None
    pusher: "asyncio.Task[None] | None" = None
    sent: dict[str, Any] | None = None

    async def admit(self, headers: dict[str, str]) -> None:
        await super().admit(headers)
        scheme = "https" if self.scope.get("scheme") == "wss" else "http"
        self.site = f"{scheme}://{headers.get('host', '')}"
        self.has_news = asyncio.Event()

    async def snapshot(self) -> list[Frame]:
        race_id = self.room.state.race["id"] if self.room else self.route_id
        state = await read_state(race_id, [self.player.id])
        if self.room is None or self.room.race_id != state.race["id"]:
            await self._leave_room()
            self.room = Room.enter(state, self.player.id, self.has_news.set)
        self.room.take(state)
        self.pusher = self.pusher or broadcast.spawn(self._push())
        frames = [self._race_frame(self._race())]
        if attempt_id := self.room.state.attempts.get(self.player.id):
            self.pipeline = self.pipeline or AttemptPipeline(self.player, attempt_id)
            frames.append(await in_thread(self.pipeline.snapshot))
        return frames

    async def clean_up(self) -> None:
        if self.pusher:
            self.pusher.cancel()
        await self._leave_room()

    async def _leave_room(self) -> None:
        room, self.room = self.room, None
        if room:
            await room.leave(self.has_news.set)

    def _race(self) -> dict[str, Any]:
        assert self.room
        return {**self.room.race_json(), "attempt": self.room.state.attempts.get(self.player.id)}

    def _race_frame(self, race: dict[str, Any]) -> Frame:
        self.sent = race
        personal = {
            "url": f"{self.site}/race/{race['id']}",
            "viewer": self.player.id,
            "now": clock.iso(clock.now()),
        }
        return {"type": "race", "race": {**race, **personal}}

    async def _push(self) -> None:
        async with self.turn:
            pass  # The opening snapshot goes first.
        while await self.has_news.wait():
            self.has_news.clear()
            race = self._race()
            assert self.room
            has_moved = race["id"] != self.room.race_id
            if has_moved or (race["attempt"] and not self.pipeline):
                await self._start_afresh()
            elif race != self.sent:
                await self.send_frames([self._race_frame(race)])

    async def _start_afresh(self) -> None:
        async with self.turn:
            try:
                await self.send_frames(await self.snapshot())
            except Refusal:
                # The database is away. The client reconnects, and so asks again.
                await self.close(1013)
