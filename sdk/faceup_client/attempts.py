"""Starting games, playing them, and looking back at them."""

from collections.abc import Iterable, Iterator

from faceup_client.calls import Calls, path_of, unique
from faceup_client.decoding import decode
from faceup_client.playing import Bot, as_texts, play_out
from faceup_client.replies import (
    Advice,
    Analysis,
    Attempt,
    AttemptSummary,
    Daily,
    Hint,
    Replay,
    Review,
)


class AttemptCalls(Calls):
    def featured_game(self) -> str:
        """The game whose daily leads the site today."""
        return decode(str, self._api.get("/games").get("featured"))

    def daily(self, game: str, date: str = "today") -> Daily:
        """Shows no cards, and starts no clock."""
        return decode(Daily, self._api.get(path_of("dailies", game, date)))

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
        return decode(Attempt, self._api.get(path_of("attempts", id)))

    def attempts(self) -> Iterator[AttemptSummary]:
        """The player's own, newest first."""
        attempts = (decode(AttemptSummary, row) for row in self._api.rows("/attempts"))
        return unique(attempts, lambda attempt: attempt.id)

    def move(self, attempt: Attempt, moves: str | Iterable[str]) -> Attempt:
        """Applies all of the moves or none, to the position that `attempt` shows."""
        path = path_of("attempts", attempt.id, "moves")
        reply = self._api.post(path, version=attempt.version, moves=list(as_texts(moves)))
        return decode(Attempt, reply)

    def resign(self, attempt: AttemptSummary) -> Attempt:
        return decode(Attempt, self._api.post(path_of("attempts", attempt.id, "resign")))

    def pause(self, attempt: AttemptSummary) -> Attempt:
        """Stops a practice game's clock until `resume`. A move makes the pause count as play."""
        return decode(Attempt, self._api.post(path_of("attempts", attempt.id, "pause")))

    def resume(self, attempt: AttemptSummary) -> Attempt:
        return decode(Attempt, self._api.post(path_of("attempts", attempt.id, "resume")))

    def play(self, attempt: Attempt, bot: Bot) -> Attempt:
        """Asks the bot for moves until the attempt is over."""
        return play_out(self, self.move, attempt, bot)

    def hint(self, attempt: AttemptSummary) -> Hint:
        """Waits for the solver, and marks the attempt assisted."""
        return decode(Hint, self._api.post(path_of("attempts", attempt.id, "hint")))

    def coach(self, attempt: AttemptSummary) -> Advice:
        """Like `hint`, but it names no move, and may say why the game is lost."""
        return decode(Advice, self._api.post(path_of("attempts", attempt.id, "coach")))

    def review(self, attempt: AttemptSummary) -> Review:
        """Waits for the solver to say where the game was lost."""
        return decode(Review, self._api.get(path_of("attempts", attempt.id, "review")))

    def analyse(self, game: str, position: str) -> Analysis:
        """Waits for a verdict on every legal move. The position is board text or JSON."""
        return decode(Analysis, self._api.post("/analysis", game=game, position=position))

    def replay(self, id: str) -> Replay:
        return decode(Replay, self._api.get(path_of("replays", id)))
