import asyncio
from collections.abc import Callable
from typing import Any

from accounts.credentials import credential_in
from accounts.sockets import PlayerSocket
from common.errors import Refusal, invalid
from common.http.priorities import Priority
from common.http.replies import error_frame
from common.http.sockets import Frame
from common.http.threads import run_blocking
from common.messaging import broadcast
from tournaments import rooms
from tournaments.priority import note_reader, priority_of_visitor

NO_LONGER_VISIBLE = 4404


class TournamentSocket(PlayerSocket):
    """Sends the standings as they are whenever it can, so a slow reader only skips states."""

    pusher: "asyncio.Task[None] | None" = None
    stop_watching: Callable[[], None] | None = None

    def priority(self) -> Priority:
        return priority_of_visitor(self.scope, self.route_id)

    async def snapshot(self) -> list[Frame]:
        latest = await run_blocking(rooms.Snapshot, self.route_id, [self.player.id])
        self.sent = latest.frame_for(self.player, self.site)
        note_reader(credential_in(self.scope), self.sent["tournament"])
        if self.pusher is None:
            self.has_news = asyncio.Event()
            self.stop_watching = rooms.watch(self.route_id, self.player.id, self._take)
            self.pusher = broadcast.spawn(self._push())
        return [self.sent]

    async def answer(self, kind: Any, body: dict[str, Any]) -> list[Frame]:
        if kind not in ("ping", "sync"):
            raise invalid("type", "A frame's type is sync or ping. Moves go to the attempt.")
        return await super().answer(kind, body)

    async def clean_up(self) -> None:
        await super().clean_up()
        if self.pusher and self.stop_watching:
            self.pusher.cancel()
            self.stop_watching()

    def _take(self, latest: rooms.Snapshot) -> None:
        self.latest = latest
        self.has_news.set()

    async def _push(self) -> None:
        await asyncio.sleep(rooms.PAUSE_S)
        while await self.has_news.wait():
            self.has_news.clear()
            async with self.lock:
                try:
                    frame = self.latest.frame_for(self.player, self.site)
                except Refusal as refusal:
                    await self.send_frames([error_frame(refusal)])
                    await self.close(NO_LONGER_VISIBLE)
                    return
                if frame == self.sent:
                    continue
                self.sent = frame
                await self.send_frames([frame])
            await asyncio.sleep(rooms.PAUSE_S)
