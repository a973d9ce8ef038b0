"""Creating, editing and cancelling a tournament."""

from collections.abc import Mapping
from datetime import UTC, datetime, timedelta
from typing import Any

from django.db import transaction
from django.db.models import Q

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
from tournaments.recurrence import set_end, start_at
from tournaments.services import deals, locks, results, schedule

# A form takes a while to fill in, and a client's clock may be behind.
_START_GRACE = timedelta(minutes=5)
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
    tournament = managed_by(player, tournament_id)
    if (phase := tournament.phase(clock.now())) is Phase.RUNNING:
        raise Refusal(
            Code.TOURNAMENT_STARTED, "This tournament has started, so it cannot be edited."
        )
    if phase is not Phase.SCHEDULED:
        raise results.already_over(tournament)
    kind, count = (tournament.game, tournament.difficulty), tournament.deal_count
    _apply(tournament, changes)
    if "starts_at" in changes:
        _require_after_the_last(tournament)
    tournament.revision += 1
    keeps_kind = kind == (tournament.game, tournament.difficulty)
    if not keeps_kind or tournament.deal_count > count:
        require_offered(tournament.game)
        _charge(tournament, player, address)
    tournament.save()
    deals.keep_first(tournament, tournament.deal_count if keeps_kind else 0)
    _set_live_until(tournament, tournament.ends_at)
    news.changed(tournament.id)
    return tournament


def cancel(player: Player, tournament_id: str, *, with_series: bool = False) -> None:
    """Safe to repeat. What was played stays to be seen."""
    with transaction.atomic():
        _cancel(_require_manager(player, tournament_id), with_series)
    results.close(tournament_id)
    schedule.catch_up()


@transaction.atomic
def cancel_as_staff(tournament_id: str) -> None:
    """A club's series ends with it. The site's own go on."""
    if tournament := Tournament.objects.filter(pk=tournament_id).first():
        _cancel(tournament, with_series=not tournament.is_listed)


def cancel_all(club: Club) -> None:
    """Needs the club locked, as it is being deleted."""
    live = locks.all_of(club.tournaments.filter(selectors.LIVE))
    for tournament in Tournament.objects.filter(pk__in=live):
        _stop(tournament, ends_series=True)


def _cancel(asked: Tournament, with_series: bool) -> None:
    affected = Q(pk=asked.pk)
    if with_series and asked.club_id:
        club_locks.club(asked.club_id)  # so that it gets no sequel meanwhile
        affected |= Q(series=asked.series, awaits_sequel=True)
    locked = locks.all_of(Tournament.objects.filter(affected))
    for tournament in Tournament.objects.filter(pk__in=locked):
        if tournament == asked and tournament.phase(clock.now()) is Phase.FINISHED:
            raise results.already_over(tournament)
        is_another_on = tournament != asked and tournament.phase(clock.now()) is Phase.RUNNING
        _stop(tournament, ends_series=with_series, cancels=not is_another_on)


def _stop(tournament: Tournament, *, ends_series: bool, cancels: bool = True) -> None:
    """The caller holds its exclusive lock. The next request that reads it closes it."""
    now = clock.now()
    if ends_series:
        tournament.awaits_sequel, tournament.repeat = False, ""
    if cancels and not tournament.is_over(now):
        tournament.cancelled_at, tournament.awaits_deals = now, False
        # The games end in the same commit that opens their deals to hints.
        results.expire_games(tournament)
        _set_live_until(tournament, now)
    # Save only once. A second update would lock the creator's row too, against the lock order.
    tournament.save(update_fields=["awaits_sequel", "repeat", "cancelled_at", "awaits_deals"])
    news.changed(tournament.id)


def managed_by(player: Player, tournament_id: str) -> Tournament:
    """Returns the tournament, locked exclusively, if the player may manage it."""
    return locks.exclusive(_require_manager(player, tournament_id).id)


def _require_manager(player: Player, tournament_id: str) -> Tournament:
    tournament = selectors.tournament_for(player, tournament_id)
    if not selectors.can_manage(player.id, tournament):
        raise Refusal(Code.FORBIDDEN, "Only its creator or a club's admin can manage a tournament.")
    return tournament


def _set_live_until(tournament: Tournament, moment: datetime) -> None:
    Deal.objects.filter(in_tournament__tournament=tournament).update(live_until=moment)


def _new_name(tournament: Tournament, typed: str) -> str:
    """Checks the name against those of the tournaments that it would be listed with."""
    if tournament.club_id:
        coming = Tournament.objects.filter(selectors.unfinished(clock.now()))
        others = coming.filter(club=tournament.club_id).exclude(series=tournament.series)
        return new_title(typed, beside=others.values_list("name", flat=True))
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
        if wanted and not (wanted.tzinfo or terms.get("time_zone")):
            raise invalid("starts_at", "starts_at: Give an offset, such as Z, or a time_zone.")
        _set_start(tournament, wanted)
    if "repeat" in terms:
        tournament.repeat, tournament.awaits_sequel = terms["repeat"] or "", bool(terms["repeat"])
    if tournament.repeat and tournament.club_id is None:
        raise invalid("repeat", "Only a club's tournament can repeat.")
    if tournament.repeat and duration > Repeat(tournament.repeat).period:
        message = f"A tournament that repeats {tournament.repeat} must end before the next begins."
        raise invalid("duration_s", message)
    set_end(tournament, duration)


def _require_after_the_last(tournament: Tournament) -> None:
    others = Tournament.objects.filter(selectors.unfinished(tournament.starts_at))
    if others.filter(series=tournament.series).exclude(pk=tournament.pk).exists():
        raise invalid("starts_at", "It cannot start until the one before it has ended.")


def _set_start(tournament: Tournament, wanted: datetime | None) -> None:
    now = clock.now()
    # Roughly at first, since the calendar's first and last days cannot be moved between zones.
    if wanted and wanted.replace(tzinfo=UTC) > now + FURTHEST_START:
        raise invalid("starts_at", "A tournament starts within a year.")
    is_ancient = wanted is not None and wanted.year < now.year - 1
    start = start_at(now if is_ancient else wanted or now, tournament.time_zone)
    if is_ancient or start.at < now - _START_GRACE:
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
