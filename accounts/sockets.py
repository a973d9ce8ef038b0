from accounts import limits, sign_in_watch
from accounts.authentication import socket_caller
from accounts.models import Player
from accounts.sign_ins import SignIn
from common.errors import Code, Refusal
from common.http.origins import site_for_links
from common.http.replies import error_frame
from common.http.sockets import JsonSocket
from common.http.threads import run_blocking
from common.messaging import broadcast

SIGN_IN_ENDED = 4401


class PlayerSocket(JsonSocket):
    """A socket that only a known player can open, and that lasts no longer than their sign-in."""

    is_signed_out = False

    async def admit(self, headers: dict[str, str]) -> None:
        self.player, self.sign_in = await run_blocking(admitted, headers)
        self.route_id: str = self.scope["url_route"]["kwargs"]["id"]
        scheme = "https" if self.scope.get("scheme") == "wss" else "http"
        reached_at, _ = self.scope.get("server") or ("", None)
        self.site = site_for_links(scheme, headers.get("host", ""), reached_at)
        sign_in_watch.watch(self.sign_in, self._on_signed_out)

    async def receive(self, raw: bytes) -> None:
        if not self.is_signed_out:
            await super().receive(raw)

    async def clean_up(self) -> None:
        sign_in_watch.unwatch(self._on_signed_out)

    def _on_signed_out(self) -> None:
        self.is_signed_out = True
        self.closing_task = broadcast.spawn(self._close_signed_out())

    async def _close_signed_out(self) -> None:
        refusal = Refusal(Code.NOT_AUTHENTICATED, self.sign_in.why_it_ended)
        async with self.lock:
            await self.send_frames([error_frame(refusal)])
            await self.close(SIGN_IN_ENDED)


def admitted(headers: dict[str, str]) -> tuple[Player, SignIn]:
    player, sign_in = socket_caller(headers)
    limits.SOCKETS.spend(player.id)
    return player, sign_in
