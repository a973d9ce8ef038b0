import pytest
from django.core.cache import cache

from tests.support.deals import winning_line
from tests.support.people import Person
from tests.support.scenes import stock_up
from tests.support.snapshots import built_once


class Entrant(Person):
    def __init__(self, name):
        super().__init__()
        self.ok("PATCH", "/me", {"name": name})

    def organise(self, **terms):
        usual = {"name": "Friday", "game": "saratoga", "deals": 2, "duration_s": 1200}
        return self.ok("POST", "/tournaments", {**usual, **terms})["id"]

    def begin(self, tournament):
        self.ok("POST", f"/tournaments/{tournament}/join")
        return self.ok("POST", f"/tournaments/{tournament}/next")

    def win(self, attempt):
        return self.move(attempt, *winning_line(attempt["game"], attempt["board"]))


@pytest.fixture
def people(clock, db):
    cache.clear()
    built_once(stock_up)
    return [Entrant(name) for name in ("Ann <b>", "Bo", "Cy")]
