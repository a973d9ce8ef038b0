from datetime import timedelta
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.urls import reverse

from accounts.models import INVITATION_LASTS, Invitation
from common import clock
from common.http.origins import site_without_request

_MOST_USES = 100_000
_MOST_DAYS = 3650


class Command(BaseCommand):
    help = "Prints a link that lets newcomers in to a site that is by invitation only."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--uses", type=int, default=1, help="how many it lets in")
        parser.add_argument(
            "--days", type=int, default=INVITATION_LASTS.days, help="how long it lasts"
        )

    def handle(self, *args: Any, uses: int, days: int, **options: Any) -> None:
        if not (0 < uses <= _MOST_USES and 0 < days <= _MOST_DAYS):
            raise CommandError(f"--uses takes 1 to {_MOST_USES}, and --days 1 to {_MOST_DAYS}.")
        made = Invitation.objects.create(uses_left=uses, expires_at=clock.now() + timedelta(days))
        site = site_without_request()
        self.stdout.write((site or "") + reverse("welcome", args=[made.code]))
        if site is None:
            self.stderr.write("Put the site's address before it, or set FACEUP_SITE_URL.")
