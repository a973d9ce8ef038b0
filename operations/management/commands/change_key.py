from typing import Any

from django.core.management.base import BaseCommand, CommandParser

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

    def handle(self, *args: Any, sign_out_guests: bool, **options: Any) -> None:
        startup.require_known_version()
        schema.migrate()
        guests = secret_key.adopt(keep_guests=not sign_out_guests)
        self.stdout.write(
            f"The site now uses this key. Guests carried over to it: {guests:,}. "
            "Anyone else who signed in under another key must sign in again."
        )
