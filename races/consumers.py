import asyncio

from accounts.credentials import credential_in
from common import clock
from common.errors import Refusal
from common.http.priorities import Priority
from common.http.sockets import Frame
from common.messaging import broadcast
from games.consumers import MovesSocket
from races import replies
from races.rooms import Room, note_racer, read_state, room_of

TRY_AGAIN_LATER = 1013  # a WebSocket close code

# The race, and the viewer's own attempt in it.
View = tuple[replies.SharedRaceJson, str | None]


class RaceSocket(MovesSocket):
    """Takes a racer's moves, and pushes the race's latest state. A slow client skips states."""

    room: Room | None = None
    pusher: "asyncio.Task[None] | None" = None
    sent: View | None = None

    async def admit(self, headers: dict[str, str]) -> None:
        await super().admit(headers)
        self.has_news = asyncio.Event()

    def priority(self) -> Priority:
        room = room_of(self.route_id)
        if room is None or self.player.id in room.state.seated:
            return Priority.PLAY
        return room.priority_if_unseated()

    async def snapshot(self) -> list[Frame]:
        race_id = self.room.state.race["id"] if self.room else self.route_id
        known = room_of(race_id)
        shared = known.state if known and known.is_crowd_spectator(self.player.id) else None
        state = shared or await read_state(race_id, [self.player.id])
        if self.room is None or self.room.race_id != state.race["id"]:
            await self._leave_room()
            self.room = Room.enter(state, self.player.id, self.has_news.set)
        if not shared:
            self.room.update(state)
        if self.player.id in state.seated:
            note_racer(self.room.race_id, credential_in(self.scope))
        self.pusher = self.pusher or broadcast.spawn(self._push())
        frames = [self._race_frame(self._view())]
        if attempt_id := self.room.state.attempts.get(self.player.id):
            frames.append(await self.attempt_snapshot(attempt_id))
        return frames

    async def clean_up(self) -> None:
        await super().clean_up()
        if self.pusher:
            self.pusher.cancel()
        await self._leave_room()

    async def _leave_room(self) -> None:
        room, self.room = self.room, None
        if room:
            await room.leave(self.has_news.set)

    def _view(self) -> View:
        assert self.room
        return self.room.race_json(), self.room.state.attempts.get(self.player.id)

    def _race_frame(self, view: View) -> Frame:
        race, attempt_id = self.sent = view
        mine = replies.race_for_viewer(race, self.site, self.player.id, attempt_id, clock.now())
        return replies.race_frame(mine)

    async def _push(self) -> None:
        async with self.lock:
            pass  # The opening snapshot goes first.
        while await self.has_news.wait():
            self.has_news.clear()
            race, attempt_id = view = self._view()
            assert self.room
            is_other_race = race["id"] != self.room.race_id  # two quick matches were paired
            if is_other_race or (attempt_id and not self.attempt_id):
                await self._resend_snapshot()
            elif view != self.sent:
                await self.send_frames([self._race_frame(view)])

    async def _resend_snapshot(self) -> None:
        async with self.lock:
            try:
                await self.send_frames(await self.snapshot())
            except Refusal:
                # The database is down. The client reconnects, and gets a snapshot then.
                await self.close(TRY_AGAIN_LATER)
