"""Entering, leaving, and being dealt the next deal."""

from collections.abc import Collection
from datetime import datetime
from math import ceil

from django.db import transaction
from django.db.models import F, Q

from accounts.models import Player
from accounts.services import players
from clubs.models import Club
from common import clock
from common.errors import Code, Refusal
from games import limits as game_limits
from games.models import Attempt, League, Mode, Status
from games.offer import offered, require_offered
from games.selectors import own_attempt
from games.services import attempts
from tournaments import limits, news, selectors
from tournaments.models import Entrant, Phase, Result, Season, Tournament
from tournaments.services import amendments, deals, locks, naming, organising, results


class _DealMissing(Exception):
    def __init__(self, tournament: Tournament, number: int) -> None:
        self.tournament, self.number = tournament, number


class _GameUncounted(Exception):
    """The entrant's last game has ended, but its result is not recorded yet."""


def join(player: Player, tournament_id: str, address: str, name: str | None = None) -> None:
    """Safe to repeat. One who left carries on where they stopped. They can take a new name."""
    with transaction.atomic():
        player, tournament = _lock_for_entrant(player, tournament_id)
        if tournament.is_over(clock.now()):
            raise results.already_over(tournament)
        _require_open_to(player, tournament)
        naming.rename(player, name)
        _charge_for_a_round(tournament, player, address)
        entrants = tournament.entrants.select_for_update(no_key=True)
        entrant, is_new = entrants.get_or_create(
            tournament=tournament, player=player, defaults={"is_ranked": not player.hidden}
        )
        _require_not_removed(entrant)
        if is_new or entrant.has_left:
            entrants.filter(pk=entrant.pk).update(has_left=False)
            news.changed(tournament.id)
    deals.request_missing(tournament)


@transaction.atomic
def leave(player: Player, tournament_id: str) -> None:
    """Safe to repeat. The clock of a game in play runs on."""
    player, tournament = _lock_for_entrant(player, tournament_id)
    if not tournament.is_over(clock.now()):
        _withdraw(player, tournament)


def next_attempt(
    player: Player, tournament_id: str, address: str, browser: str | None = None
) -> tuple[Attempt, bool]:
    """Returns the attempt in play, or else a new one, and whether it is new."""
    while True:
        try:
            return _next_attempt(player, tournament_id, address, browser)
        except _GameUncounted:
            results.settle(results.ended().filter(entrant__player=player))
        except _DealMissing as missing:
            _charge_for_a_round(missing.tournament, player, address)
            deals.wait_for(missing.tournament, missing.number)


@transaction.atomic
def _next_attempt(
    player: Player, tournament_id: str, address: str, browser: str | None
) -> tuple[Attempt, bool]:
    player, tournament = _lock_for_entrant(player, tournament_id)
    entrant = locks.entrant(tournament, player.id)
    now = clock.now()
    if tournament.is_over(now):
        raise results.already_over(tournament)
    if entrant:
        _require_not_removed(entrant)
    if tournament.phase(now) is Phase.SCHEDULED:
        wait_s = ceil((tournament.starts_at - now).total_seconds())
        message = f"This tournament starts at {tournament.starts_at:%H:%M UTC on %Y-%m-%d}."
        raise Refusal(Code.NOT_STARTED, message, retry_after=wait_s)
    if entrant is None and tournament.is_round:
        _require_open_to(player, tournament)
        entrant = tournament.entrants.create(player=player, is_ranked=not player.hidden)
    if entrant is None or entrant.has_left:
        raise Refusal(Code.FORBIDDEN, "You are not in this tournament. Join it first.")
    begun = dict(entrant.results.values_list("attempt", "status"))
    if in_play := next((pk for pk, status in begun.items() if status == Status.PLAYING), None):
        if (attempt := own_attempt(player, in_play)).status != Status.PLAYING:
            raise _GameUncounted
        return attempt, False
    if (number := len(begun) + 1) > tournament.deal_count:
        raise Refusal(Code.NO_MORE_DEALS, "You have played every deal of this tournament.")
    if (deal := deals.numbered(tournament, number)) is None:
        raise _DealMissing(tournament, number)
    game_limits.spend_new_attempt(player.id, address)
    attempt = attempts.begin(
        player, deal, Mode.TOURNAMENT, now, address, browser, expires_at=tournament.ends_at
    )
    Result.objects.create(attempt=attempt, entrant=entrant, number=number)
    news.changed(tournament.id)
    return attempt, True


def set_removed(organiser: Player, tournament_id: str, player_id: str, removed: bool) -> None:
    """Removes an entrant and their results, or restores them. It works after the end too."""
    with transaction.atomic():
        tournament = organising.managed_by(organiser, tournament_id)
        entrant = locks.entrant(tournament, player_id)
        if entrant is None and removed and _is_in_unentered(player_id, tournament):
            entrant = tournament.entrants.create(player_id=player_id)
        if entrant is None:
            raise Refusal(Code.NOT_FOUND, "This tournament has no such entrant.")
        entrant.is_removed, entrant.is_ranked = removed, not (removed or entrant.player.hidden)
        entrant.save(update_fields=["is_removed", "is_ranked"])
        amendments.record(tournament.entrants.filter(pk=entrant.pk))
        if removed:
            _end_games(entrant, tournament)
        news.changed(tournament.id)
    results.settle(results.ended().filter(entrant=entrant))


