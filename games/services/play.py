"""The one way by which moves reach an attempt: `make_moves`, and its form for the event loop.

The batches that are waiting in one process share a read and a write. Whatever could keep the
others waiting is left to the batch's own caller: a locked row, a long batch, and the listeners.
"""

import asyncio
import logging
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime
from typing import NamedTuple, TypeVar

from django.db import InterfaceError, OperationalError, connection, transaction

from accounts.models import Player
from common import clock
from common.errors import Code, Refusal, database_unavailable
from common.http.threads import in_thread, release_connection
from faceup_engine.notation import Action, BadNotation, parse_action
from games import limits, replies, selectors
from games.models import Attempt, Status
from games.services import arrivals, drafts
from games.services.move_log import Change, last_moved_at, store
from games.services.write_queue import WriteQueue
from games.signals import attempt_changed

logger = logging.getLogger(__name__)

MAX_BATCH = 1_000
MAX_ACTIONS = 20_000
_LONGEST_SHARED = 50
# Does for a socket's move what a request's own thread does for a request's.
_socket_pool = ThreadPoolExecutor(8, thread_name_prefix="move")

T = TypeVar("T")


class Batch(NamedTuple):
    player: Player
    attempt_id: str
    version: int  # the attempt's, before these actions
    actions: Sequence[str]
    due: Sequence[datetime] = ()  # for a script: the time that each action is to bear
    arrived_at: datetime | None = None  # for a client: the time that they all bear
    address: str = ""  # the client's, for the daily limit


# A repeat is a change with no entries. None means that the batch must be written alone.
_Outcome = Change | Refusal | None


def make_moves(batch: Batch) -> Attempt:
    """Applies the batch whole or not at all, and returns only once it is committed.

    Inside a transaction it is part of that one, and listeners hear of it when that commits.
    """
    # The server paces a script itself, and one house player sits in every race.
    if not batch.due:
        _spend_limits(batch)
    if connection.in_atomic_block:
        # The queue's thread could not see the caller's rows, and would wait for its locks.
        return _finish(batch, *_write_together([batch]))
    return _finish(batch, _queue.do(batch))


async def make_moves_async(batch: Batch, reply_to: Callable[[Attempt], T]) -> T:
    """The reply to an ordinary move waits for no thread and no listener."""
    if not limits.try_spend_moves_locally(batch.player.id, batch.version, len(batch.actions)):
        await in_thread(_spend_limits, batch, threads=_socket_pool)
    outcome = await asyncio.wrap_future(_queue.submit(batch))
    if isinstance(outcome, Refusal):
        raise outcome
    if outcome and outcome.entries and outcome.attempt.status == Status.PLAYING:
        _socket_pool.submit(_announce_and_release, outcome.attempt)
        return reply_to(outcome.attempt)
    # One that is stored already is answered, however long the pool's queue is.
    return await in_thread(
        lambda: reply_to(_finish(batch, outcome)), threads=_socket_pool, may_give_up=not outcome
    )


def commit(change: Change) -> bool:
    """For a change that is no move. False if the attempt has changed since it was read."""
    is_written = bool(store([change], wait_for_locks=True))
    if is_written:
        _announce(change.attempt)
    return is_written


def require_in_play(attempt: Attempt, now: datetime) -> None:
    status = attempt.status_at(now)
    if status is not Status.PLAYING:
        how = "its time ran out" if status is Status.EXPIRED else f"it was {status}"
        raise Refusal(Code.ATTEMPT_OVER, f"This attempt is over: {how}.")


def _spend_limits(batch: Batch) -> None:
    limits.spend_moves(batch.player.id, batch.address, batch.version, len(batch.actions))


def _write_together(batches: list[Batch]) -> list[_Outcome]:
    outcomes: list[_Outcome] = [None] * len(batches)
    shared: dict[str, int] = {}  # one batch for each attempt, by its place
    for place, batch in enumerate(batches):
        if len(batch.actions) <= _LONGEST_SHARED:
            shared.setdefault(batch.attempt_id, place)
    try:
        tried = _write([batches[place] for place in shared.values()], wait_for_locks=False)
    except Exception as error:
        if len(batches) == 1 or isinstance(error, OperationalError | InterfaceError):
            raise
        logger.warning("A shared write failed, so each of its batches goes alone: %r", error)
        return outcomes
    for place, outcome in zip(shared.values(), tried, strict=True):
        outcomes[place] = outcome
    return outcomes


