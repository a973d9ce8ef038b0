"""Creating, editing and cancelling a tournament."""

from collections.abc import Mapping
from datetime import UTC, datetime, timedelta
from typing import Any

from django.db import transaction

from accounts.look_alikes import are_twins
from accounts.models import Player
from accounts.name_rules import is_change, new_title
from accounts.services import players
from clubs.models import Club
from clubs.selectors import membership_of
from clubs.services import locks as club_locks
from common import clock
from common.errors import Code, Refusal, invalid
from games.models import Deal, League
from games.offer import require_offered
from tournaments import limits, news, selectors
from tournaments.models import FURTHEST_START, Phase, Repeat, Tournament
from tournaments.recurrence import start_at
from tournaments.services import deals, locks, results, schedule

# A form takes a while to fill in, and a client's clock may be behind.
_STILL_NOW = timedelta(minutes=5)
_COLUMNS = {"game": "game", "deals": "deal_count", "by": "metric", "difficulty": "difficulty"}


@transaction.atomic
def create(creator: Player, terms: Mapping[str, Any], address: str) -> Tournament:
    """`terms` are a NewTournament. The creator is not entered."""
    players.lock(creator.id)
    tournament = Tournament(creator=creator, league=terms["league"] or League.of_player(creator))
    tournament.series = tournament.id
    if terms["club"]:
        club_locks.club(terms["club"])
        tournament.club = membership_of(creator, terms["club"]).club
    _apply(tournament, terms)
    require_offered(tournament.game)
    _require_room_for(tournament)
    _charge(tournament, creator, address)
    tournament.save()
    return tournament


@transaction.atomic
def edit(player: Player, tournament_id: str, changes: Mapping[str, Any], address: str) -> None:
    """Entrants stay entered. For a repeating one, those after it follow suit."""
    players.lock(player.id)
    tournament = managed_by(player, tournament_id)
    if (phase := tournament.phase(clock.now())) is Phase.RUNNING:
        raise Refusal(Code.TOURNAMENT_STARTED, "This tournament has started, so its terms stand.")
    if phase is not Phase.SCHEDULED:
        raise results.already_over(tournament)
    kind, count = (tournament.game, tournament.difficulty), tournament.deal_count
    _apply(tournament, changes)
    keeps_kind = kind == (tournament.game, tournament.difficulty)
    if not keeps_kind or tournament.deal_count > count:
        require_offered(tournament.game)
        _charge(tournament, player, address)
    tournament.save()
    deals.keep_first(tournament, tournament.deal_count if keeps_kind else 0)
    _set_live_until(tournament, tournament.ends_at)
    if tournament.entrants.exists():
        deals.call_for(tournament)
    news.changed(tournament.id)


def cancel(player: Player, tournament_id: str, *, with_series: bool = False) -> None:
    """Safe to repeat. What was played stays to be seen."""
    with transaction.atomic():
        _call_off(managed_by(player, tournament_id), with_series)
    results.close(tournament_id)
    schedule.catch_up()


@transaction.atomic
def cancel_as_staff(tournament_id: str) -> None:
    """A club's series ends with it. The site's own go on."""
    tournament = locks.alone(tournament_id)
    _call_off(tournament, with_series=not tournament.is_listed)


def call_off_all(club: Club) -> None:
    """Needs the club locked, as it is about to be deleted with them."""
    now = clock.now()
    for pk in club.tournaments.filter(is_closed=False).order_by("pk").values_list("pk", flat=True):
        if not (tournament := locks.alone(pk)).is_over(now):
            _mark_cancelled(tournament, now)


def _call_off(tournament: Tournament, with_series: bool) -> None:
    """Needs it locked alone. Whoever next reads it closes it."""
    now = clock.now()
    if tournament.phase(now) is Phase.FINISHED:
        raise results.already_over(tournament)
    if with_series:
        Tournament.objects.filter(pk=tournament.pk).update(awaits_sequel=False, repeat="")
        later = Tournament.objects.filter(series=tournament.series, awaits_sequel=True)
        while pk := later.values_list("pk", flat=True).first():
            if (sequel := locks.alone(pk)).phase(now) is Phase.SCHEDULED:
                _mark_cancelled(sequel, now)
            later.filter(pk=pk).update(awaits_sequel=False, repeat="")
    _mark_cancelled(tournament, now)


def managed_by(player: Player, tournament_id: str) -> Tournament:
    """Locks it alone."""
    if player.id not in selectors.organisers(selectors.tournament_for(player, tournament_id)):
        raise Refusal(Code.FORBIDDEN, "Only its creator or a club's admin can manage a tournament.")
    return locks.alone(tournament_id)


def _mark_cancelled(tournament: Tournament, now: datetime) -> None:
    if not tournament.cancelled_at:
        tournament.cancelled_at, tournament.awaits_deals = now, False
        tournament.save(update_fields=["cancelled_at", "awaits_deals"])
        # The games end in the same commit that opens their deals to hints.
        results.expire_games(tournament)
        _set_live_until(tournament, now)
        news.changed(tournament.id)


def _set_live_until(tournament: Tournament, moment: datetime) -> None:
    Deal.objects.filter(in_tournament__tournament=tournament).update(live_until=moment)


def _new_name(tournament: Tournament, typed: str) -> str:
    """Held against those that it would be listed with."""
    if tournament.club_id:
        coming = Tournament.objects.filter(selectors.unfinished(clock.now()))
        others = coming.filter(club=tournament.club_id).exclude(series=tournament.series)
        return new_title(typed, beside=others.values_list("name", flat=True))
    name = new_title(typed)
    for sites_own in schedule.SITES_OWN_NAMES:
        if are_twins(name, sites_own):
            raise invalid("name", f"“{sites_own}” is the site's own tournament. Try another name.")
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
        if wanted and not (wanted.tzinfo or terms.get("time_zone")):
            raise invalid("starts_at", "starts_at: Give an offset, such as Z, or a time_zone.")
        _set_start(tournament, wanted)
    tournament.ends_at = tournament.starts_at + duration
    if "repeat" in terms:
        tournament.repeat, tournament.awaits_sequel = terms["repeat"] or "", bool(terms["repeat"])
    if tournament.repeat and tournament.club_id is None:
        raise invalid("repeat", "Only a club's tournament can repeat.")
    if tournament.repeat and duration > Repeat(tournament.repeat).period:
        message = f"A tournament that repeats {tournament.repeat} must end before the next begins."
        raise invalid("duration_s", message)


def _set_start(tournament: Tournament, wanted: datetime | None) -> None:
    now = clock.now()
    # Roughly at first, since the calendar's first and last days cannot be moved between zones.
    if wanted and wanted.replace(tzinfo=UTC) > now + FURTHEST_START:
        raise invalid("starts_at", "A tournament starts within a year.")
    is_ancient = wanted is not None and wanted.year < now.year - 1
    start = start_at(now if is_ancient else wanted or now, tournament.time_zone)
    if is_ancient or start.at < now - _STILL_NOW:
        raise invalid("starts_at", "That start is in the past.")
    tournament.starts_at, tournament.local_start = max(start.at, now), start.local


def _require_room_for(tournament: Tournament) -> None:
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


def _charge(tournament: Tournament, player: Player, address: str) -> None:
    """The rate limit stops making and cancelling. The total stops repeating ones piling up."""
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
