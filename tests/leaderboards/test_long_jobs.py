"""Hiding, deleting, signing in and rebuilding go in short writes, and may stop after any one."""

import json
from contextlib import suppress
from datetime import timedelta
from itertools import count

import pytest
from django.db import connection, transaction

from accounts.models import Player
from accounts.services import erasure, players, registration
from games.models import Attempt
from games.services import attempts
from leaderboards import tasks
from leaderboards.models import Bucket, Entry, Recount, Win
from leaderboards.selectors import overview
from leaderboards.services import entries, moderation, recounts
from leaderboards.services.rebuild import rebuild_all
from leaderboards.services.tally import tally
from leaderboards.standings import LeaderboardKey
from operations.services import cleanup
from races.models import Race, Seat
from tests.conftest import NOON
from tests.support.callers import Caller
from tests.support.deals import seeds_with_lines
from tests.support.scenes import derived_before_and_after_a_rebuild, known_daily, win_daily

DAYS = [NOON.date() - timedelta(back) for back in (1, 0)]


class Crash(BaseException):
    pass


@pytest.fixture
def rivals(clock, db, monkeypatch):
    """Ann beats Ben on both days."""
    monkeypatch.setattr(recounts, "_ENTRIES_AT_ONCE", 4)
    ann, ben = (Caller(name=name, bot=False) for name in ("Ann", "Ben"))
    for day, seed in zip(DAYS, seeds_with_lines("saratoga"), strict=False):
        known_daily("saratoga", day, seed)
        for each, seconds in ((ann, 50), (ben, 90)):
            win_daily(stored(each), "saratoga", day, seconds)
    return ann, ben


def stored(caller):
    return Player.objects.get(pk=caller.id)


def crashes(work, after):
    """Whether it had more than that many writes to entries, or else runs to its end."""
    writes = count()

    def crash(execute, sql, *rest):
        is_write = sql.startswith(("DELETE", "INSERT")) and '"leaderboards_entry"' in sql
        if is_write and next(writes) == after:
            raise Crash
        return execute(sql, *rest)

    with suppress(Crash), connection.execute_wrapper(crash):
        work()
        return False
    return True


def names_seen_by(ben):
    """Every leaderboard must say the same, in its rows, its count and Ben's rank."""
    seen = set()
    for period in (*DAYS, "2030-W11", "2030-03", "all"):
        board = ben.get(f"/leaderboards/saratoga/{period}")
        names = tuple(row["player"]["name"] for row in board["results"])
        assert board["count"] == board["me"]["rank"] == len(names)
        seen.add(names)
    (names,) = seen
    head = overview.head_of(LeaderboardKey("saratoga", "all", "time", "humans"), 1, ben.id)
    lead, own = head[0], head[-1]
    bars = ben.get("/leaderboards/saratoga/today/histogram")["results"]
    assert lead.name == names[0]
    assert lead.among == own.rank == sum(bar["count"] for bar in bars) == len(names)
    return names


def assert_all_is_counted():
    assert not Recount.objects.exists()
    before, rebuilt = derived_before_and_after_a_rebuild()
    assert before == rebuilt


@pytest.mark.both_stacks
def test_hiding_and_showing_are_never_seen_half_done(rivals):
    ann, ben = rivals
    for hidden, names in ((True, ("Ben",)), (False, ("Ann", "Ben"))):
        assert crashes(lambda hidden=hidden: moderation.set_hidden(stored(ann), hidden), after=1)
        assert 0 < Entry.stored.filter(player=ann.id).count() < 10
        assert names_seen_by(ben) == ("Ben",)
        tasks.sweep()
        assert names_seen_by(ben) == names
        assert_all_is_counted()


def test_a_win_that_is_tallied_during_a_recount_is_counted_once(rivals, clock, monkeypatch):
    ann, _ = rivals
    moderation.set_hidden(stored(ann), True)
    clock.shift(timedelta(1))
    line = known_daily("saratoga", NOON.date() + timedelta(1), seeds_with_lines("saratoga")[2])
    attempt = ann.start(daily="today")
    clock.shift(30)
    waiting, differences = [ann.move(attempt, *line)["id"]], entries.differences

    def overtaken(*arguments):
        if waiting:
            tally(waiting.pop())
        return differences(*arguments)

    monkeypatch.setattr(entries, "differences", overtaken)
    moderation.set_hidden(stored(ann), False)
    assert Win.objects.filter(player=ann.id).count() == 3
    assert_all_is_counted()


