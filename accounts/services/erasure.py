"""The second half of a deletion or a merge: removes a deleted player's rows, in batches."""

from contextlib import suppress

from django.db import transaction
from django.db.models import SET_NULL, ForeignObjectRel

from accounts.models import Player
from accounts.signals import history_erasing, history_merging
from common.batches import batched, paced
from common.errors import Refusal

_BATCH_SIZE = 40


def erase(player: Player) -> None:
    """Outside any transaction. Safe to repeat, and to do twice at once."""
    if player.merged_into_id:
        # Locking the account is refused once it is deleted too. The rest is then erased.
        with suppress(Refusal):
            history_merging.send(Player, guest=player, account_id=player.merged_into_id)
    history_erasing.send(Player, player=player)
    # The highest app's rows go first, as deleting a lower one's would take many of them along.
    for relation in reversed(Player._meta.get_fields(include_hidden=True)):
        if isinstance(relation, ForeignObjectRel) and not relation.many_to_many:
            _detach(relation, player)
    Player.objects.filter(pk=player.pk).delete()


def erase_unfinished() -> int:
    """For deletions and merges that a crash cut short. Returns how many there were."""
    deleted = list(Player.objects.filter(deleted_at__isnull=False))
    for player in deleted:
        erase(player)
    return len(deleted)


def _detach(relation: ForeignObjectRel, player: Player) -> None:
    """Applies the foreign key's on_delete rule, in batches."""
    name, table = relation.field.name, relation.field.model._base_manager
    keys = table.filter(**{name: player}).values_list("pk", flat=True)
    for ids in paced(batched(keys, _BATCH_SIZE)):
        with transaction.atomic():
            # Waits for moves in flight, whose log entries would otherwise outlive their attempt.
            locked = table.filter(pk__in=ids).order_by("pk").select_for_update()
            theirs = [pk for pk, owner in locked.values_list("pk", name) if owner == player.pk]
            rows = table.filter(pk__in=theirs)
            if relation.on_delete is SET_NULL:
                rows.update(**{name: None})
            else:
                rows.delete()
