import csv
import io
import json

import pytest

from accounts.services.players import create_player
from leaderboards.selectors import ranks
from leaderboards.services.tally import sweep
from tests.conftest import NOON
from tests.support.deals import reference
from tests.support.scenes import known_daily, win_daily

pytestmark = pytest.mark.both_stacks

DAY = NOON.date()
PATH = f"/dailies/saratoga/{DAY}/results"
FORMULAS = ["=1+1", "+1", "-1", "@SUM(A1)", "\uff1d2+2", "a;=1+1", '"=1']


@pytest.fixture
def line(clock, db, monkeypatch):
    monkeypatch.setattr(ranks, "_BATCH", 2)
    return known_daily("saratoga", DAY)


def test_a_final_daily_downloads_with_its_seed_layout_and_ranked_lines(line, clock, bot):
    for seconds in (50, 60, 60, 60, 70):
        win_daily(create_player(bot=False), "saratoga", DAY, seconds)
    bot.move(bot.start(daily="today"), "draw", "undo", "draw", "restart", *line)
    sweep()
    assert bot.refused("GET", f"{PATH}.jsonl")["code"] == "deal_is_live"
    assert bot.refused("GET", f"{PATH}.csv")["code"] == "deal_is_live"
    clock.shift(13 * 3600)
    daily, *rows = map(json.loads, bot.download(f"{PATH}.jsonl").splitlines())
    assert (daily["seed"], daily["deal"]) == ("1", reference("saratoga")["1"]["board"])
    assert daily["count"] == len(rows) == 12
    assert [row["rank"] for row in rows] == [1, 2, 2, 2, 5, 1, 1, 1, 1, 1, 1, 1]
    assert [row.pop("line") for row in rows] == [line] * 12
    listed = bot.get(f"/leaderboards/saratoga/{DAY}")["results"]
    assert rows[:5] == [
        {"type": "result", "league": "humans", "by": "time", **row} for row in listed
    ]


def test_no_name_becomes_a_formula(line, clock, bot):
    names = [*FORMULAS, 'Zoë, "the" 王', "a-b"]
    for seconds, name in enumerate(names, 20):
        win_daily(create_player(name, bot=False), "saratoga", DAY, seconds)
    clock.shift(13 * 3600)
    text = bot.download(f"{PATH}.csv")
    rows = list(csv.DictReader(io.StringIO(text)))
    assert [row["name"].replace("'", "") for row in rows] == names
    assert [row["name"] for row in rows[-2:]] == names[-2:]
    assert [row["elapsed_ms"] for row in rows[:2]] == ["20000", "21000"]
    for delimiter in ",;":
        cells = [cell for row in csv.reader(io.StringIO(text), delimiter=delimiter) for cell in row]
        assert not [cell for cell in cells if cell.startswith(tuple("=+-@\uff1d"))]
