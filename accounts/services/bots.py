"""Bots that belong to a registered person."""

from django.db import transaction

from accounts.models import Player
from accounts.services import players, tokens
from common.errors import Code, Refusal, invalid

MAX_BOTS = 10


@transaction.atomic
def create(owner: Player, name: str | None) -> tuple[Player, str]:
    """Returns the bot and its first token."""
    if not players.lock_signed_in(owner).is_registered:
        raise invalid("name", "Only a registered person can own bots. Register first.")
    if owner.bots.count() >= MAX_BOTS:
        raise invalid("name", f"A person owns at most {MAX_BOTS} bots. Delete one first.")
    bot = players.create_player(name, bot=True, owner=owner)
    return bot, tokens.issue(bot)[1]


def find(owner: Player, bot_id: str) -> Player:
    bot = owner.bots.filter(pk=bot_id).first()
    if bot is None:
        raise Refusal(Code.NOT_FOUND, "You have no bot with this id.")
    return bot


def self_or_bot(player: Player, player_id: str | None) -> Player:
    return player if player_id in (None, "", player.id) else find(player, str(player_id))
