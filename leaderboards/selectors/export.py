"""Everything that is kept about a player, as one JSON document."""

import json
from collections.abc import Iterator
from datetime import datetime
from typing import Any

from accounts.models import Player
from common import clock
from games.models import Attempt
from games.replies import attempt_summary
from games.selectors import attempts_of
from leaderboards.selectors.records import profile_json

_BATCH = 50


def export_chunks(player: Player, now: datetime) -> Iterator[str]:
    yield from _unclosed_record(player, now)
    yield ',\n"bots": ['
    for number, bot in enumerate(player.bots.order_by("created_at")):
        yield ",\n" if number else "\n"
        yield from _unclosed_record(bot, now)
        yield "}"
    yield "]}\n"


def _unclosed_record(player: Player, now: datetime) -> Iterator[str]:
    """A batch of attempts a chunk, as a long history need not fit in memory."""
    profile = {
        **profile_json(player, now),
        "created_at": clock.iso(player.created_at),
        "tokens": [token.to_json() for token in player.tokens.all()],
        "bots": [bot.to_json() for bot in player.bots.all()],
        "former_names": [each.name for each in player.former_names.all()],
    }
    yield f'{{"player": {json.dumps(profile)},\n"attempts": ['
    ids, separator = list(attempts_of(player).values_list("pk", flat=True)), "\n"
    for start in range(0, len(ids), _BATCH):
        chunk = ""
        for attempt in attempts_of(player).filter(pk__in=ids[start : start + _BATCH]):
            chunk += separator + json.dumps(_attempt_record(attempt, now))
            separator = ",\n"
        yield chunk
    yield "\n]"


def _attempt_record(attempt: Attempt, now: datetime) -> dict[str, Any]:
    log = attempt.log.order_by("version").values_list("action", "at")
    return {
        **attempt_summary(attempt, now),
        "deal": attempt.deal.board,
        "actions": [{"action": action, "at": clock.iso(at)} for action, at in log],
    }
