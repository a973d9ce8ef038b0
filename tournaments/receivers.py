from typing import Any

from django.db.models.signals import post_delete, post_save, pre_delete
from django.dispatch import receiver

from accounts.models import Player
from accounts.signals import guest_merging
from clubs.models import Club
from clubs.signals import club_closing, membership_ended
from games.models import Attempt, Mode, Status
from games.signals import attempt_changed
from tournaments import news
from tournaments.models import Tournament
from tournaments.services import entries, merging, organising, results


@receiver(attempt_changed)
def count_the_game(attempt: Attempt, **_: Any) -> None:
    if attempt.mode == Mode.TOURNAMENT and attempt.status != Status.PLAYING:
        results.settle(results.ended().filter(attempt=attempt))


@receiver(guest_merging)
def bring_entries_along(guest: Player, account: Player, **_: Any) -> None:
    merging.hand_over(guest, account)


@receiver(membership_ended)
def leave_with_the_club(club: Club, player: Player, **_: Any) -> None:
    entries.leave_with_the_club(player, club)


@receiver(club_closing)
def end_with_the_club(club: Club, **_: Any) -> None:
    organising.call_off_all(club)


@receiver(post_save, sender=Player)
def follow_the_player(instance: Player, update_fields: frozenset[str] | None, **_: Any) -> None:
    if update_fields and update_fields & {"hidden", "name"}:
        entries.follow(instance.pk)


@receiver(pre_delete, sender=Player)
def leave_the_standings(instance: Player, **_: Any) -> None:
    entries.follow(instance.pk)


@receiver(post_delete, sender=Tournament)
def close_its_sockets(instance: Tournament, **_: Any) -> None:
    if not instance.is_closed:
        news.changed(instance.pk)
