"""Creating and editing a tournament."""

from collections.abc import Mapping
from datetime import UTC, datetime, timedelta
from typing import Any

from django.db import transaction

from accounts.look_alikes import are_twins
from accounts.models import Player
from accounts.name_rules import is_change, new_title
from accounts.services import players
from clubs.selectors import membership_of
from clubs.services import locks as club_locks
from common import clock
from common.errors import Code, Refusal, invalid
from games.models import League
from games.offer import require_offered
from tournaments import limits, news, selectors
from tournaments.models import FURTHEST_START, Phase, Tournament
from tournaments.recurrence import Start, start_at
from tournaments.services import deals, locks, repeats, results, schedule

# A form takes a while to fill in, and a client's clock may be behind.
_START_GRACE = timedelta(minutes=5)
_COLUMNS = {"game": "game", "deals": "deal_count", "by": "metric", "difficulty": "difficulty"}


@transaction.atomic
def create(creator: Player, terms: Mapping[str, Any], address: str) -> Tournament:
    """`terms` are a NewTournament. The creator is not entered."""
    players.lock(creator.id)
    tournament = Tournament(creator=creator, league=terms["league"] or League.of_player(creator))
    if terms["club"]:
        club_locks.club(terms["club"])
        tournament.club = membership_of(creator, terms["club"]).club
    _apply(tournament, terms)
    require_offered(tournament.game)
    require_room_for(tournament)
    repeats.save_with_season(tournament, terms)
    charge(tournament, creator, address)
    return tournament


def edit(player: Player, tournament_id: str, changes: Mapping[str, Any], address: str) -> None:
    """Entrants stay entered. For a repeating one, those after it follow suit."""
    tournament = _edited(player, tournament_id, changes, address)
    if tournament.entrants.exists():
        deals.request_missing(tournament)


@transaction.atomic
def _edited(
    player: Player, tournament_id: str, changes: Mapping[str, Any], address: str
) -> Tournament:
    players.lock(player.id)
    locks.season_of(require_manager(player, tournament_id))
    tournament = managed_by(player, tournament_id)
    if (phase := tournament.phase(clock.now())) is Phase.RUNNING:
        raise Refusal(
            Code.TOURNAMENT_STARTED, "This tournament has started, so it cannot be edited."
        )
    if phase is not Phase.SCHEDULED:
        raise results.already_over(tournament)
    kind, count = (tournament.game, tournament.difficulty), tournament.deal_count
    # A form sends back all that it showed, which must not fix the length of later rounds.
    shown = {"repeat": tournament.repeat, "duration_s": int(tournament.duration.total_seconds())}
    changes = {term: new for term, new in changes.items() if (term, new) not in shown.items()}
    _apply(tournament, changes)
    if "starts_at" in changes:
        _require_after_the_last(tournament)
    tournament.revision += 1
    repeats.save_with_season(tournament, changes)
    keeps_kind = kind == (tournament.game, tournament.difficulty)
    if not keeps_kind or tournament.deal_count > count:
        require_offered(tournament.game)
        charge(tournament, player, address)
    deals.keep_first(tournament, tournament.deal_count if keeps_kind else 0)
    deals.keep_live_until(tournament, tournament.ends_at)
    news.changed(tournament.id)
    return tournament


def managed_by(player: Player, tournament_id: str) -> Tournament:
    """Returns the tournament, locked exclusively, if the player may manage it."""
    return locks.exclusive(require_manager(player, tournament_id).id)


def require_manager(player: Player, tournament_id: str) -> Tournament:
    tournament = selectors.tournament_for(player, tournament_id)
    if not selectors.can_manage(player.id, tournament):
        raise Refusal(Code.FORBIDDEN, "Only its creator or a club's admin can manage a tournament.")
    return tournament


def new_name_in_club(typed: str, club_id: str, own_id: str | None = None) -> str:
    """Checks the name against those of the tournaments that it would be listed with."""
    others = Tournament.objects.filter(selectors.unfinished(clock.now()), club=club_id)
    if own_id:
        others = others.exclude(pk=own_id).exclude(season=own_id)
    return new_title(typed, beside=others.values_list("name", flat=True))


