import gc
from typing import Any

from django.core.management.base import BaseCommand

from leaderboards.services.rebuild import rebuild_all
from races.services import ratings
from tournaments.models import Tournament
from tournaments.services import results


class Command(BaseCommand):
    help = "Replays the log, to rebuild leaderboards, streaks, ratings and tournaments' standings."

    def handle(self, *args: Any, **options: Any) -> None:
        gc.freeze()  # or a full collection could fall inside a write, and hold up every move
        ranked, failed = rebuild_all()
        ratings.rebuild()
        replayed = results.rebuild(Tournament.objects.all())
        counts = f"Wins ranked: {ranked}. Failed their replay: {failed}."
        self.stdout.write(f"Leaderboards rebuilt. {counts} Tournament games replayed: {replayed}.")
