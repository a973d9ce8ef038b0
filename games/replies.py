"""The JSON that HTTP, sockets and pages all send."""

from dataclasses import asdict
from datetime import datetime
from typing import Any

from django.conf import settings

from accounts.models import Player
from common import clock
from faceup_engine.board import Board
from faceup_engine.game import Game
from faceup_engine.rules import legal_moves
from faceup_engine.stuck import is_stuck
from games import calendar
from games.models import Attempt, Daily, Deal, League, Mode, Status
from games.selectors import attempts_of, line_of, timed_actions


def game_json(game: Game) -> dict[str, Any]:
    rules = asdict(game)
    return {"id": rules.pop("slug"), "name": rules.pop("name"), "rules": rules}


def par_line(deal: Deal, now: datetime) -> list[str] | None:
    return None if deal.par is None or deal.is_live(now) else deal.solution.split()


def daily_json(daily: Daily, player: Player | None, now: datetime) -> dict[str, Any]:
    latest = player and attempts_of(player).filter(deal=daily.deal, mode=Mode.DAILY).first()
    return {
        "game": daily.game,
        "date": daily.date.isoformat(),
        "final_at": clock.iso(calendar.final_at(daily.date)),
        "par": daily.deal.par,
        "par_is_proven": daily.deal.par_is_proven,
        "par_line": par_line(daily.deal, now),
        "difficulty": daily.deal.difficulty,
        "seed": daily.deal.public_seed(now),
        "attempt": latest.id if latest else None,
    }


def attempt_summary(attempt: Attempt, now: datetime) -> dict[str, Any]:
    return {
        "id": attempt.id,
        "game": attempt.deal.game,
        "mode": attempt.mode,
        "date": attempt.date and attempt.date.isoformat(),
        "seed": attempt.deal.public_seed(now),
        "par": attempt.deal.par,
        "par_is_proven": attempt.deal.par_is_proven,
        "difficulty": attempt.deal.difficulty,
        "status": attempt.status_at(now),
        "version": attempt.version,
        "moves": attempt.moves,
        "undos": attempt.undos,
        "started_at": clock.iso(attempt.started_at),
        "elapsed_ms": attempt.elapsed_ms(now),
        "assisted": attempt.assisted,
        "first": attempt.first,
        "replay": attempt.public_replay_id(now),
        **_ranking(attempt, now),
    }


def attempt_json(attempt: Attempt, now: datetime) -> dict[str, Any]:
    game, board = attempt.deal.rules, Board.from_json(attempt.board)
    in_play = attempt.status_at(now) is Status.PLAYING
    return {
        **attempt_summary(attempt, now),
        "stuck": in_play and is_stuck(game, board),
        "legal_moves": [str(move) for move in legal_moves(game, board)] if in_play else [],
        "board": attempt.board,
    }


def attempt_snapshot(attempt: Attempt, now: datetime) -> dict[str, Any]:
    return {**attempt_json(attempt, now), "deal": attempt.deal.board, "line": line_of(attempt)}


def replay_json(attempt: Attempt, now: datetime) -> dict[str, Any]:
    summary = attempt_summary(attempt, now)
    shown = ("game", "mode", "date", "seed", "par", "status", "moves", "undos", "elapsed_ms")
    return {
        "id": attempt.replay_id,
        "player": attempt.player.to_json(),
        **{name: summary[name] for name in (*shown, "assisted")},
        "deal": attempt.deal.board,
        "actions": [{"action": action, "ms": ms} for ms, action in timed_actions(attempt)],
    }


def _ranking(attempt: Attempt, now: datetime) -> dict[str, Any]:
    """The league that the attempt counts in, if any, and why if that would surprise its player."""
    league = notice = None
    if attempt.voided:
        notice = "This result was struck off the boards by the site's admin."
    elif attempt.ranked:
        league = usual = League.of_player(attempt.player)
        if attempt.status == Status.WON:
            league = League.of_win(attempt.player, attempt.elapsed_ms(now))
        if league != usual:
            notice = (
                f"This win took under {settings.HUMAN_MIN_SECONDS:g} seconds, "
                "so it is listed in the bots' league."
            )
    elif attempt.mode == Mode.DAILY:
        notice = "This game was begun as a guest, before signing in, so it is not ranked."
    return {"league": league, "notice": notice}
