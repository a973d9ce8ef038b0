"""Runs the searches that questions lack. Only workers import this, since it starts the solver."""

from analysis.models import Finding
from analysis.selectors import Aim, Search
from analysis.services import questions
from common.http.threads import release_connection
from faceup_engine.notation import format_line
from faceup_solver.process import solve_in_child
from games.models import Attempt

CPU_SECONDS = {Aim.DECIDE: 2.0, Aim.SHORTEN: 0.3, Aim.GUESS: 0.2}


def advance(question: str, attempt_id: str, version: str) -> bool:
    """Runs one search, or returns False if none is missing."""
    attempt = Attempt.objects.select_related("deal").filter(pk=attempt_id, version=version).first()
    missing = questions.missing_search(question, attempt) if attempt else None
    if missing:
        run(missing)
    return missing is not None


def run(search: Search) -> None:
    release_connection()
    shortest = search.aim is Aim.SHORTEN
    found = solve_in_child(search.game, search.board, CPU_SECONDS[search.aim], shortest=shortest)
    finding = Finding(key=search.key, verdict=found.verdict, line=format_line(found.line or ()))
    Finding.objects.bulk_create([finding], ignore_conflicts=True)
