from datetime import datetime
from typing import Any

from django.db.models.signals import post_save
from django.dispatch import receiver

from accounts.models import Player
from accounts.signals import guest_merging, players_leaving, players_locked
from clubs.models import Club
from clubs.signals import club_closing, membership_ended
from games.models import Attempt, Mode, Status
from games.signals import attempt_changed
from tournaments.services import cancelling, entries, locks, merging, results


@receiver(attempt_changed)
def count_the_game(attempt: Attempt, **_: Any) -> None:
    """A person's win is counted after its examination."""
    if attempt.mode == Mode.TOURNAMENT and attempt.status != Status.PLAYING and not attempt.hold:
        results.settle(results.ended().filter(attempt=attempt))


@receiver(players_locked)
def take_locks(player_ids: list[str], **_: Any) -> None:
    locks.all_of_players(player_ids)


@receiver(guest_merging)
def merge_entries(guest: Player, account: Player, **_: Any) -> None:
    merging.merge_guest(guest, account)


@receiver(membership_ended)
def leave_with_the_club(club: Club, player: Player, since: datetime, **_: Any) -> None:
    entries.leave_with_the_club(player, club, since)


@receiver(club_closing)
def end_with_the_club(club: Club, **_: Any) -> None:
    cancelling.cancel_all(club)


@receiver(post_save, sender=Player)
def refresh_player_entries(
    instance: Player, update_fields: frozenset[str] | None, **_: Any
) -> None:
    if update_fields and update_fields & {"hidden", "name"}:
        entries.refresh_player(instance.pk)


@receiver(players_leaving)
def leave_the_standings(players: list[Player], **_: Any) -> None:
    entries.remove_players([each.pk for each in players])
