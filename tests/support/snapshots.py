"""Builds once what many tests start from. Inserting its rows again costs far less."""

from django.apps import apps

from common import clock
from games.models import Deal

_made = {}


def built_once(build, *arguments):
    """What `build` returns, with its rows in the database. Call it before making any deal."""
    assert not Deal.objects.exists()
    key = build, arguments, clock.now()
    if key in _made:
        for model, rows in _made[key][1].items():
            model._base_manager.bulk_create(rows, ignore_conflicts=True)  # a migration made some
    else:
        _made[key] = build(*arguments), {m: [*m._base_manager.all()] for m in _own_models()}
    return _made[key][0]


def _own_models():
    return [model for model in apps.get_models() if not model.__module__.startswith("django.")]
