from typing import Any

from analysis.models import Plan
from analysis.selectors import Study
from games.engine.notation import format_line
from games.models import Attempt
from games.solver.verdict import Verdict


def hint(attempt: Attempt) -> dict[str, Any]:
    study = Study(attempt)
    verdict, move, undo_to = study.verdict(attempt.moves), None, None
    if line := study.known_win(attempt.moves):
        move = str(line[0])
        plan = Plan(attempt=attempt, board=attempt.board, line=format_line(line))
        Plan.objects.bulk_create(
            [plan],
            update_conflicts=True,
            unique_fields=["attempt"],
            update_fields=["board", "line"],
        )
    elif verdict is Verdict.UNWINNABLE:
        undo_to = study.turning_point().winnable_until
    return {"verdict": verdict, "move": move, "undo_to": undo_to, "version": attempt.version}
