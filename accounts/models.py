import unicodedata
from datetime import datetime, timedelta
from typing import ClassVar

from django.contrib.auth import hashers
from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.sessions.models import Session
from django.core.exceptions import ValidationError
from django.db import models
from django.db.models import Q

from accounts.link_codes import CODE_LENGTH
from accounts.look_alikes import looks_of
from accounts.name_rules import mistakable, new_player_name
from accounts.names import MAX_NAME_LENGTH, is_made_up, name_key, name_taken
from accounts.text import as_it_looks
from common import clock
from common.errors import Refusal
from common.ids import ID_LENGTH, new_id

INVITATION_LASTS = timedelta(days=14)


def _in_a_fortnight() -> datetime:
    return clock.now() + INVITATION_LASTS


class PlayerManager(BaseUserManager["Player"]):
    def get_by_natural_key(self, username: str | None) -> "Player":
        return self.get(name_key=name_key(username or ""))

    def known_as(self, name: str) -> list["Player"]:
        """Those who may sign in by this name: whoever has it now, and then any who had it."""
        key = name_key(name)
        return [*self.filter(name_key=key), *self.filter(former_names__key=key).distinct()]

    def clash_with(self, name: str, but_for: str | None = None) -> Refusal | None:
        """Why another player's name rules this one out, if one does."""
        others, looks = self.exclude(pk=but_for), looks_of(name)
        if others.filter(name_key=name_key(name)).exists():
            return name_taken(name)
        twin = others.filter(Q(name_letters=looks.letters) | Q(name_shapes=looks.shapes)).first()
        if twin is None:
            return None
        return name_taken(name) if twin.hidden else mistakable(name, twin.name)

    def granted_name(self, typed: str, to: str | None = None) -> str:
        """For staff's own forms and commands, which expect Django's kind of error."""
        try:
            name = new_player_name(typed, is_trusted=True)
            if clash := self.clash_with(name, but_for=to):
                raise clash
        except Refusal as refusal:
            raise ValidationError(refusal.message) from None
        return name

    def create_superuser(self, name: str, password: str | None = None) -> "Player":
        """For Django's createsuperuser command. Staff have every power that the admin offers."""
        player = self.model(is_staff=True)
        player.set_name(self.granted_name(name))
        player.set_password(password)
        player.save(using=self._db)
        return player


class Player(AbstractBaseUser):
    """A person or a bot. A guest is a player with no password yet."""

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id)
    name = models.CharField(max_length=MAX_NAME_LENGTH, unique=True)
    name_key = models.TextField(unique=True)
    # Null if this name looks like an older one, and was taken before look-alikes were refused.
    name_letters = models.TextField(unique=True, null=True)
    name_shapes = models.TextField(unique=True, null=True)
    name_locked = models.BooleanField(default=False, help_text="Only the host can change it.")
    bot = models.BooleanField(default=False)
    owner = models.ForeignKey(
        "self", models.CASCADE, null=True, blank=True, related_name="bots", db_index=False
    )
    recovery_digest = models.CharField(max_length=64, blank=True)
    has_unsaved_code = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=clock.now)
    is_staff = models.BooleanField(default=False, help_text="May use the admin.")
    hidden = models.BooleanField(
        default=False, help_text="On no leaderboard, and nameless to others."
    )
    is_active = models.BooleanField(
        "let in", default=True, help_text="If not, no password, cookie or token of theirs works."
    )
    is_private = models.BooleanField(default=False, help_text="Their profile shows only a name.")
    is_invited = models.BooleanField(default=False, help_text="Came in by an invitation.")
    preferences = models.JSONField(default=dict, blank=True)
    deleted_at = models.DateTimeField(null=True, help_text="Set while their games are erased.")
    merged_into = models.ForeignKey(
        "self",
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="+",
        db_index=False,
        help_text="For a deleted guest, the account that their games are being moved to.",
    )

    objects: ClassVar[PlayerManager] = PlayerManager()

    USERNAME_FIELD = "name"
    NAME_FIELDS = ("name", "name_key", "name_letters", "name_shapes")

    # While a new password is being saved, the player as they were.
    before_new_password: "Player | None" = None

    class Meta:
        indexes = [
            models.Index(fields=["created_at"], name="player_newest"),
            models.Index(
                fields=["owner", "created_at"], condition=Q(owner__isnull=False), name="player_bots"
            ),
            models.Index(
                fields=["deleted_at"], condition=Q(deleted_at__isnull=False), name="player_deleted"
            ),
            models.Index(
                fields=["merged_into"], condition=Q(merged_into__isnull=False), name="player_merged"
            ),
            models.Index(
                fields=["created_at"],
                condition=Q(hidden=True)
                | Q(name_locked=True)
                | Q(is_active=False)
                | Q(is_staff=True)
                | Q(bot=True),
                name="player_marked",
            ),
        ]

    def set_name(self, name: str) -> None:
        self.name, self.name_key = name, name_key(name)
        self.name_letters, self.name_shapes = looks_of(name)

    def set_password(self, raw_password: str | None) -> None:
        super().set_password(raw_password and as_it_looks(raw_password))

    def check_password(self, raw_password: str | None) -> bool:
        typed = raw_password or ""

        def upgrade_hash(_: str) -> None:
            """Bypasses `save`, whose signal would take the new hash for a password change."""
            unchanged = Player.objects.filter(pk=self.pk, password=self.password)
            self.set_password(typed)
            unchanged.update(password=self.password)

        # Version 0.1.0 hashed a password exactly as it was typed.
        spellings = [as_it_looks(typed), typed]
        spellings += [unicodedata.normalize(form, typed) for form in ("NFC", "NFD")]
        return any(
            hashers.check_password(spelling, self.password, upgrade_hash)
            for spelling in dict.fromkeys(spellings)
        )

    @property
    def has_stored_settings(self) -> bool:
        """A guest's settings stay in their browser until they add a device."""
        return self.is_registered or bool(self.preferences)

    @property
    def is_registered(self) -> bool:
        return self.has_usable_password()

    @property
    def has_chosen_name(self) -> bool:
        return self.is_registered or not is_made_up(self.name)

    def has_perm(self, perm: str, obj: object = None) -> bool:
        return self.is_staff

    def has_module_perms(self, app_label: str) -> bool:
        return self.is_staff


