from celery import shared_task

from analysis.services import inquiries
from games.engine.variants import GAMES
from games.solver.child import child_for


@shared_task(name="analysis.hints.advance")
def advance(question: str, attempt_id: str, version: str) -> None:
    inquiries.advance(question, attempt_id, version)


@shared_task(name="analysis.hints.warm_up")
def warm_up() -> None:
    """Compiles the solver before anyone is waiting for it."""
    for game in GAMES.values():
        child_for(game)
