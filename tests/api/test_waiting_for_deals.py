"""No request searches: a worker makes the deals, and whoever must wait is told so."""

import subprocess
import sys
from datetime import timedelta
from functools import partial

import pytest
from django.core.cache import cache

from analysis import tasks as hint_tasks
from config.celery import app
from faceup_engine.variants import GAMES
from faceup_solver import process
from faceup_solver.verdict import SolverFailed
from games import calendar, limits, tasks
from games.models import Attempt, Daily, Deal, Reserve, SeedKind
from games.services import reserve, supply
from operations.services import probing
from tests.conftest import NOON
from tests.support import stock
from tests.support.backlog import own_backlog
from tests.support.callers import Caller, ready_race
from tests.support.deals import SARATOGA
from tests.support.scenes import known_daily, reserve_known, set_par
from tests.support.tools import ROOT

WISHES = [{"daily": "today"}, {}, {"difficulty": 2}]


@pytest.fixture(autouse=True)
def calls(monkeypatch):
    """What the worker has been asked to do."""
    made = []
    cache.clear()
    monkeypatch.setattr(reserve, "MAX_WAIT_S", 0)
    monkeypatch.setattr(reserve, "enqueue", lambda _, *arguments, **__: made.append(arguments))
    return made


def refusal(bot, **wish):
    return bot.refused("POST", "/attempts", {"game": "saratoga", **wish})


def test_with_nothing_in_stock_no_request_reaches_the_solver(bot, client, monkeypatch, caplog):
    asked = []
    monkeypatch.setattr(process, "_ready_child", asked.append)
    for wish in WISHES:
        reply = bot.send("POST", "/attempts", {"game": "saratoga", **wish})
        assert (reply.status_code, reply["Retry-After"]) == (503, "2")
        assert reply.json()["error"]["awaits_deal"]
    assert bot.refused("GET", "/dailies/saratoga/today")["code"] == "unavailable"
    rival = Caller()
    rival.quick()
    for race in (bot.quick(), bot.new_race(opponent="house-easy"), ready_race(bot, rival)):
        assert bot.race(race)["awaits_deal"]
    for path in ("/", "/archive/saratoga", "/leaderboards/saratoga"):
        assert "deal is being prepared" in client.get(path).text, path
    assert client.get("/daily/saratoga/today/par")["Refresh"] == "2"
    assert (asked, Deal.objects.count(), caplog.text) == ([], 0, "")


def test_what_answers_requests_cannot_even_name_the_solver():
    script = (
        "import sys, config.asgi, config.urls\n"
        "print(*(name for name, module in list(sys.modules.items())\n"
        "    if any(getattr(each, '__name__', 0) in ('solve_in_child', 'certify_in_child')\n"
        "        for each in vars(module).values() if type(each) is type(lambda: 0))))"
    )
    users = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True)
    assert set(users.split()) <= {"faceup_solver.process"}


@pytest.mark.both_stacks
@pytest.mark.parametrize("wish", WISHES, ids=str)
def test_waiting_is_free_and_ends_when_the_worker_has_run(
    clock, bot, calls, monkeypatch, settings, wish
):
    monkeypatch.setattr(limits, "NEW_ATTEMPTS", limits.Limit("new games", 1, 60))
    settings.OFFERED_GAMES = ["saratoga"]
    monkeypatch.setattr(supply, "_MOST_RATED_ON_DEMAND", 200)
    # Or finding a deal of that level could take any time.
    rated = (row for row in stock.rows() if (row["game"], row["level"]) == ("saratoga", 2))
    likely, any_seed = (
        [row["seed"] for row in rated if row["kind"] == "numbered"],
        supply.random_seed,
    )
    if "difficulty" in wish:
        monkeypatch.setattr(
            supply, "random_seed", lambda kind: likely.pop() if likely else any_seed(kind)
        )
    assert [refusal(bot, **wish)["status"] for _ in range(3)] == [503] * 3
    work_off = own_backlog(monkeypatch)
    tasks.make_deals(*calls[0])
    work_off()
    attempt = bot.start(**wish)
    assert attempt["difficulty"] == wish.get("difficulty")
    line = Attempt.objects.get().deal.solution.split()
    assert bot.move(attempt, *line)["status"] == "won"
    in_reserve = Reserve.objects.count()
    assert refusal(bot, **wish if "daily" in wish else {})["code"] == "rate_limited"
    assert Reserve.objects.count() == in_reserve


