from typing import Any, ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models

from accounts.names import MAX_NAME_LENGTH, name_key
from common import clock
from common.ids import ID_LENGTH, new_id


class PlayerManager(BaseUserManager["Player"]):
    def get_by_natural_key(self, username: str | None) -> "Player":
        return self.get(name_key=name_key(username or ""))


class Player(AbstractBaseUser):
    """A person or a bot. A guest is a player with no password yet."""

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id)
    name = models.CharField(max_length=MAX_NAME_LENGTH, unique=True)
    name_key = models.TextField(unique=True)
    bot = models.BooleanField(default=False)
    owner = models.ForeignKey("self", models.CASCADE, null=True, blank=True, related_name="bots")
    recovery_digest = models.CharField(max_length=64, blank=True)
    created_at = models.DateTimeField(default=clock.now)
    is_staff = models.BooleanField(default=False, help_text="May use the admin.")
    hidden = models.BooleanField(default=False, help_text="On no board, and nameless to others.")

    objects: ClassVar[PlayerManager] = PlayerManager()

    USERNAME_FIELD = "name"

    @property
    def is_registered(self) -> bool:
        return self.has_usable_password()

    def to_json(self) -> dict[str, Any]:
        return {"id": self.id, "name": self.name, "bot": self.bot}


class Token(models.Model):
    """Only the digest is stored. Tokens are long and random, so a fast hash is enough."""

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id)
    player = models.ForeignKey(Player, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(default=clock.now)

    def to_json(self) -> dict[str, Any]:
        return {
            "id": self.id,
            "name": self.name,
            "player": self.player.to_json(),
            "created_at": clock.iso(self.created_at),
        }
