"""A visit for each task on the schedule, and for each of the heaviest things that can be done."""

import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from io import StringIO

from django.conf import settings
from django.core.management import call_command
from django.urls import reverse

from accounts.models import Player
from benchmarks.service.aged.fixtures import Fixtures
from benchmarks.service.aged.history import BIG_CLUB, GAME, PASSWORD, VETERAN
from benchmarks.service.aged.routes import prepared
from benchmarks.service.aged.visits import Recipe, Request, Visit
from config.celery import app
from games.models import Attempt
from races.models import Race


def periodic() -> Iterator[Visit]:
    app.loader.import_default_modules()
    for name in settings.PERIODIC_TASKS:
        yield Visit(f"task {name}", lambda data, name=name: app.tasks[name])


def heavy() -> Iterator[Visit]:
    """Each is done once, and the last ones leave no veteran."""
    rated = Race.objects.filter(game=GAME, rating_order__isnull=False).order_by("rating_order")
    wins = Attempt.objects.filter(player=VETERAN, ranked=True, status="won").order_by("date")
    veteran = Player.objects.filter(pk=VETERAN)
    jobs = {
        "back up": lambda data: _back_up,
        "rebuild": lambda data: partial(call_command, "rebuild_leaderboards", stdout=StringIO()),
        "void the newest rated race": _in_admin("void", rated.last),
        "void the oldest rated race": _in_admin("void", rated.first),
        "void a win of the veteran's": _in_admin("void", wins.first),
        "hide the veteran": _in_admin("hide", veteran.first),
        "show the veteran again": _in_admin("show", veteran.first),
        "sign in, as a guest with as many games": _sent("POST", "/account/sign-in", _old_guest),
        "delete the big club": _sent("DELETE", f"/api/v1/clubs/{BIG_CLUB}", lambda _: Request()),
        "delete the veteran": _sent(
            "POST", "/account/delete", lambda _: Request(body={"current": PASSWORD})
        ),
    }
    for name, prepare in jobs.items():
        yield Visit(name, prepare, is_linear=True, is_repeatable=False)


def _back_up() -> None:
    with tempfile.TemporaryDirectory() as folder:
        call_command("backup", f"{folder}/faceup.zip", stdout=StringIO())


def _old_guest(data: Fixtures) -> Request:
    return Request(body=data.account()[1], who=data.old_guest)


def _sent(method: str, path: str, recipe: Recipe) -> Callable[[Fixtures], Callable[[], None]]:
    return partial(prepared, method, path, recipe)


def _in_admin(action: str, find: Callable[[], object]) -> Callable[[Fixtures], Callable[[], None]]:
    def prepare(data: Fixtures) -> Callable[[], None]:
        row = find()
        path = reverse(f"admin:{row._meta.app_label}_{row._meta.model_name}_changelist")
        request = Request(body={"action": action, "_selected_action": row.pk}, who=data.staff)
        return prepared("POST", path, lambda _: request, data)

    return prepare
