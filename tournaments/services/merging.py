"""A guest's tournaments, as they sign in to an account."""

from accounts.models import Player
from common import clock
from games.services import attempts
from tournaments import news
from tournaments.models import Entrant, Tournament
from tournaments.services import locks, results


def hand_over(guest: Player, account: Player) -> None:
    """Inside the merge's transaction, with both players locked."""
    entered = set(guest.tournament_entries.values_list("tournament", flat=True))
    for pk in sorted(entered | set(guest.tournaments.values_list("pk", flat=True))):
        tournament = locks.alone(pk)
        entrants = tournament.entrants.select_for_update(no_key=True)
        if guests := entrants.filter(player=guest).first():
            _unite(tournament, guests, entrants.filter(player=account).first(), account)
        news.changed(pk)
    guest.tournaments.update(creator=account)


def _unite(tournament: Tournament, guests: Entrant, own: Entrant | None, account: Player) -> None:
    """The account's own try at a deal stands, and a deal that only the guest saw is spent."""
    kept = own or guests
    if own:
        now, begun = clock.now(), own.results.count()
        # After the end, two entries must not add up to a better one than either.
        if not (begun and tournament.is_over(now)):
            guests.results.filter(number__gt=begun).update(entrant=own)
        doubled = list(guests.results.values_list("attempt", flat=True))
        attempts.expire_at(doubled, min(now, tournament.over_at))
        own.has_left &= guests.has_left
        own.is_removed |= guests.is_removed
        guests.delete()
    kept.player, kept.is_ranked = account, not (kept.is_removed or account.hidden)
    kept.save()
    results.add_up([kept.pk])
