"""How attempts begin and end. Moves are in `play`."""

from datetime import date, datetime
from typing import Any

from django.db import transaction
from django.db.models import F, QuerySet

from accounts.models import Player
from accounts.services import players
from common import clock, request_transaction
from common.batches import batched, paced
from common.errors import Code, Refusal, invalid
from faceup_engine.board import Board
from faceup_engine.game import Game
from faceup_engine.notation import Move, parse_line
from faceup_engine.rules import boards_along
from games import calendar, limits, selectors
from games.likeness import Original, likeness_of
from games.models import Attempt, Deal, Hold, LogEntry, Mode, Status
from games.nearness import is_near
from games.offer import require_offered
from games.services import arrivals, dailies, deals, pars, play, reserve
from games.services.move_log import Change
from games.signals import attempt_begun, examinations_due

_LONG_LOG = 500
_ERASED_AT_ONCE = 5_000
_MERGED_AT_ONCE = 100
_OWN_GAMES_COMPARED = 5


def start_daily(
    player: Player, game: Game, day: date, address: str | None = None, browser: str | None = None
) -> tuple[Attempt, bool]:
    """Returns the attempt, and whether it is new. A final daily is played as practice."""
    deal = dailies.daily_on(game, day, calendar.today()).deal
    _charge(player, address)
    request_transaction.begin()
    with transaction.atomic():
        # Two starts at once must not both be the first.
        players.lock(player.id)
        now = clock.now()
        earlier = selectors.attempts_of(player).filter(deal=deal, mode=Mode.DAILY)
        if deal.is_live(now) and (in_play := earlier.filter(status=Status.PLAYING).first()):
            return in_play, False
        require_offered(game.slug)
        if not deal.is_live(now):
            return begin(player, deal, Mode.PRACTICE, now), True
        if now >= calendar.closes_at(day):
            raise Refusal(
                Code.DEAL_IS_LIVE,
                f"The daily for {day} takes no new attempts while others finish theirs. "
                "It opens for practice within half an hour.",
            )
        terms = {"date": day, "ranked": True, "first": not earlier.exists()}
        terms["expires_at"] = deal.live_until
        return begin(player, deal, Mode.DAILY, now, address, browser, **terms), True


def start_practice(
    player: Player,
    game: Game,
    seed: str | None = None,
    layout: str | None = None,
    difficulty: int | None = None,
    address: str | None = None,
    browser: str | None = None,
) -> Attempt:
    """On the deal that is given, or else on a random one that can be won."""
    require_offered(game.slug)
    if seed is not None:
        _charge(player, address)
        deal = deals.deal_with_seed(game, seed)
    elif layout is not None:
        _charge(player, address)
        board = deals.read_layout(game, layout)
        if board.is_won:
            raise Refusal(Code.BAD_LAYOUT, "Every card is home, so this game is over.", line=None)
        if address is not None:
            deals.check_against_live(game, board, player.id, address)
        deal = deals.deal_with_layout(game, board)
    else:
        deal = reserve.choose_for_practice(player, game, difficulty)
        _charge(player, address)
        reserve.claim(deal)
    request_transaction.begin()
    attempt = begin(player, deal, Mode.PRACTICE, clock.now(), address, browser)
    pars.request_for(player.id, deal)
    return attempt


def practise_with_help(player: Player, deal: Deal, address: str) -> Attempt:
    """The player's game on this deal that is in play, or else a new one."""
    require_offered(deal.game)
    _charge(player, address)
    with transaction.atomic():
        players.lock(player.id)
        in_play = player.attempts.filter(deal=deal, status=Status.PLAYING, assisted=True).first()
        return in_play or begin(player, deal, Mode.PRACTICE, clock.now(), assisted=True)


def _charge(player: Player, address: str | None) -> None:
    """Spends the rate limits. It runs once a deal is found, so retrying for one is free."""
    if address is not None:
        limits.spend_new_attempt(player.id, address)


def branch(
    player: Player, replay_id: str, version: int | None, moves: int | None, address: str
) -> Attempt:
    """A practice game that starts from a replay's line, by default from where it stopped."""
    _charge(player, address)
    now = clock.now()
    source = selectors.replayed_attempt(replay_id, now)
    require_offered(source.deal.game)
    limits.spend_on_log(source, player.id)
    if version is not None and version > source.version:
        raise invalid("version", f"This replay ends at version {source.version}.")
    line = parse_line(" ".join(selectors.line_of(source, version)))
    if moves is not None and moves > len(line):
        raise invalid("moves", f"The line has only {len(line)} moves.")
    line = line[:moves]
    boards = boards_along(source.deal.rules, source.deal.start, line)
    if boards[-1].is_won:
        raise invalid("moves", "That game is won by then. Start from an earlier move.")
    # Its clock has not run for the moves that it starts with, and another's line can be copied.
    is_assisted = bool(line) or source.player_id != player.id
    if len(line) > play.MAX_BATCH:
        line = _without_cycles(line, boards)
    if len(line) > play.MAX_BATCH:
        message = f"That line is too long to take up. Start from move {play.MAX_BATCH:,} or before."
        raise Refusal(Code.TOO_LARGE, message)
    request_transaction.begin()
    with transaction.atomic():
        attempt = begin(player, source.deal, Mode.PRACTICE, now, assisted=is_assisted)
        if line:
            batch = play.Batch(player, attempt.id, 0, [*map(str, line)], address=address)
            attempt = play.make_moves(batch)
    pars.request_for(player.id, source.deal)
    return attempt


