"""Reads, and the JSON that HTTP and sockets both send."""

from collections.abc import Iterable
from dataclasses import asdict
from datetime import datetime
from itertools import groupby
from operator import itemgetter
from typing import Any

from django.conf import settings
from django.db.models import QuerySet

from accounts.models import Player
from common import clock
from common.errors import Code, Refusal
from common.rows import RowReader
from games import calendar
from games.engine.board import Board
from games.engine.dealing import BadSeed, clean_seed, deal
from games.engine.game import Game
from games.engine.notation import Rewind
from games.engine.rules import legal_moves
from games.engine.stuck import is_stuck
from games.engine.variants import GAMES
from games.models import Attempt, Daily, Deal, League, LogEntry, Mode, Status

_OWN_ATTEMPT = RowReader(
    Attempt,
    Deal,
    source="games_attempt JOIN games_deal ON games_deal.id = deal_id "
    "WHERE games_attempt.id = %s AND player_id = %s",
)
_LOG = RowReader(
    LogEntry,
    source="games_logentry WHERE attempt_id = %s AND version BETWEEN %s AND %s ORDER BY version",
)


def game_named(slug: str) -> Game:
    if slug not in GAMES:
        games = " and ".join(GAMES)
        raise Refusal(Code.NOT_FOUND, f"There is no game {slug[:40]!r}. The games are {games}.")
    return GAMES[slug]


def seed_named(text: str) -> str:
    try:
        return clean_seed(text)
    except BadSeed as error:
        raise Refusal(Code.NOT_FOUND, f"There is no such deal: {error}.") from None


def deal_named(game: Game, text: str) -> Deal:
    """Stores nothing, so a seed that nobody has played gives an unsaved deal."""
    seed = seed_named(text)
    stored = Deal.objects.filter(game=game.slug, seed=seed).first()
    return stored or Deal(game=game.slug, seed=seed, board=deal(game, seed).to_json())


def attempts_of(player: Player) -> QuerySet[Attempt]:
    """Newest first."""
    return player.attempts.select_related("deal").order_by("-started_at", "id")


def own_attempt(player: Player, attempt_id: str) -> Attempt:
    rows = _OWN_ATTEMPT.read(attempt_id, player.id)
    if not rows:
        raise Refusal(Code.NOT_FOUND, "You have no attempt with this id.")
    attempt: Attempt = rows[0][0]
    # Plain assignment would ask the database routers about each.
    attempt._state.fields_cache.update(deal=rows[0][1], player=player)
    return attempt


def logged_between(attempt: Attempt, first: int, last: int) -> list[LogEntry]:
    return [entry for (entry,) in _LOG.read(attempt.id, first, last)]


def daily_in_play(player: Player, game: Game, now: datetime) -> Attempt | None:
    """The latest begun: in a day's first half hour, yesterday's may be open too."""
    in_play = {"mode": Mode.DAILY, "status": Status.PLAYING, "expires_at__gt": now}
    return attempts_of(player).filter(deal__game=game.slug, **in_play).first()


def require_not_live(deal: Deal, now: datetime, withheld: str) -> None:
    if deal.is_live(now):
        message = f"This deal is live in a daily or a race. {withheld} once that is over."
        raise Refusal(Code.DEAL_IS_LIVE, message)


def line_of(attempt: Attempt, version: int | None = None) -> list[str]:
    log = attempt.log.filter(version__lte=attempt.version if version is None else version)
    return _line_after(log.order_by("version").values_list("action", flat=True))


def actions_of(attempt_ids: list[str]) -> dict[str, list[str]]:
    log = LogEntry.objects.filter(attempt__in=attempt_ids).order_by("attempt", "version")
    logs = groupby(log.values_list("attempt", "action"), key=itemgetter(0))
    return {pk: [action for _, action in entries] for pk, entries in logs}


def lines_of(attempt_ids: list[str]) -> dict[str, list[str]]:
    return {pk: _line_after(actions) for pk, actions in actions_of(attempt_ids).items()}


def _line_after(actions: Iterable[str]) -> list[str]:
    line: list[str] = []
    for action in actions:
        if action == Rewind.UNDO:
            line.pop()
        elif action == Rewind.RESTART:
            line.clear()
        else:
            line.append(action)
    return line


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


def replayed_attempt(replay_id: str, now: datetime) -> Attempt:
    attempt = Attempt.objects.select_related("deal", "player").filter(replay_id=replay_id).first()
    if attempt is None or attempt.status_at(now) is Status.PLAYING:
        raise Refusal(Code.NOT_FOUND, "There is no replay with this id.")
    require_not_live(attempt.deal, now, "Its replays open")
    return attempt


def timed_actions(attempt: Attempt) -> list[tuple[int, str]]:
    log = attempt.log.order_by("version").values_list("at", "action")
    return [(clock.ms_between(attempt.started_at, at), action) for at, action in log]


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
