from celery import shared_task
from django.conf import settings

from analysis.services import searches
from faceup_solver.process import child_for, is_sound
from games.offer import offered
from games.services import supply


@shared_task(name="analysis.hints.advance")
def advance(question: str, attempt_id: str, version: str) -> None:
    # Whoever has no deal to play goes before a line of hints.
    supply.restock()
    searches.advance(question, attempt_id, version)


@shared_task(name="analysis.hints.warm_up")
def warm_up() -> None:
    """Compiles the solver before anyone is waiting for it, and tries a broken one again."""
    if not is_sound():
        for game in offered().values():
            child_for(game)


@shared_task(name="analysis.hints.stand_by")
def stand_by() -> None:
    """Somebody is playing, and may ask for a hint."""
    for game in offered().values():
        child_for(game, stay_s=settings.SOLVER_IDLE_SECONDS)
