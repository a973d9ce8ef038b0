from rest_framework import serializers

from common.http.inputs import Query
from common.http.paging import PageQuery
from games.inputs import LeagueChoice
from leaderboards.scoring import Metric


class LeaderboardChoice(LeagueChoice):
    by = serializers.ChoiceField(
        list(map(str, Metric)),
        default=Metric.TIME.value,
        error_messages={"invalid_choice": "Use time or moves."},
    )


class LeaderboardQuery(LeaderboardChoice, PageQuery):
    pass


class CsvOptions(Query):
    bom = serializers.BooleanField(
        default=False,
        help_text="Begin with a byte-order mark, without which Excel does not read it as UTF-8.",
    )


class CsvQuery(LeaderboardChoice, CsvOptions):
    pass
