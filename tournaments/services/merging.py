"""Moves a guest's tournaments and entries to the account that they sign in to."""

from accounts.models import Player
from common import clock
from games.services import attempts
from tournaments import news
from tournaments.models import Entrant
from tournaments.services import amendments, results
from tournaments.services.entries import refresh_player


def merge_guest(guest: Player, account: Player) -> None:
    """Inside the merge's transaction, with all that is tied to either player locked."""
    entries = guest.tournament_entries.all()
    amendments.record(entries)
    for pk in entries.filter(tournament__is_closed=False).values_list("tournament", flat=True):
        news.changed(pk)
    doubled = account.tournament_entries.filter(tournament__in=entries.values("tournament"))
    for own in doubled.select_related("tournament"):
        _merge_pair(entries.get(tournament=own.tournament), own)
    entries.update(player=account)
    guest.tournaments.update(creator=account)
    guest.seasons.update(creator=account)
    account.former_seasons.add(*guest.former_seasons.all())
    refresh_player(account.id)


def _merge_pair(guests: Entrant, own: Entrant) -> None:
    """Keeps the account's try at each deal, and the guest's where the account has none."""
    tournament, now, begun = own.tournament, clock.now(), own.results.count()
    # After the end, two entries must not add up to a better one than either.
    if not (begun and tournament.is_over(now)):
        guests.results.filter(number__gt=begun).update(entrant=own)
    doubled = list(guests.results.values_list("attempt", flat=True))
    attempts.expire_at(doubled, min(now, tournament.over_at))
    own.has_left &= guests.has_left
    own.is_removed |= guests.is_removed
    own.is_ranked &= not own.is_removed
    guests.delete()
    own.save()
    results.update_totals([own.pk])
