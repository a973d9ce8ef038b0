from typing import Any

from analysis.models import Plan
from analysis.selectors import Analysis
from faceup_engine.notation import format_line
from faceup_solver.verdict import Verdict
from games.models import Attempt


def hint(attempt: Attempt) -> dict[str, Any]:
    analysis = Analysis(attempt)
    verdict, move, undo_to = analysis.verdict(attempt.moves), None, None
    if line := analysis.known_win(attempt.moves):
        move = str(line[0])
        plan = Plan(attempt=attempt, board=attempt.board, line=format_line(line))
        Plan.objects.bulk_create(
            [plan],
            update_conflicts=True,
            unique_fields=["attempt"],
            update_fields=["board", "line"],
        )
    elif verdict is Verdict.UNWINNABLE:
        undo_to = analysis.turning_point().winnable_until
    return {"verdict": verdict, "move": move, "undo_to": undo_to, "version": attempt.version}
