"""Replies, as the OpenAPI schema describes them."""

from common.schema import Shape, flag, moment, text


class Player(Shape):
    id = text()
    name = text()
    bot = flag("Fixed for good. It decides the league.")


class PlayerWithToken(Player):
    token = text("Shown only once.")


class Token(Shape):
    id = text()
    name = text()
    player = Player(help_text="You, or one of your bots.")
    created_at = moment()
    current = flag("Whether it made this request.")


class TokenWithSecret(Token):
    token = text("Shown only once.")
