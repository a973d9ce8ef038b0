"""The one path by which a move reaches an attempt."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from typing import Any

from django.db import transaction

from accounts.models import Player
from common import clock
from common.errors import Code, Refusal
from faceup_engine.board import Board
from faceup_engine.notation import Action, BadNotation, Move, Rewind, parse_action, parse_move
from faceup_engine.replay import AFTER_THE_WIN, NOTHING_TO_UNDO
from faceup_engine.rules import IllegalMove, Step, play, take_back
from games import replies, selectors
from games.models import Attempt, LogEntry, Status
from games.services.move_log import Change, NewEntry, store
from games.signals import attempt_changed

MAX_BATCH = 1_000
MAX_ACTIONS = 20_000


def act(player: Player, attempt_id: str, version: int, texts: Sequence[str]) -> Attempt:
    """Applies a batch whole or not at all, and returns only once it is committed."""
    actions = _parse(texts)
    # No lock is held while the engine works. Whoever loses the write reads again,
    # and finds their batch either applied or in conflict.
    while True:
        attempt, now = selectors.own_attempt(player, attempt_id), clock.now()
        done = _count_applied(attempt, version, actions, now)
        if done == len(actions):
            return attempt
        require_in_play(attempt, now)
        if extend(attempt, actions[done:], now, first_index=done):
            return attempt


def act_together(batches: Sequence[tuple[Attempt, Sequence[str]]]) -> list[Attempt]:
    """Applies batches to attempts as they were last seen, in one write. Returns those that moved.

    What was seen may be out of date, so nothing is refused here: the rest are left for `act`.
    So is a win, whose listeners would keep the others waiting.
    """
    now, changes = clock.now(), {}
    for attempt, texts in batches:
        with suppress(Refusal):
            require_in_play(attempt, now)
            change = _drafted(attempt, _parse(texts), now)
            if "status" not in change.totals:
                changes[attempt.id] = change
    return commit(*changes.values()) if changes else []


def extend(
    attempt: Attempt, actions: Sequence[Action], now: datetime, first_index: int = 0
) -> bool:
    """False, with nothing written, if the attempt has changed since it was read."""
    return bool(commit(_drafted(attempt, actions, now, first_index)))


def commit(*changes: Change) -> list[Attempt]:
    """Returns the attempts that were written, as they now stand."""
    changed = []
    for attempt, totals, _ in store(changes):
        for field, value in totals.items():
            setattr(attempt, field, value)
        changed.append(attempt)

    def announce() -> None:
        # The moves are safe by now, so nothing that listens may turn them into an error.
        for attempt in changed:
            attempt_changed.send_robust(Attempt, attempt=attempt)

    transaction.on_commit(announce)
    return changed


def require_in_play(attempt: Attempt, now: datetime) -> None:
    status = attempt.status_at(now)
    if status is not Status.PLAYING:
        how = "its time ran out" if status is Status.EXPIRED else f"it was {status}"
        raise Refusal(Code.ATTEMPT_OVER, f"This attempt is over: {how}.")


def conflict(attempt: Attempt, message: str, now: datetime) -> Refusal:
    return replies.version_conflict(attempt, message, now)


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


def _drafted(
    attempt: Attempt, actions: Sequence[Action], now: datetime, first_index: int = 0
) -> Change:
    if attempt.version + len(actions) > MAX_ACTIONS:
        raise Refusal(Code.TOO_LARGE, f"An attempt holds at most {MAX_ACTIONS:,} actions.")
    draft = _Draft(attempt, now, undos_to_come=actions.count(Rewind.UNDO))
    for index, action in enumerate(actions, first_index):
        try:
            draft.apply(action)
        except IllegalMove as error:
            raise Refusal(Code.ILLEGAL_MOVE, str(error), index=index, move=str(action)) from None
    return Change(attempt, draft.totals(), draft.entries)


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
    raise conflict(attempt, message, now)


class _Draft:
    """An attempt as it would stand after some more actions."""

    def __init__(self, attempt: Attempt, now: datetime, undos_to_come: int) -> None:
        self.attempt = attempt
        self.now = now
        self.undos_to_come = undos_to_come
        self.board = Board.from_json(attempt.board)
        self.head, self.moves, self.undos = attempt.head, attempt.moves, attempt.undos
        self.entries: list[NewEntry] = []
        self.known: dict[int, NewEntry | LogEntry] = {}

    def apply(self, action: Action) -> None:
        if self.board.is_won:
            raise IllegalMove(AFTER_THE_WIN)
        version = self.attempt.version + len(self.entries) + 1
        previous, origin = self.head, None
        if isinstance(action, Move):
            self.board, (_, origin) = play(self.attempt.deal.rules, self.board, action)
            self.head, self.moves = version, self.moves + 1
        elif action is Rewind.UNDO:
            self._undo()
        else:
            self.board, self.head, self.moves = self.attempt.deal.start, 0, 0
        self.undos += isinstance(action, Rewind)
        self.entries.append(NewEntry(version, str(action), self.now, origin, previous))
        self.known[version] = self.entries[-1]

    def totals(self) -> dict[str, Any]:
        totals: dict[str, Any] = {
            "board": self.board.to_json(),
            "version": self.attempt.version + len(self.entries),
            "head": self.head,
            "moves": self.moves,
            "undos": self.undos,
        }
        if self.board.is_won:
            totals.update(status=Status.WON, ended_at=self.now, awaits_tally=self.attempt.ranked)
        return totals

    def _undo(self) -> None:
        if not self.head:
            raise IllegalMove(NOTHING_TO_UNDO)
        if self.head not in self.known:
            first = self.head - self.undos_to_come + 1
            logged = selectors.logged_between(self.attempt, first, self.head)
            self.known.update((entry.version, entry) for entry in logged)
        last = self.known[self.head]
        assert last.origin is not None
        self.board = take_back(self.board, Step(parse_move(last.action), last.origin))
        self.head, self.moves = last.previous, self.moves - 1
