"""No hosted game hides a card, so these tests have Saratoga dealt face down."""

import json
import re
from dataclasses import replace

import pytest

from faceup_engine import DECK, GAMES, deal, play_line, view
from games import calendar
from games.models import Daily, Deal
from tests.conftest import NOON

HIDING = replace(GAMES["saratoga"], hides_cards=True)
START = deal(HIDING, "1")
DRAWN = play_line(HIDING, START, ["draw"])
IN_SIGHT = {*(column[-1] for column in START.tableau), *DRAWN.waste}


@pytest.fixture(autouse=True)
def hiding(monkeypatch):
    monkeypatch.setitem(GAMES, "saratoga", HIDING)


def cards_in(reply):
    return set(re.findall(r"\b[A2-9TJQK][CDHS]\b", json.dumps(reply)))


def all_that_is_said_of(bot, attempt):
    path = f"/attempts/{attempt['id']}"
    conflict = bot.send("POST", f"{path}/moves", {"version": 9, "moves": ["draw"]}).json()
    return [bot.get(path), conflict["error"]["attempt"], json.loads(bot.download("/me/export"))]


def test_practice_is_a_view_until_it_is_over(bot):
    attempt = bot.start(seed=1)
    assert attempt["board"] == attempt["deal"] == view(HIDING, START).to_json()
    moved = bot.move(attempt, "draw")
    assert cards_in([moved, *all_that_is_said_of(bot, attempt)]) == IN_SIGHT

    resigned = bot.ok("POST", f"/attempts/{attempt['id']}/resign")
    assert resigned["board"] == DRAWN.to_json()
    assert bot.get(f"/replays/{resigned['replay']}")["deal"] == START.to_json()


def test_a_daily_that_is_over_is_a_view_until_its_deal_is_final(clock, bot):
    final_at = calendar.final_at(NOON.date())
    live = Deal.objects.create(
        game="saratoga", seed="1", board=START.to_json(), live_until=final_at
    )
    Daily.objects.create(game="saratoga", date=NOON.date(), deal=live)
    attempt = bot.move(bot.start(daily="today"), "draw")
    resigned = bot.ok("POST", f"/attempts/{attempt['id']}/resign")
    assert cards_in([resigned, *all_that_is_said_of(bot, attempt)]) == IN_SIGHT

    clock.move_to(final_at)
    assert [*map(cards_in, all_that_is_said_of(bot, attempt))] == [set(DECK)] * 3
