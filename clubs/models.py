from enum import StrEnum

from django.db import models

from accounts.models import Player
from accounts.names import MAX_NAME_LENGTH
from common import clock
from common.ids import ID_LENGTH, new_id
from games.models import Attempt


class Role(StrEnum):
    OWNER = "owner"
    ADMIN = "admin"
    MEMBER = "member"
    PENDING = "pending"
    BANNED = "banned"


ADMIN_ROLES = (Role.OWNER, Role.ADMIN)
MEMBER_ROLES = (*ADMIN_ROLES, Role.MEMBER)


class ClubManager(models.Manager["Club"]):
    def get_queryset(self) -> models.QuerySet["Club"]:
        return super().get_queryset().filter(is_deleted=False)


class Club(models.Model):
    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id)
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    name_locked = models.BooleanField(default=False, help_text="Only the host can change it.")
    code = models.CharField(max_length=ID_LENGTH, default=new_id, unique=True)
    approval = models.BooleanField(default=True, help_text="An admin admits each one who asks.")
    game = models.CharField(
        max_length=32, null=True, help_text="Leads for its members. Null for the featured game."
    )
    created_at = models.DateTimeField(default=clock.now)
    is_deleted = models.BooleanField(
        default=False, help_text="It has no members, and its tournaments are being cleared away."
    )

    objects = ClubManager()
    with_deleted = models.Manager["Club"]()

    class Meta:
        indexes = [
            models.Index(fields=["created_at"], name="club_created"),
            models.Index(fields=["id"], condition=models.Q(is_deleted=True), name="club_deleted"),
        ]

    def __str__(self) -> str:
        return self.name


class Membership(models.Model):
    """A player's role in a club. Requests to join and bans are roles too."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="memberships", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="memberships")
    role = models.CharField(max_length=8)
    since = models.DateTimeField(default=clock.now, help_text="When they asked, or were admitted.")
    calendar_key = models.CharField(
        max_length=ID_LENGTH,
        default=new_id,
        unique=True,
        help_text="Opens the club's calendar feed, for as long as they are a member.",
    )

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["club", "player"], name="one_membership"),
            models.UniqueConstraint(
                fields=["club"], condition=models.Q(role=Role.OWNER.value), name="one_owner"
            ),
        ]

    @property
    def is_member(self) -> bool:
        return self.role in MEMBER_ROLES

    @property
    def is_owner(self) -> bool:
        return self.role == Role.OWNER

    @property
    def is_admin(self) -> bool:
        return self.role in ADMIN_ROLES

    def outranks(self, other: "Membership") -> bool:
        """Whether they may remove or ban the other."""
        return not other.is_owner if self.is_owner else self.is_admin and not other.is_admin


class Ruling(models.Model):
    """Whether a daily win counts in a club, whatever the site says. `fair_play` writes these."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="rulings", db_index=False)
    attempt = models.ForeignKey(Attempt, models.CASCADE, related_name="rulings")
    counts = models.BooleanField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["club", "attempt"], name="one_ruling")]
