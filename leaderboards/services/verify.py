"""Nothing is ranked on the word of an attempt's own totals: its log is replayed first."""

import logging
from collections.abc import Sequence
from datetime import datetime

from django.db.models import QuerySet

from common import clock
from games import calendar
from games.engine.notation import BadNotation, Rewind, parse_action
from games.engine.replay import replay
from games.engine.rules import IllegalMove
from games.models import Attempt, League, Status
from leaderboards.models import Win

logger = logging.getLogger(__name__)


def claimed_wins() -> QuerySet[Attempt]:
    wins = Attempt.objects.filter(status=Status.WON, ranked=True, voided=False)
    return wins.select_related("deal", "player")


def verified_win(attempt: Attempt) -> Win | None:
    log = list(attempt.log.order_by("version").values_list("action", "at"))
    try:
        return _win_from(attempt, log)
    except (BadNotation, IllegalMove) as error:
        logger.error("Attempt %s is not ranked, as its log does not hold: %s", attempt.id, error)
        return None


def _win_from(attempt: Attempt, log: Sequence[tuple[str, datetime]]) -> Win:
    actions = [parse_action(text) for text, _ in log]
    outcome = replay(attempt.deal.rules, attempt.deal.start, actions)
    if not outcome.board.is_won:
        raise IllegalMove("it ends before the win")
    won_at = log[-1][1]
    if attempt.date is None or won_at >= calendar.final_at(attempt.date):
        raise IllegalMove("it ends after the day was final")
    elapsed_ms = clock.ms_between(attempt.started_at, won_at)
    return Win(
        attempt_id=attempt.id,
        player_id=attempt.player_id,
        game=attempt.deal.game,
        date=attempt.date,
        league=League.of_win(attempt.player, elapsed_ms),
        first=attempt.first,
        moves=len(outcome.line),
        undos=sum(isinstance(action, Rewind) for action in actions),
        elapsed_ms=elapsed_ms,
        won_at=won_at,
    )
