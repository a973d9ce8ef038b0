"""Queues deals for a par search, which a worker runs in `par_searches`."""

from datetime import datetime, timedelta

from django.db.models import Q

from common import clock
from common.errors import Refusal
from common.messaging.tasks import enqueue
from games import limits
from games.models import Deal

WHEN_IDLE = timedelta(days=1)


def request(deal: Deal, due: datetime) -> None:
    if not deal.verdict and not (deal.par_due and deal.par_due <= due):
        not_sooner = Q(par_due=None) | Q(par_due__gt=due)
        if Deal.objects.filter(not_sooner, pk=deal.pk, verdict="").update(par_due=due):
            # The task also runs on a schedule, so a delayed copy can be dropped.
            enqueue("games.solver.prepare_deals", expires_s=10)


def request_for(asker: str, deal: Deal) -> None:
    if deal.verdict:
        return
    due = clock.now()
    try:
        limits.PROMPT_PARS.spend(asker)
    except Refusal:
        due += WHEN_IDLE
    request(deal, due)
