"""Replies, as the OpenAPI schema describes them."""

from accounts.shapes import EXAMPLE_PLAYER, Player
from games.models import Status
from protocol.schema import Shape, flag, moment, number, one_of, text
from races.models import Kind, Phase, Reason


class Rating(Shape):
    rating = number("A newcomer has 1500.")
    provisional = flag()
    races = number()


class LadderRow(Rating):
    rank = number()
    player = Player()


class Racer(Shape):
    player = Player()
    kind = one_of(["player", Kind.HOUSE, Kind.GHOST])
    recording_of = Player(allow_null=True, help_text="Whose win a ghost replays.")
    ready = flag()
    connected = flag()
    status = one_of(["waiting", *Status])
    home = number("Cards on the foundations.")
    moves = number()
    place = number("As soon as it is certain, which may be while they play.", allow_null=True)
    reason = one_of(Reason, "What decided the place.", allow_null=True)
    elapsed_ms = number("For a win.", allow_null=True)
    replay = text("Null until the race is over.", allow_null=True)
    score = number("Outright wins in this race and those that it is a rematch of.")
    rating = Rating(allow_null=True, help_text="In a quick match: as it stood then.")
    rating_change = number(allow_null=True)


class Race(Shape):
    id = text("After a quick match is paired, this may differ from the id asked for.")
    url = text("The page to share.")
    code = text("An invited race's short code.", allow_null=True)
    game = text()
    kind = one_of(Kind)
    rated = flag()
    seats = number()
    time_limit_s = number()
    status = one_of(Phase)
    now = moment("The server's clock.")
    ready_by = moment("When those who are not ready lose their seats.", allow_null=True)
    starts_at = moment(allow_null=True)
    ends_at = moment(allow_null=True)
    closes_at = moment("When those who are away will be placed as they stand.", allow_null=True)
    viewer = text("Your own player id. Null if you are not signed in.", allow_null=True)
    attempt = text("Your own. Null until the race runs, and for spectators.", allow_null=True)
    rematch = text("The race that follows this one.", allow_null=True)
    rematch_status = one_of(Phase, allow_null=True)
    can_rematch = flag("It is over, and there is still a rival or a ghost to race.")
    racers = Racer(many=True)


EXAMPLE_RACE = {
    "id": "r6wz3n7hc2qkd5vb4mxe",
    "url": "http://127.0.0.1:8000/race/r6wz3n7hc2qkd5vb4mxe",
    "code": "K7QM2X",
    "game": "bakers-dozen",
    "kind": "invited",
    "rated": False,
    "seats": 2,
    "time_limit_s": 600,
    "status": "waiting",
    "now": "2026-12-25T09:30:00.000Z",
    "ready_by": None,
    "starts_at": None,
    "ends_at": None,
    "closes_at": None,
    "viewer": EXAMPLE_PLAYER["id"],
    "attempt": None,
    "rematch": None,
    "rematch_status": None,
    "can_rematch": False,
    "racers": [
        {
            "player": EXAMPLE_PLAYER,
            "kind": "player",
            "recording_of": None,
            "ready": False,
            "connected": True,
            "status": "waiting",
            "home": 0,
            "moves": 0,
            "place": None,
            "reason": None,
            "elapsed_ms": None,
            "replay": None,
            "score": 0,
            "rating": None,
            "rating_change": None,
        }
    ],
}
