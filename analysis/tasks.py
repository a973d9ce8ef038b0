from celery import shared_task

from games.engine.variants import GAMES
from games.solver.child import child_for


@shared_task(name="analysis.hints.warm_up")
def warm_up() -> None:
    """Compiles the solver before anyone is waiting for it."""
    for game in GAMES.values():
        child_for(game)
