"""Reads of games, deals, attempts and their logs."""

from collections.abc import Iterable, Mapping
from datetime import datetime, timedelta
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from django.db.models import QuerySet

from accounts.models import Player
from common import sql
from common.errors import Code, Refusal
from faceup_engine.dealing import BadSeed, clean_seed, deal
from faceup_engine.game import Game
from faceup_engine.notation import Rewind
from faceup_engine.variants import GAMES
from games import calendar, offer
from games.models import Attempt, Deal, LogEntry, Mode, Status

# What the reply to a move needs. It is built on the event loop, where nothing may load on demand.
_DEAL_COLUMNS = (
    "id",
    "game",
    "seed",
    "live_until",
    "difficulty",
    "par",
    "par_is_proven",
    "part_way",
)


class Logged(NamedTuple):
    """The columns of a log entry that a retry or an undo needs."""

    version: int
    action: str
    origin: int | None
    previous: int


def game_named(slug: str) -> Game:
    """Whether it is offered or not."""
    if slug not in GAMES:
        raise Refusal(Code.NOT_FOUND, f"There is no game {slug[:40]!r}. {offer.choices()}")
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


def games_played(player: Player) -> set[str]:
    return set(player.attempts.values_list("deal__game", flat=True).distinct())


def own_attempt(player: Player, attempt_id: str) -> Attempt:
    if attempt := player.attempts.select_related("deal").filter(pk=attempt_id).first():
        return attempt
    raise no_such_attempt()


def attempts_to_move(players: Mapping[str, Player]) -> dict[str, Attempt]:
    """By attempt id. One that is not the given player's is left out.

    Every move is read here, so it is plain SQL, and a deal's cards are left to load on demand.
    """
    found = sql.with_ids(Attempt, [*players])
    own = {each.id: each for each in found if each.player_id == players[each.id].id}
    deal_ids = [*{each.deal_id for each in own.values()}]
    deals = {each.id: each for each in sql.with_ids(Deal, deal_ids, only=_DEAL_COLUMNS)}
    for attempt in own.values():
        attempt.player, attempt.deal = players[attempt.id], deals[attempt.deal_id]
    return own


def no_such_attempt() -> Refusal:
    return Refusal(Code.NOT_FOUND, "You have no attempt with this id.")


def logged_between(attempt: Attempt, first: int, last: int) -> list[Logged]:
    query = f"""
        SELECT {", ".join(Logged._fields)} FROM games_logentry
        WHERE attempt_id = %s AND version BETWEEN %s AND %s ORDER BY version"""
    return [Logged(*row) for row in sql.select(query, [attempt.id, first, last])]


def daily_in_play(player: Player, game: Game, now: datetime) -> Attempt | None:
    """The latest begun: in a day's first half hour, yesterday's may be open too."""
    in_play = {"mode": Mode.DAILY, "status": Status.PLAYING, "expires_at__gt": now}
    recent = attempts_of(player).filter(
        started_at__gte=calendar.opens_at(calendar.day_at(now) - timedelta(1))
    )
    return recent.filter(deal__game=game.slug, **in_play).first()


def daily_win(player: Player, deal_id: int) -> Attempt | None:
    """Their earliest on that daily which has not been voided."""
    wins = player.attempts.filter(deal=deal_id, mode=Mode.DAILY, status=Status.WON, voided=False)
    return wins.order_by("started_at").first()


def require_not_live(deal: Deal, now: datetime, withheld: str) -> None:
    if deal.is_live(now):
        cause = "This deal is live in a daily, a race or a tournament."
        if deal.seed is None:
            cause = "This deal is like a live daily, race or tournament."
        raise Refusal(Code.DEAL_IS_LIVE, f"{cause} {withheld} once that is over.")


def line_of(attempt: Attempt, version: int | None = None) -> list[str]:
    return line_after(actions_up_to(attempt, attempt.version if version is None else version))


def actions_up_to(attempt: Attempt, version: int) -> list[str]:
    if not version:
        return []
    log = attempt.log.filter(version__lte=version)
    return list(log.order_by("version").values_list("action", flat=True))


def actions_of(attempt_ids: list[str]) -> dict[str, list[str]]:
    log = LogEntry.objects.filter(attempt__in=attempt_ids).order_by("attempt", "version")
    logs = groupby(log.values_list("attempt", "action"), key=itemgetter(0))
    return {pk: [action for _, action in entries] for pk, entries in logs}


def dated_actions_of(attempt_ids: list[str]) -> dict[str, list[tuple[str, datetime]]]:
    log = LogEntry.objects.filter(attempt__in=attempt_ids).order_by("attempt", "version")
    logs = groupby(log.values_list("attempt", "action", "at"), key=itemgetter(0))
    return {pk: [(action, at) for _, action, at in entries] for pk, entries in logs}


def lines_of(attempt_ids: list[str]) -> dict[str, list[str]]:
    return {pk: line_after(actions) for pk, actions in actions_of(attempt_ids).items()}


def line_after(actions: Iterable[str]) -> list[str]:
    line: list[str] = []
    for action in actions:
        if action == Rewind.UNDO:
            line.pop()
        elif action == Rewind.RESTART:
            line.clear()
        else:
            line.append(action)
    return line


def replayed_attempt(replay_id: str, now: datetime) -> Attempt:
    kept = Attempt.objects.select_related("deal", "player").filter(player__deleted_at=None)
    attempt = kept.filter(replay_id=replay_id).first()
    if attempt is None or attempt.status_at(now) is Status.PLAYING:
        raise Refusal(Code.NOT_FOUND, "There is no replay with this id.")
    require_not_live(attempt.deal, now, "Its replays open")
    return attempt


def timed_actions(attempt: Attempt) -> list[tuple[int, str]]:
    log = attempt.log.order_by("version").values_list("at", "action")
    return [(attempt.clock_at(at), action) for at, action in log]
