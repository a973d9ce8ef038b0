"""How attempts begin and end. Moves are in `play`."""

from datetime import date, datetime
from typing import Any

from django.db import transaction
from django.db.models import F

from accounts.models import Player
from accounts.services import players
from common import clock
from common.errors import Code, Refusal, invalid
from games import calendar, selectors
from games.engine.game import Game
from games.engine.notation import parse_move
from games.models import Attempt, Deal, Mode, Status
from games.services import dailies, deals, play
from games.solver.certify import SeedKind


def start_daily(player: Player, game: Game, day: date) -> tuple[Attempt, bool]:
    """Returns the attempt, and whether it is new. A final daily is played as practice."""
    deal = dailies.daily_on(game, day, clock.now().date()).deal
    with transaction.atomic():
        # Two starts at once must not both be the first.
        players.lock(player.id)
        now = clock.now()
        if not deal.is_live(now):
            return begin(player, deal, Mode.PRACTICE, now), True
        earlier = selectors.attempts_of(player).filter(deal=deal, mode=Mode.DAILY)
        if in_play := earlier.filter(status=Status.PLAYING).first():
            return in_play, False
        if now >= calendar.closes_at(day):
            raise Refusal(
                Code.DEAL_IS_LIVE,
                f"The daily for {day} takes no new attempts while others finish theirs. "
                f"It opens for practice at {calendar.final_at(day):%H:%M} UTC.",
            )
        terms = {"date": day, "ranked": True, "first": not earlier.exists()}
        return begin(player, deal, Mode.DAILY, now, expires_at=deal.live_until, **terms), True


def start_practice(player: Player, game: Game, seed: str | None = None) -> Attempt:
    """On the seed's deal, or on a random one that can be won."""
    deal = (
        deals.deal_with_seed(game, seed) if seed else deals.take_winnable(game, SeedKind.NUMBERED)
    )
    return begin(player, deal, Mode.PRACTICE, clock.now())


def carry_on(player: Player, attempt_id: str) -> Attempt:
    """A practice game that starts where an expired or resigned attempt stopped."""
    source, now = selectors.own_attempt(player, attempt_id), clock.now()
    if source.status_at(now) not in (Status.EXPIRED, Status.RESIGNED):
        raise invalid("id", "Only an expired or resigned attempt can be carried on as practice.")
    if source.deal.is_live(now):
        raise Refusal(Code.DEAL_IS_LIVE, "This deal opens for practice once it is no longer live.")
    line = [parse_move(move) for move in selectors.line_of(source)]
    with transaction.atomic():
        # Assisted, as its clock has not run for the moves that it starts with.
        attempt = begin(player, source.deal, Mode.PRACTICE, now, assisted=True)
        play.extend(attempt, line, now)
    return attempt


def begin(player: Player, deal: Deal, mode: Mode, at: datetime, **terms: Any) -> Attempt:
    return Attempt.objects.create(
        player=player, deal=deal, mode=mode, board=deal.board, started_at=at, **terms
    )


def resign(player: Player, attempt_id: str) -> Attempt:
    """Resigning twice is no error, so that a lost reply can be retried."""
    while True:
        attempt, now = selectors.own_attempt(player, attempt_id), clock.now()
        if attempt.status == Status.RESIGNED:
            return attempt
        play.require_in_play(attempt, now)
        if play.commit(attempt, {"status": Status.RESIGNED, "ended_at": now}):
            return attempt


def expire_overdue() -> None:
    """Dailies only: a race ends its own attempts."""
    overdue = Attempt.objects.filter(status=Status.PLAYING, expires_at__lte=clock.now())
    overdue.filter(mode=Mode.DAILY).update(status=Status.EXPIRED, ended_at=F("expires_at"))


def expire_at(attempt_ids: list[str], moment: datetime) -> None:
    in_play = Attempt.objects.filter(pk__in=attempt_ids, status=Status.PLAYING)
    in_play.update(status=Status.EXPIRED, ended_at=moment, expires_at=moment)


def mark_tallied(attempt_ids: list[str]) -> None:
    Attempt.objects.filter(pk__in=attempt_ids, awaits_tally=True).update(awaits_tally=False)


def hand_over(guest: Player, account: Player) -> None:
    """Unranked, or anyone could try a daily as many guests and keep the best result."""
    expire_overdue()
    in_play = {"mode": Mode.DAILY, "status": Status.PLAYING}
    doubled = guest.attempts.filter(
        deal__in=account.attempts.filter(**in_play).values("deal"), **in_play
    )
    doubled.update(status=Status.RESIGNED, ended_at=clock.now())
    guest.attempts.update(player=account, ranked=False, first=False, awaits_tally=False)
