"""Games, dailies, attempts and replays, as HTTP, sockets and pages all give them."""

from collections.abc import Iterable, Iterator
from datetime import date, datetime
from typing import Literal, NotRequired, TypedDict

from django.conf import settings

from accounts.models import Player
from accounts.profile import in_export
from accounts.replies import PlayerJson, player_json
from common import clock
from common.batches import batched
from common.errors import Code, ProblemJson, Refusal
from common.http.replies import added_to, socket_frame
from faceup_engine.board import Board, BoardJson
from faceup_engine.dealing import seed_notice
from faceup_engine.game import Game, RulesJson
from faceup_engine.notation import Action
from faceup_engine.refusals import IllegalMove
from faceup_engine.rules import legal_moves
from faceup_engine.stuck import is_stuck
from faceup_engine.views import face_down_cards, view
from games import calendar
from games.models import Attempt, Daily, Deal, Hold, League, Mode, Status
from games.offer import featured_on, offered
from games.selectors import attempts_of, dated_actions_of, line_of, timed_actions

_EXPORT_BATCH = 50


def board_json(stored: BoardJson, deal: Deal, now: datetime, *, in_play: bool) -> BoardJson:
    """Every stored board leaves the server through here, which keeps face-down cards behind.

    They are shown only once the attempt is over and its deal is no longer live.
    """
    game = deal.rules
    if game.hides_cards and (in_play or deal.is_live(now)):
        return view(game, Board.from_json(stored)).to_json()
    return stored


def deal_json(deal: Deal, now: datetime, *, in_play: bool) -> BoardJson:
    return board_json(deal.board, deal, now, in_play=in_play)


class GameJson(TypedDict):
    id: str
    name: str
    rules: RulesJson


def game_json(game: Game) -> GameJson:
    return {"id": game.slug, "name": game.name, "rules": game.rules_json()}


class GameListJson(TypedDict):
    next: str | None
    """Always null, as they all fit on one page."""
    results: list[GameJson]
    featured: str
    """The id of the game whose daily leads the site today."""


def game_list_json(today: date) -> GameListJson:
    games = [*map(game_json, offered().values())]
    return {"next": None, "results": games, "featured": featured_on(today).slug}


class _OnADeal(TypedDict):
    game: str
    seed: str | None
    """Null while the deal is live, and for a pasted layout."""
    par: int | None
    """The shortest line found. Null until the search has run, and for a layout like a live deal."""


class _OnARatedDeal(_OnADeal):
    par_is_proven: bool
    """Whether par is the shortest possible."""
    difficulty: int | None
    """From 1, the easiest, to 5."""


class DailyJson(_OnARatedDeal):
    date: clock.IsoDate
    final_at: clock.IsoTime
    """When the leaderboards close and the deal stops being live."""
    par_line: list[str] | None
    """Null while the deal is live."""
    attempt: str | None
    """Your latest attempt at it."""


def daily_json(daily: Daily, player: Player | None, now: datetime) -> DailyJson:
    latest = player and attempts_of(player).filter(deal=daily.deal, mode=Mode.DAILY).first()
    return {
        "game": daily.game,
        "date": clock.iso_date(daily.date),
        "final_at": clock.iso(calendar.final_at(daily.date)),
        "par": daily.deal.par,
        "par_is_proven": daily.deal.par_is_proven,
        "par_line": par_line(daily.deal, now),
        "difficulty": daily.deal.difficulty,
        "seed": daily.deal.public_seed(now),
        "attempt": latest.id if latest else None,
    }


def par_line(deal: Deal, now: datetime) -> list[str] | None:
    return None if deal.par is None or deal.is_live(now) else deal.solution.split()


class _Played(_OnADeal):
    id: str
    mode: Mode
    date: clock.IsoDate | None
    """The daily's, in daily mode."""
    status: Status
    moves: int
    """The length of the line on the table."""
    undos: int
    elapsed_ms: int
    """By the server's clock, without pauses."""
    paused_ms: int
    """How long it has been paused in all. Only practice can be."""
    assisted: bool
    """Whether it had a hint, the coach or a review, or began from a replay or a position."""


class AttemptSummaryJson(_Played, _OnARatedDeal):
    version: int
    """The actions accepted so far. Send it with the next moves."""
    started_at: clock.IsoTime
    voided: bool
    """Whether the site's admin has voided it."""
    fair_play: Literal["clear", "held"]
    """A held win keeps its streak, but is on no leaderboard, and its race is not rated."""
    awaits_examination: bool
    """True for a moment after a person's win. Until it is false, `fair_play` may still change."""
    paused: bool
    """Whether its clock is stopped, until a move or `resume`."""
    first: bool
    """Whether it is the first try at a daily, the one that sets a time."""
    replay: str | None
    """Null while the game is in play or the deal is live."""
    league: League | None
    """Where it counts, if it is ranked."""
    notice: str | None
    """Why it is not ranked or dealt as its player would expect."""