class Device(models.Model):
    """What Django's session does not say of itself. Its id can be shown, unlike the session's."""

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id)
    session = models.OneToOneField(Session, models.CASCADE, related_name="+")
    player = models.ForeignKey(Player, models.CASCADE, related_name="devices")
    # A session that is older than this table has no name until it is used, and no known start.
    name = models.CharField(max_length=64, blank=True)
    signed_in_at = models.DateTimeField(null=True)
    used_at = models.DateTimeField()


class LinkStage(models.TextChoices):
    SHOWN = "shown"
    ASKED = "asked"
    APPROVED = "approved"
    USED = "used"


class DeviceLink(models.Model):
    """A code by which one new device may ask to be signed in as the device that shows it."""

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id)
    shown_on = models.OneToOneField(Device, models.CASCADE, related_name="+")
    code = models.CharField(max_length=CODE_LENGTH, unique=True)
    stage = models.CharField(max_length=8, choices=LinkStage, default=LinkStage.SHOWN)
    asker = models.CharField(max_length=64, blank=True, help_text="The new device's name.")
    number = models.PositiveSmallIntegerField(help_text="Shown only on the new device.")
    expires_at = models.DateTimeField()


class FormerName(models.Model):
    """A name that a player did not choose to give up, and which therefore still signs them in."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="former_names")
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    key = models.TextField(db_index=True)


class Invitation(models.Model):
    """A link that lets newcomers in to a site that is closed to strangers."""

    code = models.CharField(max_length=ID_LENGTH, default=new_id, unique=True)
    note = models.CharField(max_length=100, blank=True, help_text="Whom it is for.")
    uses_left = models.PositiveIntegerField(default=1, help_text="How many more it lets in.")
    expires_at = models.DateTimeField(default=_in_a_fortnight, help_text="In UTC.")

    def __str__(self) -> str:
        return f"Invitation {self.pk}"


class Receipt(models.Model):
    """A request that must be carried out only once."""

    id = models.CharField(primary_key=True, max_length=64)
    claimed_at = models.DateTimeField(db_index=True)
    answer = models.TextField(blank=True, help_text="Encrypted. Empty while the request runs.")


class Token(models.Model):
    """Only the digest is stored. Tokens are long and random, so a fast hash is enough."""

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id)
    player = models.ForeignKey(Player, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(default=clock.now)