def _finish(batch: Batch, outcome: _Outcome) -> Attempt:
    # Whoever loses a write reads again, and finds their batch either applied or in conflict.
    while outcome is None:
        not_before = last_moved_at(batch.attempt_id)
        (outcome,) = _write([batch], wait_for_locks=True, not_before=not_before)
    if isinstance(outcome, Refusal):
        raise outcome
    if outcome.entries:
        _announce(outcome.attempt, is_scripted=bool(batch.due))
    return outcome.attempt


def _write(
    batches: list[Batch], *, wait_for_locks: bool, not_before: datetime | None = None
) -> list[_Outcome]:
    """One read, the engine, and one write. No lock is held until the write."""
    attempts = selectors.own_attempts({batch.attempt_id: batch.player for batch in batches})
    judged: list[Change | Refusal] = []
    for batch in batches:
        try:
            judged.append(_judge(batch, attempts.get(batch.attempt_id), not_before))
        except Refusal as refusal:
            judged.append(refusal)
    changes = [each for each in judged if isinstance(each, Change) and each.entries]
    lost = {each.attempt.id for each in changes} - store(changes, wait_for_locks=wait_for_locks)
    return [
        None if batch.attempt_id in lost else each
        for batch, each in zip(batches, judged, strict=True)
    ]


def _judge(batch: Batch, attempt: Attempt | None, not_before: datetime | None) -> Change:
    """The rules that bind every batch, whoever sends it."""
    actions, now = _parse(batch.actions), clock.now()
    if attempt is None:
        raise selectors.no_such_attempt()
    done = _count_applied(attempt, batch.version, actions, now)
    if done == len(actions):
        return Change(attempt, {})
    arrived_at = batch.arrived_at or now
    if now - arrived_at > arrivals.LONGEST_WAIT:
        raise database_unavailable()
    # A batch that is sent ahead of the moves that lead to it gains no time by that.
    earliest = not_before or attempt.started_at
    times = [max(at, earliest) for at in batch.due or [arrived_at] * len(actions)]
    require_in_play(attempt, times[-1])
    if batch.version + len(actions) > MAX_ACTIONS:
        raise Refusal(Code.TOO_LARGE, f"An attempt holds at most {MAX_ACTIONS:,} actions.")
    return drafts.change_after(attempt, actions[done:], times[done:], first_index=done)


def _parse(texts: Sequence[str]) -> list[Action]:
    if len(texts) > MAX_BATCH:
        message = f"A batch holds at most {MAX_BATCH:,} actions, and this has {len(texts):,}."
        raise Refusal(Code.TOO_LARGE, message)
    actions = []
    for index, text in enumerate(texts):
        try:
            actions.append(parse_action(text))
        except BadNotation as error:
            raise Refusal(Code.BAD_NOTATION, str(error), index=index) from None
    return actions


def _count_applied(attempt: Attempt, version: int, actions: list[Action], now: datetime) -> int:
    """How much of the batch's start is in the log already, as after a lost reply."""
    if version == attempt.version:
        return 0
    if version < attempt.version:
        count = min(len(actions), attempt.version - version)
        logged = selectors.logged_between(attempt, version + 1, version + count)
        if [entry.action for entry in logged] == [str(action) for action in actions[:count]]:
            return count
    message = f"The attempt is at version {attempt.version}, but these moves are for {version}."
    raise replies.version_conflict(attempt, message, now)


def _announce(attempt: Attempt, *, is_scripted: bool = False) -> None:
    # The change is safe by then, so nothing that listens may turn it into an error.
    def send() -> None:
        attempt_changed.send_robust(Attempt, attempt=attempt, is_scripted=is_scripted)

    if connection.in_atomic_block:
        transaction.on_commit(send)
    else:
        send()  # on_commit would first take a connection, which most listeners do not need


def _announce_and_release(attempt: Attempt) -> None:
    _announce(attempt)
    release_connection()


_queue = WriteQueue(_write_together)
