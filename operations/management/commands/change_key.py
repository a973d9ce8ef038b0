from argparse import FileType
from typing import IO, Any

from django.core.management.base import BaseCommand, CommandParser

from chat.services import webhooks
from operations import schema
from operations.services import secret_key, startup


class Command(BaseCommand):
    help = "Makes the secret key that is now set the site's own. Stop the site first."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--sign-out-guests",
            action="store_true",
            help="for when a backup or the database has leaked; guests then lose their games",
        )
        parser.add_argument(
            "--old-key",
            type=FileType(encoding="utf-8-sig"),
            metavar="FILE",
            help="holds the key from before, which opens clubs' chat addresses; - reads it in",
        )

    def handle(
        self, *args: Any, sign_out_guests: bool, old_key: IO[str] | None, **options: Any
    ) -> None:
        startup.require_known_version()
        schema.migrate()
        guests = secret_key.adopt(keep_guests=not sign_out_guests)
        self.stdout.write(
            f"The site now uses this key. Guests carried over to it: {guests:,}. "
            "Anyone else who signed in under another key must sign in again."
        )
        if unreadable := webhooks.carry_over(old_key.read().strip() if old_key else None):
            self.stdout.write(
                f"Chats that get no posts, as their address is under another key: {unreadable:,}. "
                "Run this again with that key in --old-key FILE, "
                "or their clubs' admins must paste the address again."
            )
