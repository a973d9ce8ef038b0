"""What SQLite does for a race's pages and routes does not grow with the site's history."""

from datetime import timedelta

import pytest
from django.db import connection

from accounts.models import Player
from games.models import Attempt, Deal
from operations import tasks as operations_tasks
from races import ghosts, tasks
from races.models import Race, Rating, Seat
from tests.conftest import NOON
from tests.races.helpers import browser_of
from tests.support.callers import Caller
from tests.support.costs import steps_of


def age(veteran, size):
    """So many more rated players, who all won one deal, and as many more races of the veteran's."""
    crowded, own = Deal.objects.filter(game="saratoga")[:2]
    then = NOON - timedelta(days=3)
    game = {"board": {}, "status": "won", "started_at": then - timedelta(minutes=1)}
    past = {"created_at": then, "lobby_until": then, "is_closed": True, "is_dealt": True}
    people = [Player() for _ in range(size)]
    for each in people:
        each.name = each.name_key = each.id
    races = [
        Race(game="saratoga", kind="quick", capacity=2, time_limit_s=1, **past) for _ in people
    ]
    seat = {"player_id": veteran.id, "entrant": veteran.id, "present_until": then, "ready": True}
    Player.objects.bulk_create(people)
    Attempt.objects.bulk_create(
        Attempt(player=p, deal=crowded, ended_at=then, **game) for p in people
    )
    played = Attempt.objects.bulk_create(
        Attempt(player_id=veteran.id, deal=own, **game | {"status": "resigned"}) for _ in people
    )
    Race.objects.bulk_create(races)
    Seat.objects.bulk_create(
        Seat(race=race, attempt=attempt, **seat)
        for race, attempt in zip(races, played, strict=True)
    )
    Rating.objects.bulk_create(
        Rating(entrant=p.id, player=p, game="saratoga", league="humans", mu=mu)
        for mu, p in enumerate(people)
    )


@pytest.mark.parametrize("is_analysed", [False, True])
def test_ten_times_the_history_costs_under_twice_as_much(ann, client, monkeypatch, is_analysed):
    monkeypatch.setattr(ghosts, "WINS_LOOKED_AT", 20)
    hers = browser_of(ann)
    uses = {
        "a stranger's hub": lambda: client.get("/race"),
        "a veteran's hub": lambda: hers.get("/race"),
        "the ladder": lambda: hers.get("/ladder/saratoga?limit=20"),
        "a ghost": lambda: ann.race(ann.new_race(opponent="ghost"), "leave"),
        "a search": lambda: ann.race(ann.quick(), "leave"),
        "a lobby": lambda: hers.get(f"/race/{ann.new_race()['id']}"),
        "races to watch": lambda: client.get("/api/v1/races/running"),
        "the sweep": tasks.sweep,
    }
    costs = []
    for size in (40, 360):
        age(ann, size)
        if is_analysed:
            operations_tasks.clean_up()
        costs.append({name: steps_of(use) for name, use in uses.items()})
        Race.objects.update(is_closed=True)
    small, large = costs
    assert {
        name: (small[name], cost) for name, cost in large.items() if cost > 2 * small[name]
    } == {}
    with connection.cursor() as cursor:
        tables = cursor.execute("SELECT name FROM sqlite_master").fetchall()
    assert (("sqlite_stat1",) in tables) == is_analysed


def test_a_game_with_no_ghost_makes_no_win_be_read_twice(ann):
    age(ann, 40)
    assert ghosts.games_with_one(None, ["saratoga", "klondike"], 600) == {"saratoga"}
    found = steps_of(lambda: ghosts.games_with_one(None, ["saratoga"], 600))
    lacking = steps_of(lambda: ghosts.games_with_one(None, ["saratoga", "klondike"], 600))
    assert lacking < 1.2 * found


@pytest.mark.django_db(transaction=True)
def test_a_ghost_is_sought_outside_any_write(clock, ann, monkeypatch):
    age(Caller(), 2)
    candidates, in_writes = ghosts.candidates, []
    monkeypatch.setattr(
        ghosts,
        "candidates",
        lambda *at: in_writes.append(connection.in_atomic_block) or candidates(*at),
    )
    race = ann.new_race(opponent="ghost")
    clock.shift(3)
    ann.race(race, "leave")
    ann.send("POST", f"/races/{race['id']}/rematch")
    assert set(in_writes) == {False}