def leave_with_the_club(player: Player, club: Club, since: datetime) -> None:
    """They can no longer see its tournaments, so a game in play ends. Their results stay."""
    club.seasons.filter(creator=player).update(creator=None)
    # A final table keeps those who were members at its end.
    player.former_seasons.add(*club.seasons.filter(ends_at__range=(since, clock.now())))
    unfinished = club.tournaments.filter(selectors.unfinished(clock.now()))
    entered = Q(pk__in=player.tournament_entries.values("tournament"))
    theirs = unfinished.filter(pk__in=locks.all_of(unfinished.filter(entered | Q(creator=player))))
    locks.all_of(player.tournament_entries.filter(tournament__in=theirs))
    # Otherwise these would count against the player's limits, with no way to cancel them.
    theirs.filter(creator=player).update(creator=None)
    for tournament in theirs:
        if entrant := _withdraw(player, tournament):
            _end_games(entrant, tournament)
            results.settle(results.ended().filter(entrant=entrant))
    for pk in club.tournaments.filter(is_closed=False).values_list("pk", flat=True):
        news.changed(pk)  # which closes their sockets


@transaction.atomic(savepoint=False)
def refresh_player(player_id: str) -> None:
    """Updates the standings after a player is renamed, hidden or shown again."""
    entries = Entrant.objects.filter(player=player_id, is_removed=False)
    if outdated := locks.all_of(entries.filter(is_ranked=F("player__hidden"))):
        entries.filter(pk__in=outdated).update(is_ranked=~F("is_ranked"))
        amendments.record(entries.filter(pk__in=outdated))
    for pk in entries.filter(tournament__is_closed=False).values_list("tournament", flat=True):
        news.changed(pk)


def remove_players(player_ids: Collection[str]) -> None:
    """For players who are being deleted, with all that is tied to them locked."""
    Season.objects.filter(creator__in=player_ids).update(creator=None)
    Tournament.objects.filter(creator__in=player_ids).update(creator=None)
    open_entries = Entrant.objects.filter(player__in=player_ids, tournament__is_closed=False)
    for pk in open_entries.values_list("tournament", flat=True):
        news.changed(pk)
    open_entries.delete()


def _lock_for_entrant(player: Player, tournament_id: str) -> tuple[Player, Tournament]:
    player, tournament = players.lock(player.id), locks.shared(tournament_id)
    if not selectors.admitted(tournament, [player.id]):
        raise selectors.no_such_tournament()
    return player, tournament


def _require_open_to(player: Player, tournament: Tournament) -> None:
    if League.of_player(player) != tournament.league:
        raise Refusal(Code.FORBIDDEN, f"This tournament is for {tournament.league} only.")
    # A tournament that already has an entrant goes ahead even if its game is withdrawn.
    if tournament.game not in offered() and not tournament.entrants.exists():
        require_offered(tournament.game)


def _is_in_unentered(player_id: str, tournament: Tournament) -> bool:
    members = Player.objects.filter(pk__in=selectors.admitted(tournament, [player_id]))
    return any(tournament.includes(member, clock.now()) for member in members)


def _charge_for_a_round(tournament: Tournament, player: Player, address: str) -> None:
    """Its deals count against its club's limit, and that of the player who first asks for them.

    The creator has paid for the first round's.
    """
    if tournament.is_round and tournament.number > 1 and not tournament.awaits_deals:
        cost = limits.cost_of(deals.missing(tournament), tournament.difficulty)
        if cost:
            limits.spend_deals(player.id, address, cost)
            limits.ROUND_DEALS.spend(str(tournament.club_id), cost)


def _require_not_removed(entrant: Entrant) -> None:
    if entrant.is_removed:
        raise Refusal(Code.FORBIDDEN, "An organiser has removed you from this tournament.")


def _withdraw(player: Player, tournament: Tournament) -> Entrant | None:
    """Returns the entry if it stays, as it has results or records a removal."""
    entrant = locks.entrant(tournament, player.id)
    if entrant is None:
        return None
    news.changed(tournament.id)
    if not (entrant.is_removed or entrant.results.exists()):
        entrant.delete()
        return None
    entrant.has_left = True
    entrant.save(update_fields=["has_left"])
    return entrant


def _end_games(entrant: Entrant, tournament: Tournament) -> None:
    in_play = entrant.results.filter(status=Status.PLAYING).values_list("attempt", flat=True)
    attempts.expire_at(list(in_play), min(clock.now(), tournament.over_at))
