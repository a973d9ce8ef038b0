"""Replies, as the OpenAPI schema describes them."""

from rest_framework import serializers

from accounts.shapes import Player, StoredToken
from games.shapes import AttemptSummary, Board
from protocol.schema import Shape, flag, moment, number, text, texts
from races.shapes import Rating

_FAIR = "Of your first game on each deal, leaving out wins with help."


class LeaderboardRow(Shape):
    rank = number("Equal scores share one: 1, 2, 2, 4.")
    player = Player()
    points = number()
    moves = number("On a day's board.", required=False)
    undos = number("On a day's board.", required=False)
    elapsed_ms = number("On a day's board.", required=False)
    replay = text("On a day's board. Null until it is final.", required=False, allow_null=True)


class Leaderboard(Shape):
    period = text()
    count = number()
    next = text("The next page's URL.", allow_null=True)
    me = LeaderboardRow(allow_null=True)
    results = LeaderboardRow(many=True)


Bar = type(
    "Bar", (serializers.Serializer,), {"from": number("Its lowest score."), "count": number()}
)


class Streak(Shape):
    current = number()
    best = number()


class Statistics(Shape):
    played = number()
    won = number()
    dailies_won = number()
    win_rate = serializers.FloatField(allow_null=True, help_text=_FAIR)
    fewest_moves = number(_FAIR, allow_null=True)
    best_time_ms = number(_FAIR, allow_null=True)


class Profile(Player):
    registered = flag()
    streaks = serializers.DictField(child=Streak(), help_text="By game, and under `all`.")
    statistics = serializers.DictField(child=Statistics(), help_text="By game.")
    ratings = serializers.DictField(child=Rating(), help_text="By game.")


class ExportedPlayer(Profile):
    created_at = moment()
    tokens = StoredToken(many=True)
    bots = Player(many=True)
    former_names = texts("Those that the host took away.")


class DatedAction(Shape):
    action = text()
    at = moment()


class ExportedAttempt(AttemptSummary):
    deal = Board()
    actions = DatedAction(many=True)


class PlayerRecord(Shape):
    player = ExportedPlayer()
    attempts = ExportedAttempt(many=True)


class Export(PlayerRecord):
    bots = PlayerRecord(many=True, help_text="The same for each bot that you own.")
