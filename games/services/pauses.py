"""Stops and restarts a practice game's clock. A move cancels an open pause, in `drafts`."""

from datetime import timedelta

from accounts.models import Player
from common import clock
from common.errors import Code, Refusal
from games import limits, replies, selectors
from games.models import Attempt, Mode
from games.services import play
from games.services.move_log import Change

# They are kept in the attempt's row, which every move reads and writes.
MAX_PAUSES = 200


def pause(player: Player, attempt_id: str, version: int | None = None) -> Attempt:
    """With `version`, the request is ignored if a move has been made since."""
    limits.MOVES.spend(player.id)
    while True:
        attempt, now = _practice_in_play(player, attempt_id), clock.now()
        if version not in (None, attempt.version):
            message = (
                f"The attempt is at version {attempt.version}, but this pause is for {version}."
            )
            raise replies.version_conflict(attempt, message, now)
        if attempt.has_open_pause:
            return attempt
        earlier = attempt.pauses or []
        if len(earlier) >= MAX_PAUSES:
            raise Refusal(Code.LIMIT_REACHED, f"A game can be paused at most {MAX_PAUSES} times.")
        begun = [clock.ms_between(attempt.started_at, now), None]
        if play.store_change(Change(attempt, {"pauses": [*earlier, begun]})):
            return attempt


def resume(player: Player, attempt_id: str, paused_ms: int | None = None) -> Attempt:
    """`paused_ms` is the caller's own total, which is believed only if it is the smaller."""
    limits.MOVES.spend(player.id)
    while True:
        attempt, end = _practice_in_play(player, attempt_id), clock.now()
        if not attempt.has_open_pause:
            return attempt
        if paused_ms is not None:
            end -= timedelta(milliseconds=max(0, attempt.paused_ms(end) - paused_ms))
        if play.store_change(Change(attempt, {"pauses": attempt.pauses_ended_at(end)})):
            return attempt


def _practice_in_play(player: Player, attempt_id: str) -> Attempt:
    attempt = selectors.own_attempt(player, attempt_id)
    if attempt.mode != Mode.PRACTICE:
        message = f"Only a practice game can be paused. The clock of a {attempt.mode} never stops."
        raise Refusal(Code.FORBIDDEN, message)
    play.require_in_play(attempt, clock.now())
    return attempt