def attempt_summary(attempt: Attempt, now: datetime) -> AttemptSummaryJson:
    deal, (league, notice) = attempt.deal, _league_and_notice(attempt, now)
    status = attempt.status_at(now)
    return {
        "id": attempt.id,
        "game": deal.game,
        "mode": Mode(attempt.mode),
        "date": clock.iso_date(attempt.date) if attempt.date else None,
        "seed": deal.public_seed(now),
        "par": deal.par,
        "par_is_proven": deal.par_is_proven,
        "difficulty": deal.difficulty,
        "status": status,
        "version": attempt.version,
        "moves": attempt.moves,
        "undos": attempt.undos,
        "started_at": clock.iso(attempt.started_at),
        "elapsed_ms": attempt.elapsed_ms(now),
        "voided": attempt.voided,
        "fair_play": "held" if attempt.is_held else "clear",
        "awaits_examination": attempt.hold == Hold.PENDING,
        "paused": status is Status.PLAYING and attempt.has_open_pause,
        "paused_ms": attempt.paused_ms(now),
        "assisted": attempt.assisted,
        "first": attempt.first,
        "replay": attempt.public_replay_id(now),
        "league": league,
        "notice": notice,
    }


def attempt_summaries(attempts: Iterable[Attempt], now: datetime) -> list[AttemptSummaryJson]:
    """For a page of attempts, with no query for each."""
    page = list(attempts)
    Deal.prefetch_liveness((attempt.deal for attempt in page), now)
    return [attempt_summary(attempt, now) for attempt in page]


def _league_and_notice(attempt: Attempt, now: datetime) -> tuple[League | None, str | None]:
    league = notice = None
    if attempt.voided:
        notice = "The site's admin has voided this result, so it is on no leaderboard."
    elif attempt.is_held:
        notice = "This win is saved, but it is held, so it does not count for now."
    elif attempt.ranked:
        league = usual = League.of_player(attempt.player)
        if attempt.status == Status.WON:
            league = League.of_win(attempt.player, attempt.elapsed_ms(now))
        if league != usual:
            notice = (
                f"This win took under {settings.HUMAN_MIN_SECONDS:g} seconds, "
                "so it is listed in the bots' league."
            )
    elif attempt.mode == Mode.TOURNAMENT:
        league = League.of_player(attempt.player)
        is_won = attempt.status == Status.WON
        if is_won and League.of_win(attempt.player, attempt.elapsed_ms(now)) != league:
            league, notice = (
                None,
                (
                    f"This win took under {settings.HUMAN_MIN_SECONDS:g} seconds, "
                    "so it does not count in the humans' league."
                ),
            )
    elif attempt.mode == Mode.DAILY:
        notice = "This game was begun as a guest, before signing in, so it is not ranked."
    elif attempt.deal.part_way:
        notice = "This game began part-way, so it sets no record and is in no statistics."
    elif attempt.pauses and attempt.status == Status.WON:
        notice = "This game was paused, so it sets no best time."
    elif attempt.mode == Mode.PRACTICE and (seed := attempt.deal.public_seed(now)):
        notice = seed_notice(attempt.deal.rules, seed)
    return league, notice


class AttemptJson(AttemptSummaryJson):
    stuck: bool
    """Never true of a position that can be won."""
    legal_moves: list[str]
    board: BoardJson


def attempt_json(attempt: Attempt, now: datetime) -> AttemptJson:
    """For a game in play it makes no query, so a socket can build it on the event loop."""
    summary = attempt_summary(attempt, now)
    game, board = attempt.deal.rules, Board.from_json(attempt.board)
    in_play = summary["status"] is Status.PLAYING
    return {
        **summary,
        "stuck": in_play and is_stuck(game, board),
        "legal_moves": [str(move) for move in legal_moves(game, board)] if in_play else [],
        "board": board_json(attempt.board, attempt.deal, now, in_play=in_play),
    }


class RevealedJson(TypedDict):
    revealed: NotRequired[list[str | None]]
    """Only while `deal` is a view. For each `??` of its columns, stock and reserve, in that order:
    the card if it is in sight now, or else null."""