@pytest.mark.both_stacks
def test_a_deletion_that_is_cut_short_shows_nothing_and_is_finished_later(rivals):
    ann, ben = rivals
    replay = Attempt.objects.filter(player=ann.id).earliest("date").replay_id
    assert crashes(lambda: players.delete(stored(ann)), after=1)
    assert Attempt.objects.filter(player=ann.id).exists()
    assert names_seen_by(ben) == ("Ben",)
    assert ann.refused("GET", "/me")["status"] == 401
    for path in (f"/players/{ann.id}", f"/replays/{replay}"):
        assert ben.refused("GET", path)["status"] == 404
    Caller(name="Ann")
    assert cleanup.clean_up()["deletions"] == 1
    assert not Player.objects.filter(pk=ann.id).exists()
    assert names_seen_by(ben) == ("Ben",)
    assert_all_is_counted()


def test_a_sign_in_that_is_cut_short_has_moved_every_game(rivals):
    ann, ben = rivals
    assert crashes(lambda: registration.merge_guest(stored(ann), stored(ben)), after=1)
    assert Attempt.objects.filter(player=ben.id).count() == 4
    assert names_seen_by(ben) == ("Ben",)
    erasure.erase_unfinished()
    assert Attempt.objects.filter(player=ben.id).count() == 4
    assert_all_is_counted()


@pytest.fixture
def old_guest(rivals, clock, monkeypatch):
    """Ann has three past races, in the last of which Ben also had a seat."""
    ann, ben = map(stored, rivals)
    for players_in_it in ([ann], [ann], [ann, ben]):
        terms = {"created_at": NOON, "lobby_until": NOON, "capacity": 2, "time_limit_s": 1}
        race = Race.objects.create(game="saratoga", kind="invited", is_closed=True, **terms)
        for each in players_in_it:
            race.seats.create(player=each, entrant=each.id, present_until=NOON)
    clock.shift(timedelta(3))
    monkeypatch.setattr(attempts, "_MERGED_AT_ONCE", 1)
    return ann, ben


def merge_and_crash(guest, account):
    """It stops when one of the guest's two games has moved."""

    def crash(execute, sql, *rest):
        if sql.startswith('UPDATE "games_attempt"') and guest.attempts.count() == 1:
            raise Crash
        return execute(sql, *rest)

    with pytest.raises(Crash), connection.execute_wrapper(crash):
        registration.merge_guest(guest, account)


@pytest.mark.both_stacks
def test_a_sign_in_moves_old_games_in_batches_that_the_clean_up_finishes(old_guest):
    ann, ben = old_guest
    games = set(Attempt.objects.values_list("pk", flat=True))
    merge_and_crash(ann, ben)
    assert (ben.attempts.count(), ben.seats.count()) == (3, 1)
    assert not Entry.objects.filter(player=ann).exists()
    assert cleanup.clean_up()["deletions"] == 1
    assert set(ben.attempts.values_list("pk", flat=True)) == games
    assert ben.attempts.filter(ranked=True).count() == ben.wins.count() == 2
    assert (ben.seats.count(), Seat.objects.filter(player=None).count()) == (3, 1)
    assert not Player.objects.filter(pk=ann.id).exists()
    assert_all_is_counted()


@pytest.mark.parametrize("is_erased", [False, True])
def test_deleting_an_account_also_erases_games_that_were_still_to_move_to_it(old_guest, is_erased):
    ann, ben = old_guest
    merge_and_crash(ann, ben)
    assert crashes(lambda: players.delete(ben), after=-1 if is_erased else 0) != is_erased
    erasure.erase(Player.objects.get(pk=ann.id))
    assert Attempt.objects.count() == (0 if is_erased else 3)
    erasure.erase_unfinished()
    assert not Attempt.objects.exists()
    assert not Seat.objects.exclude(player=None).exists()


def test_a_rebuild_writes_only_what_is_wrong_and_can_be_stopped(rivals):
    ann, ben = rivals
    assert not crashes(rebuild_all, after=0)
    Entry.stored.filter(player=ann.id).update(achieved_at=NOON)
    assert crashes(rebuild_all, after=3)
    assert names_seen_by(ben) == ("Ben",)
    tasks.sweep()
    Bucket.objects.update(size=7)
    assert rebuild_all() == (4, 0)
    assert names_seen_by(ben) == ("Ann", "Ben")


@pytest.mark.both_stacks
def test_a_final_days_open_data_has_the_wins_that_await_their_tally(rivals, clock, bot):
    attempt = bot.start(daily="today")
    clock.move_to(NOON + timedelta(hours=12, minutes=29, seconds=59))
    bot.move(attempt, *Attempt.objects.get(pk=attempt["id"]).deal.solution.split())
    clock.shift(1)
    path = f"/dailies/saratoga/{DAYS[-1]}/results"
    with transaction.atomic():
        assert bot.id in bot.download(f"{path}.csv?league=bots")
        transaction.set_rollback(True)
    daily, *rows = map(json.loads, bot.download(f"{path}.jsonl").splitlines())
    assert daily["count"] == len(rows) == 6
