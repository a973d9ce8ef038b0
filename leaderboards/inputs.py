from rest_framework import serializers

from common.paging import PageQuery
from games.inputs import LeagueChoice
from leaderboards.scoring import Metric


class BoardChoice(LeagueChoice):
    by = serializers.ChoiceField(
        list(map(str, Metric)),
        default=Metric.TIME.value,
        error_messages={"invalid_choice": "Use time or moves."},
    )


class BoardQuery(BoardChoice, PageQuery):
    pass
