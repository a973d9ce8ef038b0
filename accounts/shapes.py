"""Replies, as the OpenAPI schema describes them."""

from protocol.schema import EXAMPLE_ID, Shape, flag, moment, text

EXAMPLE_PLAYER = {"id": EXAMPLE_ID, "name": "Deep Deal", "bot": True}
EXAMPLE_TOKEN = {
    "id": "d4hq6zs2c7ybm3ktx5na",
    "name": "laptop",
    "player": EXAMPLE_PLAYER,
    "created_at": "2026-12-25T09:30:00.000Z",
    "current": False,
}


class Player(Shape):
    id = text()
    name = text()
    bot = flag("Fixed for good. It decides the league.")


class PlayerWithToken(Player):
    token = text("Shown only once.")


class StoredToken(Shape):
    id = text()
    name = text()
    player = Player(help_text="You, or one of your bots.")
    created_at = moment()


class Token(StoredToken):
    current = flag("Whether it made this request.")


class TokenWithSecret(Token):
    token = text("Shown only once.")
