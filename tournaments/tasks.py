from celery import shared_task

from tournaments.services import clearing, results, schedule, supply


@shared_task(name="tournaments.make_deals")
def make_deals() -> None:
    supply.make_urgent()


@shared_task(name="tournaments.solver.prepare_deals")
def prepare_deals() -> None:
    supply.make_ahead()


@shared_task(name="tournaments.sweep")
def sweep() -> None:
    results.sweep()
    schedule.catch_up()
    clearing.clear_deleted_clubs()
