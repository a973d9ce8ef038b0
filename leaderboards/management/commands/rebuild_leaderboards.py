from typing import Any

from django.core.management.base import BaseCommand

from leaderboards.services.rebuild import rebuild_all
from races.services import ratings


class Command(BaseCommand):
    help = "Replays every ranked win from the log, and rebuilds every board, streak and rating."

    def handle(self, *args: Any, **options: Any) -> None:
        ranked, failed = rebuild_all()
        ratings.rebuild()
        self.stdout.write(f"Boards rebuilt. Wins ranked: {ranked}. Failed their replay: {failed}.")
