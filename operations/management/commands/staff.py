from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from accounts.models import Player


class Command(BaseCommand):
    help = "Lets a registered player use the admin, or stops them."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name")
        parser.add_argument("--revoke", action="store_true", help="take the admin away")

    def handle(self, *args: Any, name: str, revoke: bool, **options: Any) -> None:
        try:
            player = Player.objects.get_by_natural_key(name)
        except Player.DoesNotExist:
            raise CommandError(f"No player is called {name!r}.") from None
        if not (revoke or player.is_registered):
            raise CommandError(f"{player.name} has no password. Have them register first.")
        player.is_staff = not revoke
        player.save(update_fields=["is_staff"])
        self.stdout.write(f"{player.name} {'can no longer' if revoke else 'can now'} use /admin/.")
