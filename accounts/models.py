import unicodedata
from typing import ClassVar

from django.contrib.auth import hashers
from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.core.exceptions import ValidationError
from django.db import models

from accounts.names import MAX_NAME_LENGTH, clean_name, is_made_up, name_key, name_taken
from accounts.text import as_it_looks
from common import clock
from common.errors import Refusal
from common.ids import ID_LENGTH, new_id


class PlayerManager(BaseUserManager["Player"]):
    def get_by_natural_key(self, username: str | None) -> "Player":
        return self.get(name_key=name_key(username or ""))

    def known_as(self, name: str) -> list["Player"]:
        """Those who may sign in by this name: whoever has it now, and then any who had it."""
        key = name_key(name)
        return [*self.filter(name_key=key), *self.filter(former_names__key=key).distinct()]

    def create_superuser(self, name: str, password: str | None = None) -> "Player":
        """For Django's createsuperuser command. Staff have every power that the admin offers."""
        try:
            name = clean_name(name)
        except Refusal as refusal:
            raise ValidationError(refusal.message) from None
        if self.filter(name_key=name_key(name)).exists():
            raise ValidationError(name_taken(name).message)
        player = self.model(name=name, name_key=name_key(name), is_staff=True)
        player.set_password(password)
        player.save(using=self._db)
        return player


class Player(AbstractBaseUser):
    """A person or a bot. A guest is a player with no password yet."""

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id)
    name = models.CharField(max_length=MAX_NAME_LENGTH, unique=True)
    name_key = models.TextField(unique=True)
    bot = models.BooleanField(default=False)
    owner = models.ForeignKey("self", models.CASCADE, null=True, blank=True, related_name="bots")
    recovery_digest = models.CharField(max_length=64, blank=True)
    has_unsaved_code = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=clock.now)
    is_staff = models.BooleanField(default=False, help_text="May use the admin.")
    hidden = models.BooleanField(
        default=False, help_text="On no leaderboard, and nameless to others."
    )
    preferences = models.JSONField(default=dict, blank=True)

    objects: ClassVar[PlayerManager] = PlayerManager()

    USERNAME_FIELD = "name"

    # While a new password is being saved, the player as they were.
    before_new_password: "Player | None" = None

    def set_password(self, raw_password: str | None) -> None:
        super().set_password(raw_password and as_it_looks(raw_password))

    def check_password(self, raw_password: str | None) -> bool:
        typed = raw_password or ""

        def strengthen(_: str) -> None:
            """Past `save`, to which another hash is another password."""
            unchanged = Player.objects.filter(pk=self.pk, password=self.password)
            self.set_password(typed)
            unchanged.update(password=self.password)

        # Version 0.1.0 hashed a password exactly as it was typed.
        spellings = [as_it_looks(typed), typed]
        spellings += [unicodedata.normalize(form, typed) for form in ("NFC", "NFD")]
        return any(
            hashers.check_password(spelling, self.password, strengthen)
            for spelling in dict.fromkeys(spellings)
        )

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


class FormerName(models.Model):
    """A name that a player did not choose to give up, and which therefore still signs them in."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="former_names")
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    key = models.TextField(db_index=True)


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
