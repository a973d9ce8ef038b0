"""Makes the moves of the house bot and ghosts, as they fall due."""

from datetime import datetime, timedelta

from faceup_engine.notation import parse_action
from games.services import play
from races.models import Seat


def next_move_at(seat: Seat) -> datetime | None:
    if seat.script is None or seat.attempt is None or not seat.is_playing:
        return None
    ms, _ = seat.script[seat.attempt.version]
    return seat.attempt.started_at + timedelta(milliseconds=ms)


def play_due_moves(seat: Seat, until: datetime) -> None:
    """Each move bears the time that it was due, so running this late changes no result."""
    while seat.attempt and seat.script and (due := next_move_at(seat)) and due < until:
        action = parse_action(seat.script[seat.attempt.version][1])
        if not play.extend(seat.attempt, [action], due):
            seat.attempt.refresh_from_db()
