from datetime import timedelta

import pytest
from django.conf import settings
from django.contrib.sessions.models import Session
from django.core.cache import cache
from django.test import Client

from accounts.models import Player
from accounts.services.players import create_player
from accounts.services.registration import register
from analysis.models import Finding, Plan
from config.celery import app
from games.models import Attempt, Deal
from leaderboards.services.tally import sweep
from operations.services import cleanup
from operations.services.cleanup import clean_up
from races.models import Race
from races.services import lifecycle
from tests.conftest import NOON
from tests.support.callers import Caller, ready_race
from tests.support.scenes import known_daily, reserve_known
from tests.tournaments.helpers import club_of, entered
from tournaments.models import Tournament
from tournaments.services import results

pytestmark = pytest.mark.both_stacks


@pytest.fixture
def after(clock, db):
    """Lets days pass, and cleans up. Returns the chores that found work."""
    cache.clear()

    def days(count):
        clock.shift(timedelta(days=count))
        lifecycle.sweep()
        results.sweep()
        done = clean_up()
        assert len(done) == 16, "a chore failed"
        return {chore: rows for chore, rows in done.items() if rows}

    return days


def keys(model):
    return set(model.objects.values_list("pk", flat=True))


def test_every_scheduled_task_exists_and_the_clean_up_runs_as_one(after, clock):
    app.loader.import_default_modules()
    assert set(settings.CELERY_BEAT_SCHEDULE) <= set(app.tasks)
    create_player(bot=False)
    clock.shift(timedelta(days=31))
    app.tasks[settings.CELERY_BEAT_SCHEDULE["operations.clean_up"]["task"]].run()
    assert keys(Player) == set()


def test_only_guests_who_never_played_go(after):
    looked, opened, played, raced = Client(), Caller(), Caller(), Caller()
    assert looked.generic("POST", "/api/v1/guests").status_code == 201
    opened.start(seed="1")
    played.move(played.start(seed="1"), "draw")
    reserve_known("saratoga", "2")
    ready_race(raced, played)
    member, _ = register(None, "Member", "plenty of cards")
    owned = create_player(bot=True)
    Player.objects.filter(pk=owned.pk).update(owner=member)
    assert after(29) == {}
    newcomer = Caller()

    assert after(2) == {"unplayed_attempts": 1, "idle_attempts": 1, "guests": 2}
    assert keys(Player) == {played.id, raced.id, member.id, owned.id, newcomer.id}
    assert opened.refused("GET", "/me")["code"] == "not_authenticated"
    assert looked.get("/profile", follow=True).status_code == 200
    assert after(0) == {}


def test_an_idle_game_expires_at_its_last_move_and_can_be_carried_on(after, clock):
    bot = Caller()
    idle, slow = bot.start(seed="1"), bot.start(seed="1")
    clock.shift(5)
    idle = bot.move(idle, "draw")
    assert after(20) == {}
    bot.move(slow, "draw")
    assert after(11) == {"idle_attempts": 1}
    assert bot.get(f"/attempts/{slow['id']}")["status"] == "playing"
    expired = bot.get(f"/attempts/{idle['id']}")
    assert (expired["status"], expired["elapsed_ms"]) == ("expired", 5000)
    assert bot.ok("POST", f"/replays/{expired['replay']}/practice")["board"] == idle["board"]


def test_results_are_kept_for_good(after):
    line, winner, quitter = known_daily("saratoga", NOON.date()), Caller(), Caller()
    winner.move(winner.start(daily="today"), *line)
    quitter.start(daily="today")
    sweep()
    leaderboard = winner.get("/leaderboards/saratoga/all?league=bots")
    assert after(1000) == after(1) == {}
    assert winner.get("/leaderboards/saratoga/all?league=bots") == leaderboard
    assert Attempt.objects.count() == 2


def test_only_races_that_never_started_go(after):
    ann, ben = Caller(), Caller()
    reserve_known("saratoga", "1", "2", "4")
    run = ready_race(ann, ben)
    assert after(1) == {}
    ann.race(run, "rematch")
    ben.new_race()
    assert after(6) == {}
    assert after(2) == {"races": 2}
    assert keys(Race) == {run["id"]}
    assert ann.race(run)["status"] == "finished"


def test_a_deal_goes_only_if_two_runs_find_it_unused(after):
    known_daily("saratoga", NOON.date())
    reserve_known("saratoga", "2")
    bot = Caller()
    for seed in ("dropped", "taken-up"):
        bot.start(seed=seed)
    Attempt.objects.all().delete()
    Deal.objects.update(par_due=None)
    assert after(0) == {}
    bot.start(seed="taken-up")
    Deal.objects.update(par_due=None)
    assert after(0) == {"deals": 1}
    assert set(Deal.objects.values_list("seed", flat=True)) == {"1", "2", "taken-up"}


def test_stale_hints_and_sessions_go(after):
    bot = Caller()
    playing, over = bot.start(seed="1"), bot.resign(bot.start(seed="1"))
    for attempt in (playing, over):
        Plan.objects.create(attempt_id=attempt["id"], board=attempt["board"], line="draw")
    for key, days in (("old", -31), ("new", 1)):
        Finding.objects.create(key=key, verdict="unknown", found_at=NOON + timedelta(days))
        Session.objects.create(session_key=key, expire_date=NOON + timedelta(days))
    assert after(0) == {"plans": 1, "findings": 1, "sessions": 1}
    assert (keys(Plan), keys(Finding), keys(Session)) == ({playing["id"]}, {"new"}, {"new"})


def test_a_backlog_is_worked_off_over_several_runs(after, monkeypatch):
    monkeypatch.setattr(cleanup, "BATCH_SIZE", 2)
    monkeypatch.setattr(cleanup, "MOST_PER_RUN", 5)
    for _ in range(7):
        create_player(bot=False)
    assert [after(31), after(0), after(0)] == [{"guests": 5}, {"guests": 2}, {}]


def test_each_run_reads_one_stretch_of_a_long_table_and_none_is_missed(after, monkeypatch):
    monkeypatch.setattr(cleanup, "SCAN_CHUNK", 20)
    kept = [Player(id=f"p{n:02}", name=n, name_key=n, password="set") for n in range(60)]
    for idle in kept[::20]:
        idle.set_unusable_password()
    Player.objects.bulk_create(kept)
    assert [after(31), after(0), after(0), after(0)] == [{"guests": 1}] * 3 + [{}]


def test_a_first_move_made_during_the_clean_up_is_kept_or_refused(at_once, clock):
    bot = Caller()
    for _ in range(5):
        bot.move(bot.start(seed="1"), "draw")
        path = f"/attempts/{bot.start(seed='1')['id']}"
        clock.shift(timedelta(days=31))

        def move(path=path):
            return bot.send("POST", f"{path}/moves", {"version": 0, "moves": ["draw"]})

        moved, _ = at_once(move, lambda: cleanup.unplayed_attempts(cleanup.clock.now()))
        assert (moved.status_code, bot.send("GET", path).status_code) in ((200, 200), (404, 404))


def test_a_tournament_that_nobody_played_goes_and_a_club_keeps_its_idle_guests(after):
    player, member, entrant = Caller(), Caller(), Caller()
    club = club_of(player, member)
    played, _ = entered(player, club=club), entered(entrant)
    player.tournament(played, "next")
    assert after(7) == {}
    assert after(1) == {"tournaments": 1}
    assert after(0) == {"deals": 2}
    assert after(30) == {"guests": 1}
    assert (keys(Tournament), keys(Player)) == ({played["id"]}, {player.id, member.id})
    assert member.standings(played)["results"][0]["games"][0]["replay"]
