from typing import Any

from django.core.management.base import BaseCommand

from leaderboards.services.rebuild import rebuild_all
from races.services import ratings


class Command(BaseCommand):
    help = "Replays every ranked win from the log, to rebuild leaderboards, streaks and ratings."

    def handle(self, *args: Any, **options: Any) -> None:
        ranked, failed = rebuild_all()
        ratings.rebuild()
        counts = f"Wins ranked: {ranked}. Failed their replay: {failed}."
        self.stdout.write(f"Leaderboards rebuilt. {counts}")
