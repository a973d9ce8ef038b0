from enum import StrEnum

from django.db import models

from accounts.look_alikes import is_respelling
from accounts.models import Player
from accounts.names import MAX_NAME_LENGTH
from clubs.models import Club
from common import clock
from common.ids import ID_LENGTH, new_id
from games.models import Attempt
from races.models import Race
from tournaments.models import Tournament

MAX_NOTE_LENGTH = 300

Named = Player | Club | Tournament
Subject = Named | Attempt | Race


class Outcome(StrEnum):
    UPHELD = "upheld"
    DISMISSED = "dismissed"


class Report(models.Model):
    """A player's complaint about a name or a result. It is deleted with either party."""

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id)
    reporter = models.ForeignKey(Player, models.CASCADE, related_name="reports")
    note = models.CharField(max_length=MAX_NOTE_LENGTH, blank=True)
    created_at = models.DateTimeField(default=clock.now)

    # Exactly one of these five is set, and `kind` says which.
    kind = models.CharField(max_length=16)
    player = models.ForeignKey(Player, models.CASCADE, null=True, related_name="+")
    club = models.ForeignKey(Club, models.CASCADE, null=True, related_name="+")
    tournament = models.ForeignKey(Tournament, models.CASCADE, null=True, related_name="+")
    attempt = models.ForeignKey(Attempt, models.CASCADE, null=True, related_name="+")
    race = models.ForeignKey(Race, models.CASCADE, null=True, related_name="+")
    name = models.CharField(
        max_length=MAX_NAME_LENGTH, blank=True, help_text="The name when it was reported."
    )

    outcome = models.CharField(
        max_length=16, blank=True, help_text="Empty until the report is upheld or dismissed."
    )
    closed_at = models.DateTimeField(null=True)

    class Meta:
        indexes = [
            models.Index(
                fields=["created_at"], condition=models.Q(closed_at=None), name="report_waiting"
            ),
            models.Index(fields=["outcome", "created_at"], name="report_by_outcome"),
        ]

    def __str__(self) -> str:
        """For the admin's history, which outlives a player and so must not name one."""
        return f"Report {self.id}"

    @property
    def subject(self) -> Subject:
        subject: Subject = getattr(self, self.kind)
        return subject

    @property
    def new_name(self) -> str | None:
        """The name that has taken the place of the one that was reported, if another has."""
        subject = self.subject
        if isinstance(subject, Named) and not is_respelling(subject.name, self.name):
            return subject.name
        return None

    @staticmethod
    def about(subject: Subject) -> dict[str, object]:
        """The fields that all reports of the same thing share."""
        kind = type(subject).__name__.lower()
        name = subject.name if isinstance(subject, Named) else ""
        return {"kind": kind, kind: subject, "name": name}
