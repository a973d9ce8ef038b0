from enum import StrEnum

from django.db import models

from clubs.models import Club
from common import clock


class Outcome(StrEnum):
    """Of one try at posting."""

    DELIVERED = "delivered"
    UNREACHABLE = "unreachable"  # nothing was sent
    BUSY = "busy"  # the service said that it did not take it, and may later
    UNANSWERED = "unanswered"  # it may have been posted, so it is not sent again
    REFUSED = "refused"
    DEAD = "dead"


class Kind(StrEnum):
    """Posts of one moment are sent in this order."""

    TEST = "test"
    PODIUM = "podium"
    CHAMPION = "champion"
    OPEN = "open"
    LAST_CALL = "last call"
    MORNING = "morning"


class Webhook(models.Model):
    """Where a club's posts go, and how the latest try went."""

    club = models.OneToOneField(Club, models.CASCADE, primary_key=True, related_name="webhook")
    encrypted_address = models.TextField()
    site = models.TextField(help_text="What links begin with, unless the site has an address set.")
    morning_zone = models.CharField(max_length=64, blank=True, help_text="Blank for no note.")
    test_asked_at = models.DateTimeField(default=clock.now)
    restored_at = models.DateTimeField(
        null=True, help_text="What came before may have been posted since the backup."
    )

    outcome = models.CharField(max_length=16, blank=True, help_text="Blank while a test waits.")
    http_status = models.PositiveSmallIntegerField(null=True)
    tried_at = models.DateTimeField(null=True)
    refusals = models.PositiveSmallIntegerField(default=0, help_text="Since the last delivery.")
    not_before = models.DateTimeField(default=clock.now)


class Post(models.Model):
    """Marks a post as dealt with. It holds no text, and outlasts a change of address."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="posts", db_index=False)
    kind = models.CharField(max_length=16)
    subject = models.CharField(max_length=32, help_text="An id, a day or a test's time.")
    at = models.DateTimeField(default=clock.now, db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["club", "subject", "kind"], name="one_post")]
