import sys
from contextlib import nullcontext
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from accounts.models import Player
from games.models import Attempt
from operations.errors import BackupFailed
from operations.services.backups import restore


class Command(BaseCommand):
    help = (
        "Fills a database that has no players from a backup. Stop the site first. "
        "A backup of SQLite can be restored into PostgreSQL."
    )

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", help="a file made by `backup`, or - for standard input")
        parser.add_argument(
            "--keep-own-key",
            action="store_true",
            help="change from the backup's secret key to this site's, as `change_key` does",
        )

    def handle(self, *args: Any, file: str, keep_own_key: bool, **options: Any) -> None:
        try:
            with nullcontext(sys.stdin.buffer) if file == "-" else Path(file).open("rb") as source:
                restore(source, keep_own_key=keep_own_key)
        except BackupFailed as error:
            raise CommandError(error) from error
        except OSError as error:
            raise CommandError(f"Cannot restore {file}: {error.strerror}.") from error
        players, attempts = Player.objects.count(), Attempt.objects.count()
        self.stdout.write(f"Restored. Players: {players:,}. Attempts: {attempts:,}.")
