"""The one way by which moves reach an attempt: `make_moves`, and its form for the event loop.

The batches that are waiting on one process share a read and a write. Whatever could keep the
others waiting is left to the batch's own caller: a locked row, a long batch, and the listeners.
"""

import asyncio
import logging
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext, suppress
from datetime import datetime
from queue import Empty, SimpleQueue
from typing import NamedTuple, TypeVar

from django.db import InterfaceError, OperationalError, connection, transaction

from accounts.models import Player
from common import clock
from common.errors import Code, Refusal
from faceup_engine.notation import Action, BadNotation, parse_action
from games import limits, replies, selectors
from games.models import Attempt, Status
from games.services import drafts
from games.services.move_log import Change, store
from games.services.write_queue import WriteQueue
from games.signals import attempt_changed
from protocol.threads import in_thread, release_connection

logger = logging.getLogger(__name__)

MAX_BATCH = 1_000
MAX_ACTIONS = 20_000
_LONGEST_SHARED = 50
# An ending gives its listeners real work. A crowd of them would crowd out the moves in play.
_ENDINGS_AT_ONCE = 4
_endings_heard = threading.Semaphore(_ENDINGS_AT_ONCE)
_finishers = ThreadPoolExecutor(_ENDINGS_AT_ONCE, thread_name_prefix="ending")
# For a socket's batch that may have to wait, for a row's lock or for Redis.
_helpers = ThreadPoolExecutor(16, thread_name_prefix="move")
_heralds = ThreadPoolExecutor(2, thread_name_prefix="news")
_unannounced = SimpleQueue[Attempt]()

T = TypeVar("T")


class Batch(NamedTuple):
    player: Player
    attempt_id: str
    version: int  # the attempt's, before these actions
    actions: Sequence[str]
    due: Sequence[datetime] = ()  # for a script: the time that each action is to bear


# What came of a try. A repeat is a change with no entries, and None is to be tried again, alone.
_Outcome = Change | Refusal | None


def make_moves(batch: Batch) -> Attempt:
    """Applies the batch whole or not at all, and returns only once it is committed.

    Inside a transaction it is part of that one, and listeners hear of it when that commits.
    """
    # The server paces a script itself, and one house player sits in every race.
    if not batch.due:
        limits.MOVES.spend(batch.player.id, limits.cost_of_moves(len(batch.actions)))
    if connection.in_atomic_block:
        # The queue's thread could not see the caller's rows, and would wait for its locks.
        return _finish(batch, *_first_try([batch]))
    return _finish(batch, _queue.do(batch))


async def make_moves_on_the_loop(batch: Batch, reply_to: Callable[[Attempt], T]) -> T:
    """An ordinary move takes no thread of its own, and its reply waits for no listener."""
    cost = limits.cost_of_moves(len(batch.actions))
    if not limits.MOVES.spend_at_once(batch.player.id, cost):
        await _with_help(lambda: limits.MOVES.spend(batch.player.id, cost))
    outcome = await asyncio.wrap_future(_queue.submit(batch))
    if isinstance(outcome, Change) and _is_ordinary(outcome):
        _announce_soon(outcome.attempt)
        return reply_to(outcome.attempt)

    def finish() -> T:
        return reply_to(_finish(batch, outcome))

    if outcome is None:
        return await _with_help(finish)
    if isinstance(outcome, Refusal):
        raise outcome
    # It is stored, and so is answered however long the line is.
    return await in_thread(finish, threads=_finishers, may_give_up=False)


def _is_ordinary(change: Change) -> bool:
    """A reply about a pasted layout may have to look for a live deal that it is a copy of."""
    attempt = change.attempt
    return bool(change.entries) and attempt.status == Status.PLAYING and bool(attempt.deal.seed)


async def _with_help(work: Callable[[], T]) -> T:
    def help_out() -> T:
        try:
            return work()
        finally:
            connection.close()  # these threads are many, and seldom need one

    return await in_thread(help_out, threads=_helpers)


def _announce_soon(attempt: Attempt) -> None:
    """With the others of the same write, for which one thread then wakes once."""
    _unannounced.put(attempt)
    if _unannounced.qsize() == 1:
        asyncio.get_running_loop().call_soon(_heralds.submit, _announce_waiting)


def _announce_waiting() -> None:
    try:
        with suppress(Empty):
            while True:
                _announce(_unannounced.get_nowait())
    finally:
        release_connection()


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


def _first_try(batches: list[Batch]) -> list[_Outcome]:
    outcomes: list[_Outcome] = [None] * len(batches)
    shared: dict[str, int] = {}  # one batch for each attempt, by its place
    for place, batch in enumerate(batches):
        if len(batch.actions) <= _LONGEST_SHARED:
            shared.setdefault(batch.attempt_id, place)
    try:
        tried = _try([batches[place] for place in shared.values()], wait_for_locks=False)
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
        (outcome,) = _try([batch], wait_for_locks=True)
    if isinstance(outcome, Refusal):
        raise outcome
    if outcome.entries:
        _announce(outcome.attempt, is_scripted=bool(batch.due))
    return outcome.attempt


def _try(batches: list[Batch], *, wait_for_locks: bool) -> list[_Outcome]:
    """One read, the engine, and one write. No lock is held until the write."""
    attempts = selectors.own_attempts({batch.attempt_id: batch.player for batch in batches})
    now = clock.now()
    judged: list[Change | Refusal] = []
    for batch in batches:
        try:
            judged.append(_judge(batch, attempts.get(batch.attempt_id), now))
        except Refusal as refusal:
            judged.append(refusal)
    changes = [each for each in judged if isinstance(each, Change) and each.entries]
    lost = {each.attempt.id for each in changes} - store(changes, wait_for_locks=wait_for_locks)
    return [
        None if batch.attempt_id in lost else each
        for batch, each in zip(batches, judged, strict=True)
    ]


def _judge(batch: Batch, attempt: Attempt | None, now: datetime) -> Change:
    """The rules that bind every batch, whoever sends it."""
    actions = _parse(batch.actions)
    if attempt is None:
        raise selectors.no_such_attempt()
    done = _count_applied(attempt, batch.version, actions, now)
    if done == len(actions):
        return Change(attempt, {})
    times = batch.due or [now] * len(actions)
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
    # A script may end while its rival's ending is being heard, and so must not wait for a turn.
    takes_turn = attempt.status != Status.PLAYING and not is_scripted

    def send() -> None:
        with _endings_heard if takes_turn else nullcontext():
            # The change is safe by now, so nothing that listens may turn it into an error.
            attempt_changed.send_robust(Attempt, attempt=attempt, is_scripted=is_scripted)

    if connection.in_atomic_block:
        transaction.on_commit(send)
        return
    if takes_turn:
        release_connection()  # those ahead of it may need one
    send()


_queue = WriteQueue(_first_try)
