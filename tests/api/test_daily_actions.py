"""Nobody fills the disk with moves, and the limit costs their neighbours no game."""

from dataclasses import replace
from datetime import timedelta

import pytest

from games import limits
from games.models import LogEntry
from tests.support.callers import Caller

pytestmark = [pytest.mark.both_stacks, pytest.mark.usefixtures("clock")]

CIRCLES = ["draw", "undo"] * 50


@pytest.fixture(autouse=True)
def _low_limits(monkeypatch):
    for name, count in (("DAILY_ACTIONS", 350), ("DAILY_ACTIONS_BY_ADDRESS", 300)):
        monkeypatch.setattr(limits, name, replace(getattr(limits, name), count=count))
    monkeypatch.setattr(limits, "ASSURED_ACTIONS", 150)


def play_until_refused(player, moves):
    attempt = player.start(seed=1)
    for _ in range(400):
        body = {"version": attempt["version"], "moves": moves}
        reply = player.send("POST", f"/attempts/{attempt['id']}/moves", body)
        if reply.status_code != 200:
            return attempt, reply.json()["error"]
        attempt = reply.json()
    pytest.fail("nothing was refused")


def test_a_refused_batch_is_taken_whole_on_the_next_day(bot, clock):
    attempt, refusal = play_until_refused(bot, CIRCLES)
    assert (refusal["code"], refusal["retry_after"]) == ("rate_limited", 12 * 3600)
    assert refusal["message"] == "Too many actions today. Try again in 12 hours."
    assert LogEntry.objects.count() == attempt["version"] == 300
    assert bot.refused("POST", "/attempts", {"game": "saratoga", "seed": 2})["status"] == 429
    clock.shift(timedelta(hours=12))
    assert bot.move(attempt, *CIRCLES)["version"] == 400


def test_short_batches_count_too(bot):
    attempt, _ = play_until_refused(bot, ["draw"] * 20)
    assert attempt["version"] == 340


def test_new_guests_share_their_address_but_each_can_still_play(bot):
    versions = [play_until_refused(Caller(), CIRCLES)[0]["version"] for _ in range(3)]
    assert versions == [300, 200, 100]
    source = bot.resign(bot.move(bot.start(seed=1), *["draw"] * 50))
    refusal = bot.refused("POST", f"/replays/{source['replay']}/practice")
    assert "actions today from this address" in refusal["message"]