class AttemptSnapshotJson(AttemptJson, RevealedJson):
    deal: BoardJson
    """The starting board."""
    line: list[str]
    """The moves from the deal to the board."""


def attempt_snapshot(attempt: Attempt, now: datetime) -> AttemptSnapshotJson:
    shown, deal = attempt_json(attempt, now), _deal_of(attempt, now)
    revealed: RevealedJson = {}
    if deal != attempt.deal.board:
        hidden = face_down_cards(Board.from_json(attempt.board))
        dealt_down = face_down_cards(attempt.deal.start)
        revealed["revealed"] = [None if card in hidden else card for card in dealt_down]
    return {**shown, "deal": deal, "line": line_of(attempt), **revealed}


def _deal_of(attempt: Attempt, now: datetime) -> BoardJson:
    return deal_json(attempt.deal, now, in_play=attempt.status_at(now) is Status.PLAYING)


@socket_frame
class AttemptFrameJson(TypedDict):
    type: Literal["attempt"]
    attempt: AttemptJson
    """The answer to a `moves` frame."""


def attempt_frame(attempt: Attempt, now: datetime) -> AttemptFrameJson:
    return {"type": "attempt", "attempt": attempt_json(attempt, now)}


@socket_frame
class SnapshotFrameJson(TypedDict):
    type: Literal["attempt"]
    attempt: AttemptSnapshotJson
    """Sent on opening, on `sync` and when a race starts."""


def snapshot_frame(attempt: Attempt, now: datetime) -> SnapshotFrameJson:
    return {"type": "attempt", "attempt": attempt_snapshot(attempt, now)}


@added_to(ProblemJson)
class _ConflictDetails(TypedDict, total=False):
    attempt: AttemptJson
    """version_conflict: as it stands."""


def illegal_move(error: IllegalMove, index: int, action: Action) -> Refusal:
    return Refusal(
        Code.ILLEGAL_MOVE,
        str(error),
        index=index,
        move=str(action),
        reason=error.reason,
        parameters={name: str(value) for name, value in error.parameters.items()},
    )


def version_conflict(attempt: Attempt, message: str, now: datetime) -> Refusal:
    details: _ConflictDetails = {"attempt": attempt_json(attempt, now)}
    return Refusal(Code.VERSION_CONFLICT, message).having(details)


class TimedActionJson(TypedDict):
    action: str
    ms: int
    """Since the start, without pauses."""


class ReplayJson(_Played):
    player: PlayerJson
    deal: BoardJson
    actions: list[TimedActionJson]


def replay_json(attempt: Attempt, now: datetime) -> ReplayJson:
    summary = attempt_summary(attempt, now)
    return {
        "id": attempt.replay_id,
        "player": player_json(attempt.player),
        "game": summary["game"],
        "mode": summary["mode"],
        "date": summary["date"],
        "seed": summary["seed"],
        "par": summary["par"],
        "status": summary["status"],
        "moves": summary["moves"],
        "undos": summary["undos"],
        "elapsed_ms": summary["elapsed_ms"],
        "paused_ms": summary["paused_ms"],
        "assisted": summary["assisted"],
        "deal": _deal_of(attempt, now),
        "actions": [{"action": action, "ms": ms} for ms, action in timed_actions(attempt)],
    }


class DatedActionJson(TypedDict):
    action: str
    at: clock.IsoTime


class PauseJson(TypedDict):
    from_ms: int
    """Since `started_at`."""
    to_ms: int | None
    """Null if it was never resumed."""


class ExportedAttemptJson(AttemptSummaryJson):
    deal: BoardJson
    actions: list[DatedActionJson]
    pauses: list[PauseJson]


def _exported_attempts(player: Player, now: datetime) -> Iterator[ExportedAttemptJson]:
    for ids in batched(list(attempts_of(player).values_list("pk", flat=True)), _EXPORT_BATCH):
        found = Attempt.objects.select_related("deal", "player").in_bulk(ids)
        page, logs = [found[pk] for pk in ids if pk in found], dated_actions_of(ids)
        for attempt, summary in zip(page, attempt_summaries(page, now), strict=True):
            log = logs.get(attempt.id, [])
            yield {
                **summary,
                "deal": _deal_of(attempt, now),
                "actions": [{"action": action, "at": clock.iso(at)} for action, at in log],
                "pauses": [{"from_ms": start, "to_ms": end} for start, end in attempt.pauses or []],
            }


class _Attempts(TypedDict):
    attempts: Iterator[ExportedAttemptJson]


@in_export
def _attempts_json(player: Player, now: datetime) -> _Attempts:
    return {"attempts": _exported_attempts(player, now)}