@pytest.mark.both_stacks
def test_practice_reuses_only_practice_deals_that_are_new_to_the_player(clock, bot):
    known_daily("saratoga", NOON.date(), "1")
    known_daily("saratoga", NOON.date() + timedelta(1), "2")
    reserve_known("saratoga", "4")
    Caller().start(seed="3")
    set_par("saratoga", "3", 100)
    reserve_known("saratoga", "6", "8", "9", kind=SeedKind.NUMBERED)
    Deal.objects.filter(seed="9").update(live_until=NOON + timedelta(1))
    for player in (bot, Caller()):
        assert {player.start()["seed"] for _ in range(2)} == {"6", "8"}
        assert refusal(player)["code"] == "unavailable"


@pytest.mark.both_stacks
def test_a_difficulty_out_of_stock_is_a_503_or_a_deal_that_others_have_had(bot):
    assert refusal(bot, difficulty=3)["retry_after"] == 2
    reserve_known("saratoga", "1", "2", kind=SeedKind.NUMBERED)
    set_par("saratoga", "1", 100)
    assert Caller().start()["seed"] == "2"
    assert bot.start(difficulty=3)["seed"] == Caller().start(difficulty=3)["seed"] == "1"
    assert refusal(bot, difficulty=3)["code"] == "unavailable"
    assert refusal(bot, difficulty=3, seed=1)["code"] == "invalid_request"


def test_a_lone_caller_is_given_a_moment_for_the_batch(bot, monkeypatch):
    monkeypatch.setattr(reserve, "MAX_WAIT_S", 60)
    batch = partial(reserve_known, "saratoga", "1", kind=SeedKind.NUMBERED)
    monkeypatch.setattr(reserve.time, "sleep", lambda _: batch())
    assert bot.start()["seed"] == "1"


@pytest.mark.both_stacks
def test_a_crowd_shares_one_practice_deal(at_once):
    reserve_known("saratoga", "1", kind=SeedKind.NUMBERED)
    started = at_once(*(Caller().start for _ in range(6)))
    assert [attempt["seed"] for attempt in started] == ["1"] * 6


@pytest.mark.both_stacks
def test_two_workers_at_once_publish_one_daily(at_once):
    today = calendar.today()
    found = supply.certify(SARATOGA, SeedKind.SECRET, 5)
    at_once(*(partial(supply.publish, SARATOGA, today, each) for each in found))
    assert Caller().start(daily="today")["board"] == Daily.objects.get().deal.board
    assert Deal.objects.count() == 1


def test_dailies_come_first_and_a_game_that_fails_holds_up_no_other(db, monkeypatch, caplog):
    reserve_known("saratoga", "1")
    asked, certify = [], supply.certify

    def fail_on_one(game, kind, count):
        asked.append((game.slug, kind, count))
        if game is not SARATOGA:
            raise SolverFailed("out of memory")
        return certify(game, kind, count)

    monkeypatch.setattr(supply, "certify", fail_on_one)
    supply.restock()
    assert asked[: len(GAMES)] == [(slug, "secret", 1) for slug in GAMES]
    assert asked[len(GAMES) :] == [("saratoga", "numbered", 8), ("saratoga", "secret", 7)]
    assert (Daily.objects.get().game, Reserve.objects.count()) == ("saratoga", 16)
    assert "out of memory" in caplog.text


def test_deals_queue_behind_no_par_no_clean_up_and_no_review(db, settings, monkeypatch):
    def queue_of(task):
        return app.amqp.router.route({}, task)["queue"].name

    slow = {queue_of("games.solver.prepare_deals"), queue_of("operations.clean_up")}
    assert queue_of("games.make_deals") not in slow
    settings.OFFERED_GAMES = ["saratoga"]
    own_backlog(monkeypatch)
    hint_tasks.advance("review", "any", "0", "ann", "127.0.0.1")
    tasks.make_deals()
    assert Daily.objects.exists()


@pytest.mark.parametrize("ending", ["deals", "failure", "time"])
def test_health_waits_for_the_first_deals_but_not_for_ever(
    bot, client, monkeypatch, settings, ending
):
    settings.OFFERED_GAMES = ["bakers-dozen", "freecell"]
    monkeypatch.setattr(probing, "_awaits_deals_until", 0)
    assert client.get("/healthz").status_code == 200
    probing.expect_first_deals()
    assert (client.get("/healthz").status_code, client.get("/").status_code) == (503, 200)
    if ending == "deals":
        supply.restock()
    elif ending == "failure":
        with pytest.raises(SolverFailed):
            process.certify_in_child(SARATOGA, ["5"], 1)
    else:
        later = probing.time.monotonic() + probing.FIRST_DEALS_PATIENCE_S
        monkeypatch.setattr(probing.time, "monotonic", lambda: later)
    assert client.get("/healthz").status_code == 200
    Reserve.objects.all().delete()
    cache.clear()
    assert client.get("/healthz").status_code == 200
