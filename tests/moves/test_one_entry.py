"""Every caller's moves meet the same rules, the same limit and the same middleware."""

import threading
from datetime import timedelta

import pytest
from asgiref.sync import iscoroutinefunction
from django.db import OperationalError, transaction

from accounts.models import Player
from common.errors import Code, Refusal
from games import limits
from games.models import Attempt, LogEntry
from games.services import play, write_queue
from races.models import Race
from races.services import lifecycle
from tests.moves.helpers import answer, log, post, send
from tests.support.callers import Caller
from tests.support.deals import best_line
from tests.support.scenes import winning_line_of


def test_a_rule_added_to_the_entry_binds_every_caller(url, seat, race_of, clock, monkeypatch):
    ann, ben, cat = Caller(url), Caller(bot=False), Caller(bot=False)
    recording = ben.start(seed=7)
    clock.shift(30)
    replay = ben.move(recording, *best_line("saratoga", "7"))["replay"]
    house, ghost = ben.new_race(opponent="house-hard"), cat.new_race(opponent="ghost")
    over_http, on_socket = ann.start(seed=9), ann.start(seed=9)
    table = seat(ann, f"/attempts/{on_socket['id']}")
    race = seat(ann, f"/races/{race_of(ann, Caller())['id']}")
    clock.shift(31)
    before = Attempt.objects.filter(mode="practice").count(), LogEntry.objects.count()

    def closed(*_):
        raise Refusal(Code.UNAVAILABLE, "Closed for the night.")

    monkeypatch.setattr(play, "_validate", closed)
    errors = [
        post(ann, over_http, "draw"),
        send(table, 0, "draw"),
        send(race, 0, "draw"),
        ben.refused("GET", f"/races/{house['id']}"),
        cat.refused("GET", f"/races/{ghost['id']}"),
        ann.refused("POST", f"/replays/{replay}/practice", {"moves": 3}),
    ]
    assert [error["message"] for error in errors] == ["Closed for the night."] * 6
    assert (Attempt.objects.filter(mode="practice").count(), LogEntry.objects.count()) == before


def test_a_batch_spends_the_limit_once_whatever_becomes_of_it(url, seat, race_of):
    ann = Caller(url)
    race = race_of(ann, Caller())
    attempt, socket = ann.race_attempt(race), seat(ann, f"/races/{race['id']}")
    limits.MOVES.spend(ann.id, cost=limits.MOVES.count - 25)
    assert send(socket, 0, *["draw"] * 99)["version"] == 99  # costs two, and goes alone
    for _ in range(21):
        assert send(socket, 99, "draw")["version"] == 100
    assert post(ann, attempt, "draw")["version"] == 100
    assert send(socket, 100, "KC-F")["code"] == "illegal_move"
    socket.send("sync")
    answer(socket)
    assert send(socket, 100, "draw")["code"] == "rate_limited"
    assert post(ann, attempt, "draw")["code"] == "rate_limited"


def test_one_house_player_can_sit_in_any_number_of_races(clock):
    ann = Caller()
    race = ann.new_race(opponent="house-hard")
    limits.MOVES.spend(race["racers"][1]["player"]["id"], cost=limits.MOVES.count)
    clock.shift(9.9)
    Race.objects.update(starts_at=Race.objects.get().starts_at - timedelta(minutes=1))
    assert ann.race(race)["racers"][1]["moves"] > 0


def stamp(get_response):
    async def middleware(request):
        response = await get_response(request)
        response["X-Stamp"] = request.user.id
        return response

    assert iscoroutinefunction(get_response)
    return middleware


stamp.sync_capable, stamp.async_capable = False, True


def test_a_middleware_added_to_the_settings_sees_a_tokens_moves(settings, request):
    settings.MIDDLEWARE = [*settings.MIDDLEWARE, f"{__name__}.stamp"]
    ann = Caller(request.getfixturevalue("url"))
    path = f"/attempts/{ann.start(seed=1)['id']}/moves"
    reply = ann.send("POST", path, {"version": 0, "moves": ["draw"]})
    assert (reply.json()["version"], reply.headers["X-Stamp"]) == (1, ann.id)


@pytest.mark.both_stacks
def test_in_a_transaction_moves_and_their_news_share_its_fate(listen):
    ann, heard = Caller(), []
    player = Player.objects.get(pk=ann.id)
    listen(lambda attempt, **_: heard.append(attempt.version))
    for is_kept in (False, True):
        with transaction.atomic():
            attempt = ann.start(seed=1)
            play.make_moves(play.Batch(player, attempt["id"], 0, ["draw"]))
            assert (log(attempt), heard) == (["draw"], [])
            transaction.set_rollback(not is_kept)
        assert (log(attempt), heard) == ((["draw"], [1]) if is_kept else ([], []))


def test_a_scripts_win_does_not_set_the_race_going_again(clock, monkeypatch):
    ann, calls, up_to_date = Caller(), [], lifecycle.up_to_date
    race = ann.new_race(opponent="house-hard")
    clock.shift(590)
    monkeypatch.setattr(lifecycle, "up_to_date", lambda pk: calls.append(pk) or up_to_date(pk))
    house = ann.race(race)["racers"][1]
    assert (house["status"], house["place"], calls) == ("won", 1, [race["id"]])


@pytest.mark.parametrize(("seconds", "place"), [(20, 1), (590, 2)])
def test_a_win_against_a_script_closes_the_race_though_nobody_reads_it(clock, seconds, place):
    ann = Caller()
    race = ann.new_race(opponent="house-hard")
    clock.shift(4)
    hers = ann.race_attempt(race)
    clock.shift(seconds)
    ann.move(hers, *winning_line_of(hers["id"]))
    assert Race.objects.get().is_closed
    assert ann.get(f"/attempts/{hers['id']}")["replay"]
    assert ann.race(race)["racers"][0]["place"] == place


def test_the_last_racer_to_stop_closes_the_race_though_nobody_reads_it(race_of):
    ann, ben = Caller(), Caller()
    race = race_of(ann, ben)
    hers, his = ann.race_attempt(race), ben.race_attempt(race)
    ben.resign(his)
    ann.move(hers, *winning_line_of(hers["id"]))
    assert Race.objects.get().is_closed
    assert ann.get(f"/attempts/{hers['id']}")["replay"]


def test_a_branch_that_cannot_be_written_leaves_no_game_behind(monkeypatch):
    ann = Caller()
    won = ann.move(ann.start(seed=1), *best_line("saratoga"))

    def fail(changes, **_):
        if changes:
            raise OperationalError("the database went away")
        return set()

    monkeypatch.setattr(play, "store", fail)
    for moves in (3, 60):
        assert (
            ann.refused("POST", f"/replays/{won['replay']}/practice", {"moves": moves})["status"]
            == 503
        )
    assert ann.get("/attempts")["count"] == 1


def test_the_queue_answers_and_goes_on_when_its_own_tidying_fails(monkeypatch):
    def release():
        if threading.current_thread().name == "writes":
            raise OSError("no pool")

    monkeypatch.setattr(write_queue, "release_connection", release)
    queue = write_queue.WriteQueue(lambda jobs: [1 / job for job in jobs])
    with pytest.raises(OSError, match="no pool"):
        queue.do(0)
    assert queue.do(2) == 0.5
