from celery import shared_task

from tournaments.models import Tournament
from tournaments.services import deals, results, schedule, supply


@shared_task(name="tournaments.make_deals")
def make_deals() -> None:
    supply.make_some()


@shared_task(name="tournaments.sweep")
def sweep() -> None:
    results.sweep()
    schedule.catch_up()
    if Tournament.objects.filter(is_closed=False, awaits_deals=True).exists():
        deals.wake_worker()
