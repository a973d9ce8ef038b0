"""Everything that is kept about a player, as one JSON document."""

import json
from collections.abc import Iterator
from datetime import datetime
from typing import Any

from accounts.models import Player
from common import clock
from games.models import Attempt
from games.selectors import attempt_summary, attempts_of
from leaderboards.selectors.records import profile_json


def export_chunks(player: Player, now: datetime) -> Iterator[str]:
    """One attempt a chunk, as a long history need not fit in memory."""
    profile = {**profile_json(player, now), "created_at": clock.iso(player.created_at)}
    yield f'{{"player": {json.dumps(profile)},\n"attempts": ['
    for index, attempt in enumerate(attempts_of(player).iterator()):
        yield ("," if index else "") + "\n" + json.dumps(_attempt_record(attempt, now))
    yield "\n]}\n"


def _attempt_record(attempt: Attempt, now: datetime) -> dict[str, Any]:
    log = attempt.log.order_by("version").values_list("action", "at")
    return {
        **attempt_summary(attempt, now),
        "deal": attempt.deal.board,
        "actions": [{"action": action, "at": clock.iso(at)} for action, at in log],
    }
