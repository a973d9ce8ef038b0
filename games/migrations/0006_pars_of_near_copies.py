from typing import Any

from django.db import migrations
from django.db.models import Q
from django.utils import timezone

from faceup_engine.board import Board
from games.likeness import Original, likeness_of


def forget_pars(apps: Any, _: Any) -> None:
    """A layout that is like a live deal has no par. It gets one again once that deal is over."""
    deals = apps.get_model("games", "Deal").objects
    live = deals.filter(Q(live_until__gt=timezone.now()) | Q(reserve__seed_kind="secret"))
    originals = [Original(Board.from_json(each)) for each in live.values_list("board", flat=True)]
    searched = deals.filter(seed=None).exclude(verdict="").values_list("pk", "board")
    copies = [
        pk for pk, board in searched.iterator() if likeness_of(Board.from_json(board), originals)
    ]
    for pk in copies:
        deals.filter(pk=pk).update(
            verdict="", solution="", par=None, par_is_proven=False, difficulty=None
        )


class Migration(migrations.Migration):
    dependencies = [("games", "0005_indexes")]

    operations = [migrations.RunPython(forget_pars, migrations.RunPython.noop)]
