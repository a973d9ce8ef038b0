"""What is already known of positions. Nothing here searches: it says which search is missing."""

import hashlib
from collections.abc import Iterable
from datetime import datetime
from functools import lru_cache
from typing import NamedTuple

from django.db.models import Exists, OuterRef, QuerySet

from accounts.models import Player
from analysis.models import Finding, Loss, Plan
from faceup_engine.board import Board
from faceup_engine.game import Game
from faceup_engine.notation import parse_action, parse_line
from faceup_engine.rules import legal_moves, play
from faceup_solver.analysis import Analysis, analysis_of
from faceup_solver.findings import Found, Search
from faceup_solver.history import History
from faceup_solver.verdict import Verdict
from games.models import Attempt, Deal, Mode, Status
from games.offer import offered
from games.selectors import actions_up_to

# Mistakes are looked for among so many of a player's latest games. Those that were found are kept.
GAMES_EXAMINED = 200


class NeedsSearch(Exception):
    def __init__(self, search: Search) -> None:
        self.search = search


def key_of(search: Search) -> str:
    return hashlib.sha256(f"{search.game.slug} {search.aim} {search.board}".encode()).hexdigest()


def found(search: Search) -> Found | None:
    return _found_of([search]).get(search)


def _found_of(searches: Iterable[Search]) -> dict[Search, Found]:
    by_key = {key_of(search): search for search in searches}
    return {
        by_key[finding.key]: Found(Verdict(finding.verdict), parse_line(finding.line))
        for finding in Finding.objects.filter(key__in=by_key)
    }


def finding_of(search: Search) -> Found:
    finding = found(search)
    if finding is None:
        raise NeedsSearch(search)
    return finding


def history_of(attempt: Attempt) -> History:
    """It knows the deal's own win and the one that hints are following, and raises NeedsSearch."""
    history = _replayed(attempt, attempt.version, attempt.deal.solution).copy()
    for plan in Plan.objects.filter(attempt=attempt):
        history.note_win(Board.from_json(plan.board), parse_line(plan.line))
    return history


@lru_cache(maxsize=8)
def _replayed(attempt: Attempt, version: int, solution: str | None) -> History:
    """Cached, as a question is worked out again after each search, and a log never changes."""
    deal, actions = attempt.deal, map(parse_action, actions_up_to(attempt, version))
    history = History(deal.rules, deal.start, actions, finding_of)
    if solution:
        history.note_win(deal.start, parse_line(solution))
    return history


def losses_to_examine(player_id: str, now: datetime) -> list[Attempt]:
    """Newest first. One whose deal is live waits until it is not."""
    latest = Attempt.objects.filter(player=player_id).order_by("-started_at").values("pk")
    lost = Attempt.objects.filter(
        pk__in=latest[:GAMES_EXAMINED],
        status__in=(Status.RESIGNED, Status.EXPIRED),
        moves__gt=0,
        deal__game__in=offered(),
        loss=None,
    )
    attempts = list(lost.select_related("deal").order_by("-started_at"))
    Deal.prefetch_liveness((attempt.deal for attempt in attempts), now)
    return [attempt for attempt in attempts if not attempt.deal.is_live(now)]


def mistakes_of(player: Player) -> QuerySet[Loss]:
    """Newest first. Each has `is_won`: whether the player has since won from its position."""
    wins = player.attempts.filter(deal=OuterRef("position"), status=Status.WON)
    listed = player.losses.filter(position__isnull=False).annotate(is_won=Exists(wins))
    return listed.select_related("position", "attempt").order_by("-played_at", "pk")


def is_try_at_mistake(attempt: Attempt) -> bool:
    listed = Loss.objects.filter(player=attempt.player_id, position=attempt.deal_id)
    return attempt.deal.seed is None and listed.exists()


def unfinished_practice(player: Player) -> QuerySet[Attempt]:
    """Newest first, but for tries at mistakes."""
    in_play = player.attempts.filter(status=Status.PLAYING, mode=Mode.PRACTICE, moves__gt=0)
    tries = Exists(player.losses.filter(position=OuterRef("deal")))
    return in_play.exclude(tries).select_related("deal").order_by("-started_at")


class Progress(NamedTuple):
    analysis: Analysis  # in which whatever has yet to be searched is unknown
    missing: list[Search]


def progress_of(game: Game, board: Board) -> Progress:
    outcomes = (play(game, board, move)[0] for move in legal_moves(game, board))
    known, missing = _found_of(Search(game, each) for each in (board, *outcomes)), []

    def find(search: Search) -> Found:
        if search not in known:
            missing.append(search)
        return known.get(search, Found(Verdict.UNKNOWN, []))

    return Progress(analysis_of(game, board, find), missing)
