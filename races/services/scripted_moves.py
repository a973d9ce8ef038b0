"""Makes the moves of the house bot and ghosts, as they fall due."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from itertools import takewhile

from common.errors import Code, Refusal
from games.services import play
from races.models import Seat


def next_move_at(seat: Seat) -> datetime | None:
    return next((due for due, _ in _next_moves(seat, 1)), None)


def play_due_moves(seat: Seat, until: datetime) -> None:
    """Each move has the time that it was due, so running this late changes no result."""
    while moves := [*takewhile(lambda move: move[0] < until, _next_moves(seat, play.MAX_BATCH))]:
        assert seat.player
        assert seat.attempt
        due, actions = zip(*moves, strict=True)
        batch = play.Batch(seat.player, seat.attempt.id, seat.attempt.version, actions, due)
        try:
            seat.attempt = play.make_moves(batch)
        except Refusal as refusal:
            if refusal.code is not Code.ATTEMPT_OVER:
                raise
            # Another reader has closed the race meanwhile.
            seat.attempt.refresh_from_db()
            return


def _next_moves(seat: Seat, most: int) -> Iterator[tuple[datetime, str]]:
    if seat.script and seat.attempt and seat.is_playing:
        start, made = seat.attempt.started_at, seat.attempt.version
        for ms, action in seat.script[made : made + most]:
            yield start + timedelta(milliseconds=ms), action
