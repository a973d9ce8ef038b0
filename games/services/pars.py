"""Par and difficulty, worked out in the background and set once."""

from datetime import datetime, timedelta

from django.conf import settings
from django.db.models import Q

from common import clock
from common.errors import Refusal
from faceup_engine.notation import format_line, parse_line
from faceup_solver.process import difficulty_in_child, solve_in_child
from faceup_solver.verdict import Verdict
from games import limits
from games.models import Deal
from games.services import deals
from protocol.ratelimit import is_first

WHEN_IDLE = timedelta(days=1)
_CLAIM_S = 60
_CANDIDATES = 16


def request(deal: Deal, due: datetime) -> None:
    if not deal.verdict:
        not_sooner = Q(par_due=None) | Q(par_due__gt=due)
        if Deal.objects.filter(not_sooner, pk=deal.pk, verdict="").update(par_due=due):
            deals.wake_solver()


def request_for(asker: str, deal: Deal) -> None:
    if deal.verdict:
        return
    due = clock.now()
    try:
        limits.PROMPT_PARS.spend(asker)
    except Refusal:
        due += WHEN_IDLE
    request(deal, due)


def set_next() -> bool:
    """False if no deal is waiting. Dailies come first, then whatever is being played now."""
    waiting, now = Deal.objects.filter(par_due__isnull=False), clock.now()
    for queue in (
        waiting.filter(par_due__lte=now, daily__isnull=False).order_by("par_due"),
        waiting.filter(par_due__lte=now).order_by("-par_due"),
        waiting.order_by("par_due"),
    ):
        for deal in queue[:_CANDIDATES]:
            # Keeps two workers off one deal, and a deal that breaks the solver from blocking all.
            if is_first(f"par:{deal.pk}:{deal.fingerprint}", _CLAIM_S):
                set_par(deal)
                return True
    return False


def set_par(deal: Deal) -> None:
    deals.release_connection()
    found = solve_in_child(deal.rules, deal.start, settings.PAR_SECONDS, shortest=True)
    best = min(filter(None, (found.line, parse_line(deal.solution))), key=len, default=None)
    figures = {}
    if best:
        figures = {
            "solution": format_line(best),
            "par": len(best),
            "par_is_proven": found.proven_shortest,
            "difficulty": deal.difficulty or difficulty_in_child(deal.rules, deal.start),
        }
    verdict = Verdict.WINNABLE if best else found.verdict
    Deal.objects.filter(pk=deal.pk, verdict="").update(verdict=verdict, par_due=None, **figures)
