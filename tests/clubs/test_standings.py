from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import Player
from leaderboards.services.moderation import set_hidden
from tests.clubs.conftest import Club
from tests.conftest import NOON
from tests.support.callers import Caller
from tests.support.scenes import known_daily, win_daily


@pytest.mark.both_stacks
def test_standings_are_the_sites_ranked_among_members(clock, club):
    me, quick, twin, slow, bot = club.owner, club.add(), club.add(), club.add(), club.add(bot=True)
    outsiders = [club.add("pending"), club.add("banned"), Caller(bot=False)]
    other = Club(me, name="Office")
    other.add(caller=slow)
    today, yesterday = NOON.date(), NOON.date() - timedelta(1)
    times = {
        yesterday: {me: 60, quick: 70, twin: 50},
        today: {quick: 50, me: 60, twin: 60, slow: 90, bot: 5} | dict.fromkeys(outsiders, 20),
    }
    for seed, (day, seconds) in zip("12", times.items(), strict=True):
        known_daily("saratoga", day, seed)
        for caller, taken in seconds.items():
            win_daily(Player.objects.get(pk=caller.id), "saratoga", day, taken)

    def board(period="today", query=""):
        return me.get(f"{club.path}/leaderboards/saratoga/{period}?{query}")

    def unranked(rows):
        return [{**row, "rank": None} for row in rows]

    inside = {each.id for each in (me, quick, twin, slow)}
    for period in ("today", "2030-W11", "2030-03", "all"):
        for query in ("by=time", "by=moves"):
            sites = me.get(f"/leaderboards/saratoga/{period}?{query}")
            clubs = board(period, query)
            assert (clubs.keys(), clubs["count"]) == (sites.keys(), 4)
            kept = [row for row in sites["results"] if row["player"]["id"] in inside]
            assert unranked(clubs["results"]) == unranked(kept)
    assert [row["rank"] for row in board()["results"]] == [1, 2, 2, 4]
    assert board(query="offset=2&limit=1")["results"] == board()["results"][2:3]
    assert [row["player"]["id"] for row in board(query="league=bots")["results"]] == [bot.id]
    places = me.get("/leaderboards/saratoga/today/clubs")["results"]
    assert [(each["club"]["id"], each["rank"], each["count"]) for each in places] == [
        (club.id, board()["me"]["rank"], 4),
        (other.id, 1, 2),
    ]
    assert outsiders[0].get("/leaderboards/saratoga/today/clubs")["results"] == []
    records = me.get(f"{club.path}/head-to-head/saratoga")["results"]
    assert {row["player"]["id"]: (row["won"], row["lost"], row["tied"]) for row in records} == {
        quick.id: (1, 1, 0),
        twin.id: (0, 1, 1),
        slow.id: (1, 0, 0),
    }

    def queries(path):
        with CaptureQueriesContext(connection) as captured:
            me.get(path)
        return len(captured)

    for route in ("leaderboards/saratoga/today", "head-to-head/saratoga", "members"):
        assert queries(f"{club.path}/{route}") == queries(f"{other.path}/{route}")
    set_hidden(Player.objects.get(pk=quick.id), True)
    assert (board()["me"]["rank"], board()["count"]) == (1, 3)
