"""Entering, being dealt in, and the end."""

from datetime import timedelta

import pytest

from games.models import Attempt, Deal, Reserve
from leaderboards.models import Entry
from races.models import Rating
from tests.conftest import NOON
from tests.support.callers import Caller
from tests.support.scenes import reserve_known, winning_line_of
from tests.tournaments.helpers import entered, refusal, table
from tournaments.models import Tournament
from tournaments.services import results

SOON = (NOON + timedelta(minutes=5)).isoformat()


@pytest.mark.both_stacks
def test_everyone_gets_the_same_deals_in_order_and_one_try_at_each(people, clock, win):
    ann, ben, cat, _ = people
    cup = entered(ann, ben, starts_at=SOON)
    early = ann.send("POST", f"/tournaments/{cup['id']}/next")
    assert (early.json()["error"]["code"], early["Retry-After"]) == ("not_started", "300")
    assert (cup["status"], Attempt.objects.count()) == ("scheduled", 0)

    clock.shift(300)
    assert refusal(cat, cup, "next") == (403, "forbidden")
    first, again = (ann.send("POST", f"/tournaments/{cup['id']}/next") for _ in range(2))
    assert (first.status_code, again.status_code) == (201, 200)
    assert first.json() == again.json()
    first = first.json()
    assert (first["mode"], ben.tournament(cup, "next")["board"]) == ("tournament", first["board"])

    assert ann.move(first, "draw", "undo", "draw", "restart")["board"] == first["board"]
    ann.resign(first)
    second = ann.tournament(cup, "next")
    assert second["board"] != first["board"]
    win(ann, cup)
    assert refusal(ann, cup, "next") == (409, "no_more_deals")

    cat.tournament(cup, "join")
    assert cat.tournament(cup, "next")["board"] == first["board"]
    assert [game["status"] for game in ann.standings(cup)["me"]["games"]] == ["resigned", "won"]
    assert (Entry.objects.count(), Rating.objects.count()) == (0, 0)


@pytest.mark.both_stacks
def test_the_end_needs_no_worker_and_takes_no_late_move(people, clock):
    ann, ben, cat, _ = people
    cup = entered(ann, ben)
    attempt = ann.tournament(cup, "next")
    *most, last = winning_line_of(attempt["id"])
    attempt = ann.move(attempt, *most)
    clock.shift(1200)
    assert ann.bad_move(attempt, last)["code"] == "attempt_over"
    assert refusal(ben, cup, "next") == refusal(cat, cup, "join") == (409, "tournament_over")
    clock.shift(timedelta(days=7))
    assert ben.tournament(cup)["status"] == "finished"
    assert table(cat, cup, "wins", "home") == [(1, "Ann", 0, 51), (2, "Ben", 0, 0)]
    (game,) = ann.standings(cup)["me"]["games"]
    assert (game["status"], game["elapsed_ms"]) == ("expired", 1_200_000)
    assert cat.get(f"/replays/{game['replay']}")["mode"] == "tournament"


def test_leaving_keeps_results_and_coming_back_resumes_them(people, win):
    ann, ben, *_ = people
    cup = entered(ann, ben)
    win(ann, cup)
    for _ in range(2):
        assert ann.tournament(cup, "leave")["entry"]["status"] == "left"
        assert ben.tournament(cup, "leave")["entry"] is None
    assert table(ben, cup, "wins") == [(1, "Ann", 1)]
    assert refusal(ann, cup, "next") == (403, "forbidden")
    assert ann.tournament(cup, "join")["entry"] == {
        "status": "entered",
        "started": 1,
        "attempt": None,
    }
    win(ann, cup)
    assert table(ben, cup, "wins") == [(1, "Ann", 2)]


def test_each_league_keeps_to_its_own(people, win):
    ann, bot = people[0], Caller(name="Bot")
    humans, bots = entered(ann), entered(bot)
    assert refusal(bot, humans, "join") == refusal(ann, bots, "join") == (403, "forbidden")
    assert "does not count" in win(ann, humans, seconds=9.999)["notice"]
    assert win(ann, humans, seconds=10)["notice"] is win(bot, bots, seconds=1)["notice"] is None
    assert [game["counts"] for game in ann.standings(humans)["me"]["games"]] == [False, True]
    assert table(ann, humans, "wins", "elapsed_ms") == [(1, "Ann", 1, 10_000)]
    assert table(ann, bots, "wins") == [(1, "Bot", 1)]


@pytest.mark.parametrize("catch_up", ["next", "sweep"])
def test_a_win_is_counted_though_its_process_died_after_the_commit(
    people, win, monkeypatch, catch_up
):
    ann = people[0]
    cup = entered(ann)
    with monkeypatch.context() as crash:
        crash.setattr(results, "settle", lambda _: 0)
        win(ann, cup)
    assert table(ann, cup, "wins") == [(1, "Ann", 0)]
    results.sweep() if catch_up == "sweep" else ann.tournament(cup, "next")
    assert table(ann, cup, "wins") == [(1, "Ann", 1)]


def test_with_no_worker_a_spare_deal_is_taken_or_the_entrant_is_told_to_wait(people, monkeypatch):
    monkeypatch.setattr("games.services.reserve.MAX_WAIT_S", 0)
    ann = people[0]
    cup = ann.new_tournament()
    assert not Tournament.objects.get().awaits_deals
    ann.tournament(cup, "join")
    waiting = ann.send("POST", f"/tournaments/{cup['id']}/next")
    assert (waiting.status_code, "Retry-After" in waiting) == (503, True)
    assert ann.tournament(cup)["entry"]["started"] == 0

    reserve_known("saratoga", "1", "2", "4", "6", "8", "9")
    attempt = ann.tournament(cup, "next")
    deal = Deal.objects.get(attempts=attempt["id"])
    assert deal.is_live(NOON + timedelta(seconds=1199))
    assert not Reserve.objects.filter(deal=deal).exists()
