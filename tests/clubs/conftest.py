import pytest
from django.core.cache import cache

from clubs.models import Membership
from tests.support.callers import Caller

EVENING = {"name": "Friday", "game": "saratoga", "deals": 1, "duration_s": 600}


class Club:
    """Founded through the API, with a way to put callers straight in."""

    def __init__(self, owner=None, **terms):
        self.owner = owner or Caller(bot=False)
        self.json = self.owner.ok("POST", "/clubs", {"name": "The Aces", **terms})
        self.id, self.code = self.json["id"], self.json["code"]
        self.path = f"/clubs/{self.id}"

    def add(self, role="member", caller=None, **player):
        caller = caller or Caller(**{"bot": False, **player})
        Membership.objects.create(club_id=self.id, player_id=caller.id, role=role)
        return caller

    def join(self, caller):
        return caller.send("POST", "/clubs/join", {"code": self.code})

    def member(self, caller):
        return f"{self.path}/members/{caller.id}"

    def ban(self, caller):
        return f"{self.path}/bans/{caller.id}"

    def roles(self, *callers):
        stored = dict(Membership.objects.filter(club=self.id).values_list("player", "role"))
        return [stored.get(caller.id) for caller in callers]


@pytest.fixture
def club(db):
    cache.clear()
    return Club()
