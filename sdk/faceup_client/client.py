"""The API's routes as methods. Each is sent again after a lost reply, and carried out once."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from typing import Literal, Self, TypeVar
from urllib.parse import quote, urlsplit

from faceup_client.decoding import decode
from faceup_client.errors import NotFound, Unavailable
from faceup_client.playing import Bot, as_texts, play_out
from faceup_client.race_socket import RaceSocket
from faceup_client.replies import (
    Attempt,
    AttemptSummary,
    Daily,
    Hint,
    Profile,
    Race,
    Replay,
    Review,
    Standing,
)
from faceup_client.retrying import Retries
from faceup_client.transport import Transport

T = TypeVar("T")
By = Literal["time", "moves"]
League = Literal["humans", "bots"]

_OVER = ("finished", "cancelled")
_RACE_CODE = re.compile(r"(?:[\s-]*[A-Za-z0-9]){6}\s*")


class Client:
    """One player's connection to one site.

    A call outlasts lost replies, outages and rate limits for `patience` seconds, and then raises.
    """

    def __init__(self, url: str, token: str | None = None, *, patience: float = 60) -> None:
        self._api = Transport(url, token, patience)

    @classmethod
    def sign_up(
        cls, url: str, name: str | None = None, *, bot: bool = True, patience: float = 60
    ) -> Self:
        """A client for a new player. Keep its `token`: it is the only way back in."""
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

    def daily(self, game: str, date: str = "today") -> Daily:
        """Shows no cards, and starts no clock."""
        return decode(Daily, self._api.get(_path("dailies", game, date)))

    def start_daily(self, game: str, date: str = "today") -> Attempt:
        """Starts the clock, or resumes the attempt in play. A final daily is practice."""
        return decode(Attempt, self._api.post("/attempts", game=game, daily=str(date)))

    def start_practice(
        self,
        game: str,
        *,
        seed: str | int | None = None,
        layout: str | None = None,
        difficulty: int | None = None,
    ) -> Attempt:
        """With no option, a random deal that can be won."""
        reply = self._api.post(
            "/attempts", game=game, seed=seed, layout=layout, difficulty=difficulty
        )
        return decode(Attempt, reply)

    def attempt(self, id: str) -> Attempt:
        return decode(Attempt, self._api.get(_path("attempts", id)))

    def attempts(self) -> Iterator[AttemptSummary]:
        """The player's own, newest first."""
        attempts = (decode(AttemptSummary, row) for row in self._api.rows("/attempts"))
        return _once_each(attempts, lambda attempt: attempt.id)

    def move(self, attempt: Attempt, moves: str | Iterable[str]) -> Attempt:
        """Applies all of the moves or none, to the position that `attempt` shows."""
        path = _path("attempts", attempt.id, "moves")
        reply = self._api.post(path, version=attempt.version, moves=list(as_texts(moves)))
        return decode(Attempt, reply)

    def resign(self, attempt: AttemptSummary) -> Attempt:
        return decode(Attempt, self._api.post(_path("attempts", attempt.id, "resign")))

    def play(self, attempt: Attempt, bot: Bot) -> Attempt:
        """Asks the bot for moves until the attempt is over."""
        return play_out(self, self.move, attempt, bot)

    def hint(self, attempt: AttemptSummary) -> Hint:
        """Waits for the solver, and marks the attempt assisted."""
        return decode(Hint, self._api.post(_path("attempts", attempt.id, "hint")))

    def review(self, attempt: AttemptSummary) -> Review:
        """Waits for the solver to say where the game was lost."""
        return decode(Review, self._api.get(_path("attempts", attempt.id, "review")))

    def replay(self, id: str) -> Replay:
        return decode(Replay, self._api.get(_path("replays", id)))

    def leaderboard(
        self, game: str, period: str = "today", *, by: By = "time", league: League = "bots"
    ) -> Iterator[Standing]:
        """From the top, a page at a time."""
        rows = self._api.rows(_path("leaderboards", game, period), by=by, league=league)
        return _once_each((decode(Standing, row) for row in rows), lambda row: row.player.id)

    def standing(
        self, game: str, period: str = "today", *, by: By = "time", league: League = "bots"
    ) -> Standing | None:
        """The player's own row."""
        page = self._api.get(_path("leaderboards", game, period), by=by, league=league, limit=1)
        return decode(Standing, page["me"]) if page.get("me") else None

    def wait_for_standing(self, attempt: AttemptSummary, *, by: By = "time") -> Standing | None:
        """The player's row once this win is counted. None if it cannot count there."""
        if attempt.status != "won" or not attempt.date or not attempt.league:
            return None
        if by == "time" and not attempt.first:
            return None
        league: League = "humans" if attempt.league == "humans" else "bots"
        retries = Retries(self._api.patience_s)
        while True:
            row = self.standing(attempt.game, attempt.date, by=by, league=league)
            if row and row.moves is not None and row.moves <= attempt.moves:
                return row
            retries.wait_or_raise(Unavailable("The win is saved, but is not ranked yet."))

    def create_race(
        self,
        game: str,
        *,
        seats: int | None = None,
        time_limit_s: int | None = None,
        opponent: str | None = None,
    ) -> Race:
        """`opponent` is house-easy, house-medium, house-hard or ghost. Without one, invite."""
        terms = {"game": game, "seats": seats, "time_limit_s": time_limit_s, "opponent": opponent}
        return decode(Race, self._api.post("/races", **terms))

    def quick_match(self, game: str) -> Race:
        """Joins the queue. Call `play_race` next: a player who falls silent loses their place."""
        return decode(Race, self._api.post("/races/quick", game=game))

    def race(self, reference: str) -> Race:
        """By its id, its link or its six-character code."""
        if _RACE_CODE.fullmatch(reference):
            return decode(Race, self._api.get(_path("race-codes", reference.strip())))
        id = urlsplit(reference.strip()).path.rstrip("/").rpartition("/")[2]
        return decode(Race, self._api.get(_path("races", id)))

    def join_race(self, race: Race) -> Race:
        return self._in_lobby(race, "join")

    def leave_race(self, race: Race) -> Race:
        """Free before the start. After it, leaving is resigning."""
        return self._in_lobby(race, "leave")

    def rematch(self, race: Race) -> Race:
        return self._in_lobby(race, "rematch")

    def watch_race(self, race: Race) -> Iterator[Race]:
        """The race now and after each change, until it is over."""
        with closing(RaceSocket(self._api, race.id)) as socket:
            while True:
                socket.listen()
                for state in socket.changes():
                    yield state
                    if state.status in _OVER:
                        return

    def play_race(
        self, race: Race, bot: Bot, *, on_change: Callable[[Race], object] | None = None
    ) -> Race:
        """Takes a seat, gets ready, plays, and returns the race when it is over for everyone."""
        race = self.race(race.id)
        if race.status in _OVER:
            return race
        self._in_lobby(self.join_race(race), "ready")

        def catch_up() -> None:
            nonlocal race
            for state in socket.changes():
                race = state
                if on_change:
                    on_change(state)

        def send(attempt: Attempt, moves: list[str]) -> Attempt:
            moved = socket.move(attempt, moves)
            catch_up()
            return moved

        with closing(RaceSocket(self._api, race.id)) as socket:
            has_played = False
            while race.status not in _OVER:
                if socket.attempt and not has_played:
                    play_out(self, send, socket.attempt, bot)
                    has_played = True
                else:
                    socket.listen()
                catch_up()
        return race

    def _in_lobby(self, race: Race, action: str) -> Race:
        return decode(Race, self._api.post(_path("races", race.id, action)))


def _path(*parts: str) -> str:
    if not all(str(part).strip(".") for part in parts):
        raise NotFound(f"Nothing in {parts[0]} has an empty name.")
    return "".join(f"/{quote(str(part), safe='', errors='replace')}" for part in parts)


def _once_each(rows: Iterator[T], key: Callable[[T], str]) -> Iterator[T]:
    """A new row pushes the last of one page onto the next."""
    seen = set()
    for row in rows:
        if key(row) not in seen:
            seen.add(key(row))
            yield row