def _new_name(tournament: Tournament, typed: str) -> str:
    if tournament.club_id:
        return new_name_in_club(typed, tournament.club_id, tournament.season_id or tournament.id)
    name = new_title(typed)
    for listed_name in schedule.LISTED_NAMES:
        if are_twins(name, listed_name):
            raise invalid(
                "name", f"“{listed_name}” is the site's own tournament. Try another name."
            )
    return name


def _apply(tournament: Tournament, terms: Mapping[str, Any]) -> None:
    """Takes all of the terms for a new tournament, and any of them for a stored one."""
    if "name" in terms and is_change(tournament, terms["name"]):
        tournament.name = _new_name(tournament, terms["name"])
    for term in _COLUMNS.keys() & terms.keys():
        setattr(tournament, _COLUMNS[term], terms[term])
    seconds = terms.get("duration_s")
    duration = timedelta(seconds=seconds) if seconds else tournament.duration
    tournament.time_zone = terms.get("time_zone") or tournament.time_zone
    if "starts_at" in terms or "time_zone" in terms:
        wanted = terms.get("starts_at", tournament.starts_at)
        start = checked_start(wanted, terms.get("time_zone"), tournament.time_zone)
        tournament.starts_at, tournament.local_start = start
    tournament.ends_at, tournament.cut_short_by = tournament.starts_at + duration, timedelta(0)


def _require_after_the_last(tournament: Tournament) -> None:
    others = Tournament.objects.filter(selectors.unfinished(tournament.starts_at))
    if tournament.season and others.filter(season=tournament.season).exclude(pk=tournament.pk):
        raise invalid("starts_at", "It cannot start until the one before it has ended.")


def checked_start(wanted: datetime | None, given_zone: str | None, time_zone: str) -> Start:
    """None is now. A time with no offset needs a zone to be given with it."""
    now = clock.now()
    if wanted and not (wanted.tzinfo or given_zone):
        raise invalid("starts_at", "starts_at: Give an offset, such as Z, or a time_zone.")
    # Roughly at first, since the calendar's first and last days cannot be moved between zones.
    if wanted and wanted.replace(tzinfo=UTC) > now + FURTHEST_START:
        raise invalid("starts_at", "A tournament starts within a year.")
    is_ancient = wanted is not None and wanted.year < now.year - 1
    start = start_at(now if is_ancient else wanted or now, time_zone)
    if is_ancient or start.at < now - _START_GRACE:
        raise invalid("starts_at", "That start is in the past.")
    return start._replace(at=max(start.at, now))


def require_room_for(tournament: Tournament) -> None:
    unfinished = Tournament.objects.filter(selectors.unfinished(clock.now()))
    if unfinished.filter(creator=tournament.creator).count() >= limits.MOST_OPEN_PER_CREATOR:
        raise _too_many("A player", limits.MOST_OPEN_PER_CREATOR)
    if tournament.club and unfinished.filter(club=tournament.club).count() >= (
        limits.MOST_OPEN_PER_CLUB
    ):
        raise _too_many("A club", limits.MOST_OPEN_PER_CLUB)


def _too_many(who: str, most: int) -> Refusal:
    message = f"{who} can have {most} tournaments on or to come. Cancel one, or wait for its end."
    return Refusal(Code.LIMIT_REACHED, message)


def charge(tournament: Tournament, player: Player, address: str) -> None:
    """Limits a player's new deals per day, and the deals in their unfinished tournaments."""
    cost = limits.cost_of(tournament.deal_count, tournament.difficulty)
    theirs = player.tournaments.filter(selectors.unfinished(clock.now())).exclude(pk=tournament.pk)
    held = sum(limits.cost_of(*each) for each in theirs.values_list("deal_count", "difficulty"))
    if held + cost > limits.MOST_OPEN_DEALS:
        raise Refusal(
            Code.LIMIT_REACHED,
            f"Your unfinished tournaments can have {limits.MOST_OPEN_DEALS:,} deals between them, "
            f"and one of a given difficulty counts as {limits.RATED_DEAL_COST}.",
        )
    limits.spend_deals(player.id, address, cost)