def _without_cycles(line: list[Move], boards: list[Board]) -> list[Move]:
    """Drops each run of moves that returns to an earlier position."""
    last_seen = {board: moves for moves, board in enumerate(boards)}
    kept, made = [], last_seen[boards[0]]
    while made < len(line):
        kept.append(line[made])
        made = last_seen[boards[made + 1]]
    return kept


def mark_assisted(attempt: Attempt) -> None:
    if not attempt.assisted:
        Attempt.objects.filter(pk=attempt.pk, status=Status.PLAYING).update(assisted=True)


def mark_assisted_by(analysed: Board, player_id: str) -> None:
    """Marks those of the player's latest practice games in play that the position is from."""
    in_play = Attempt.objects.filter(player=player_id, status=Status.PLAYING)
    for attempt in in_play.select_related("deal").order_by("-started_at")[:_OWN_GAMES_COMPARED]:
        if attempt.mode == Mode.PRACTICE and (
            is_near(analysed, Board.from_json(attempt.board))
            or likeness_of(analysed, [Original(attempt.deal.start)])
        ):
            mark_assisted(attempt)


def begin(
    player: Player,
    deal: Deal,
    mode: Mode,
    at: datetime,
    address: str | None = None,
    browser: str | None = None,
    **terms: Any,
) -> Attempt:
    if deal.part_way:  # as from a replay, its clock has not run for the moves before it
        terms["assisted"] = True
    attempt = Attempt.objects.create(
        player=player, deal=deal, mode=mode, board=deal.board, started_at=at, **terms
    )
    attempt_begun.send(Attempt, attempt=attempt, address=address, browser=browser)
    return attempt


def resign(player: Player, attempt_id: str) -> Attempt:
    """Resigning twice is no error, so that a lost reply can be retried."""
    while True:
        attempt, now = selectors.own_attempt(player, attempt_id), clock.now()
        if attempt.status == Status.RESIGNED:
            return attempt
        play.require_in_play(attempt, now)
        if play.store_change(Change(attempt, {"status": Status.RESIGNED, "ended_at": now})):
            return attempt


def expire_overdue() -> None:
    """A race ends its own attempts. One with a move still to be stored waits for the next run."""
    now = clock.now()
    overdue = Attempt.objects.filter(status=Status.PLAYING, expires_at__lte=now)
    overdue = overdue.exclude(pk__in=arrivals.attempts_awaiting(now))
    overdue.exclude(mode=Mode.RACE).update(status=Status.EXPIRED, ended_at=F("expires_at"))


def expire_at(attempt_ids: list[str], moment: datetime) -> None:
    in_play = Attempt.objects.filter(pk__in=attempt_ids, status=Status.PLAYING)
    in_play.update(status=Status.EXPIRED, ended_at=moment, expires_at=moment)


def mark_tallied(attempt_ids: list[str]) -> None:
    Attempt.objects.filter(pk__in=attempt_ids, awaits_tally=True).update(awaits_tally=False)


def examine_now(wins: QuerySet[Attempt]) -> None:
    """Examines those that are pending, so that no late worker holds them back."""
    pending = wins.filter(hold=Hold.PENDING).order_by("ended_at")
    if ids := list(pending.values_list("pk", flat=True)):
        examinations_due.send(Attempt, attempt_ids=ids)


def merge_current(guest: Player, account: Player) -> None:
    """Moves the guest's games that are in play, or recent enough to be on a live daily."""
    expire_overdue()
    in_play = {"mode": Mode.DAILY, "status": Status.PLAYING}
    doubled = guest.attempts.filter(
        deal__in=account.attempts.filter(**in_play).values("deal"), **in_play
    )
    doubled.update(status=Status.RESIGNED, ended_at=clock.now())
    _give_to(account.id, guest.attempts.filter(status=Status.PLAYING))
    since = clock.now() - calendar.LONGEST_LIVE
    _give_to(account.id, guest.attempts.filter(started_at__gte=since))


def merge_past(guest: Player, account_id: str) -> None:
    """Moves the rest, in batches. Outside any transaction, and safe to repeat."""
    for ids in paced(batched(guest.attempts.values_list("pk", flat=True), _MERGED_AT_ONCE)):
        with transaction.atomic():
            players.lock(account_id)
            _give_to(account_id, Attempt.objects.filter(pk__in=ids))


def _give_to(account_id: str, attempts: QuerySet[Attempt]) -> None:
    """Unranked, or anyone could try a daily as many guests and keep the best result."""
    attempts.update(player=account_id, ranked=False, first=False, awaits_tally=False)


def erase_long_logs(player: Player) -> None:
    """For a deleted player. Shorter logs go with their attempts, a few in each write."""
    long = player.attempts.filter(version__gt=_LONG_LOG).values_list("pk", "version")
    parts = [(pk, keep) for pk, version in long for keep in range(0, version, _ERASED_AT_ONCE)]
    for pk, keep in paced(reversed(parts)):
        LogEntry.objects.filter(attempt=pk, version__gt=keep).delete()
