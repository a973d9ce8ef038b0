"""Works out par and difficulty, and sets them once. Only workers import this."""

from django.conf import settings
from django.db.models import Exists, OuterRef, QuerySet

from common import clock
from common.http.ratelimit import is_first_caller
from common.http.threads import release_connection
from faceup_engine.notation import format_line, parse_line
from faceup_engine.variants import GAMES
from faceup_solver.process import difficulty_in_child, solve_in_child
from faceup_solver.verdict import Verdict
from games.models import Daily, Deal
from games.offer import offered

_CLAIM_S = 60
_CANDIDATES = 16
# Dailies that are open with no par, as on a first start, share the time of this many searches.
_SEARCHES_FOR_LATE_DAILIES = 4


def set_due() -> bool:
    """Sets one due par: a daily's, or else the latest requested. False if none is due."""
    due = Deal.objects.filter(par_due__lte=clock.now())
    share = min(1, _SEARCHES_FOR_LATE_DAILIES / len(offered()))
    late_dailies = due.filter(Exists(Daily.objects.filter(deal=OuterRef("pk")))).order_by("par_due")
    return _set_first(late_dailies, share) or _set_first(due.order_by("-par_due"))


def set_early() -> bool:
    """Sets the par that will be due soonest. False if there is none."""
    return _set_first(Deal.objects.filter(par_due__gt=clock.now()).order_by("par_due"))


def _set_first(queue: QuerySet[Deal], share: float = 1) -> bool:
    # With `filter(game__in=...)`, SQLite would scan those games' deals, and not the queue.
    for deal in queue.exclude(game__in=GAMES.keys() - offered())[:_CANDIDATES]:
        if deal.seed is None and deal.is_live(clock.now()):
            # A par would say whether the position can be won. The next game on it asks again.
            Deal.objects.filter(pk=deal.pk).update(par_due=None)
            return True
        # Keeps two workers off one deal, and a deal that breaks the solver from blocking all.
        if is_first_caller(f"par:{deal.pk}:{deal.fingerprint}", _CLAIM_S):
            set_par(deal, share * settings.PAR_SECONDS)
            return True
    return False


def set_par(deal: Deal, cpu_seconds: float) -> None:
    release_connection()
    found = solve_in_child(deal.rules, deal.start, cpu_seconds, shortest=True)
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
