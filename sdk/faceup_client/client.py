"""The API's routes as methods. Each is sent again after a lost reply, and carried out once."""

from typing import Self

from faceup_client.clubs import ClubCalls
from faceup_client.decoding import decode
from faceup_client.fair_play import FairPlayCalls
from faceup_client.leaderboards import LeaderboardCalls
from faceup_client.puzzles import PuzzleCalls
from faceup_client.races import RaceCalls
from faceup_client.replies import Profile
from faceup_client.seasons import SeasonCalls
from faceup_client.transport import Transport


class Client(RaceCalls, SeasonCalls, LeaderboardCalls, ClubCalls, FairPlayCalls, PuzzleCalls):
    """One player's connection to one site.

    A call retries through lost replies, outages and rate limits for `patience` seconds.
    """

    def __init__(self, url: str, token: str | None = None, *, patience: float = 60) -> None:
        self._api = Transport(url, token, patience)

    @classmethod
    def sign_up(
        cls, url: str, name: str | None = None, *, bot: bool = True, patience: float = 60
    ) -> Self:
        """A client for a new player. Keep its `token`: nothing else signs it in."""
        client = cls(url, patience=patience)
        try:
            player = client._api.post("/players", name=name, bot=bot)
            client._api.token = decode(str, player.get("token"))
        except BaseException:
            client.close()
            raise
        return client

    @property
    def url(self) -> str:
        return self._api.url

    @property
    def token(self) -> str | None:
        return self._api.token

    def close(self) -> None:
        self._api.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def me(self) -> Profile:
        return decode(Profile, self._api.get("/me"))

    def rename(self, name: str) -> Profile:
        return decode(Profile, self._api.send("PATCH", "/me", {"name": name}))
