"""Replies, as the OpenAPI schema describes them."""

from accounts.shapes import Player
from common.schema import Shape, flag, moment, number, one_of, text
from games.models import Status
from races.models import Kind, Phase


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
    place = number(allow_null=True)
    elapsed_ms = number("For a win.", allow_null=True)
    replay = text("Null until the race is over.", allow_null=True)
    score = number("Outright wins in this race and those that it is a rematch of.")
    rating = Rating(allow_null=True, help_text="In a quick match.")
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
    attempt = text("Your own. Null until the race runs, and for spectators.", allow_null=True)
    rematch = text("The race that follows this one.", allow_null=True)
    racers = Racer(many=True)
