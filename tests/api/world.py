"""A small site with something real behind every route, which no request changes."""

import json
from datetime import timedelta

from asgiref.sync import async_to_sync
from django.core.cache import cache
from django.db import transaction
from django.test import Client

from accounts.models import Player
from accounts.services import registration
from games.models import Deal, Reserve
from races.services.ratings import rate_waiting
from tests.api.routes import PREFIX
from tests.conftest import NOON
from tests.support.callers import Caller
from tests.support.deals import reference
from tests.support.scenes import known_daily, reserve_known, win_daily

TODAY = NOON.date()
YESTERDAY = TODAY - timedelta(1)
BODIES = {
    "PATCH /me": {"name": "Renamed"},
    "PATCH /tokens/{id}": {"name": "laptop"},
    "POST /attempts": {"game": "saratoga", "seed": "1"},
    "POST /attempts/{id}/moves": {"version": 0, "moves": ["draw"]},
    "POST /replays/{id}/practice": {"moves": 1},
    "POST /races": {"game": "saratoga"},
    "POST /races/quick": {"game": "saratoga"},
}


class World:
    def __init__(self, clock):
        cache.clear()
        self.client = Client()
        for game in ("saratoga", "bakers-dozen"):
            _stock(game)
        self.owner, self.stranger, rival = (Caller(bot=False) for _ in range(3))
        owner = self.owner
        guest = Player.objects.get(pk=owner.id)
        self.player, _ = registration.register(guest, "Owner", "many cards")
        win_daily(self.player, "saratoga", YESTERDAY, seconds=90)
        self.ids = {"replays": owner.get("/attempts")["results"][0]["replay"]}

        self.finished_race = owner.quick()
        rival.quick()
        clock.shift(4)
        for racer in (rival, owner):
            racer.race(self.finished_race, "leave")
        rate_waiting()

        self.open_race = owner.new_race()
        self.ids |= {
            "attempts": owner.start(seed=1)["id"],
            "races": self.open_race["id"],
            "tokens": owner.ok("POST", "/tokens", {})["id"],
            "bots": owner.ok("POST", "/bots", {})["id"],
        }

    def arguments(self, route):
        """What the owner would put in the route's path."""
        is_rematch = route.path.endswith("/rematch")
        known = {
            "id": self.finished_race["id"]
            if is_rematch
            else self.ids.get(route.path.split("/")[1]),
            "code": self.open_race["code"],
            "game": "saratoga",
            "seed": "1",
            "date": str(YESTERDAY),
            "period": str(YESTERDAY),
        }
        return {name: known[name] for name in route.parameters}

    def ask(self, route, *, headers=None, body=None, method=None, query="", **arguments):
        """The owner's good request, but for whatever is given."""
        path = route.path.format_map(self.arguments(route) | arguments)
        return self.send(
            method or route.method,
            f"{PREFIX}{path}{query}",
            BODIES.get(str(route)) if body is None else body,
            self.owner.headers if headers is None else headers,
        )

    def send(self, method, url, body, headers):
        """The reply, read to its end as `body`. Whatever the request did is then undone."""
        content = body if isinstance(body, bytes) else b"" if body is None else json.dumps(body)
        with transaction.atomic():
            reply = self.client.generic(method, url, content, "application/json", headers=headers)
            reply.body = async_to_sync(_drain)(reply) if reply.streaming else reply.content
            transaction.set_rollback(True)
        cache.clear()
        self.client.cookies.clear()
        return reply


def _stock(game):
    """Two dailies and a reserve, so that no request has to search for a deal."""
    seeds = [seed for seed, row in reference(game).items() if row["best_line"]]
    known_daily(game, YESTERDAY, seeds[0])
    known_daily(game, TODAY, seeds[1])
    reserve_known(game, *seeds[2:5])
    spare = Deal.objects.filter(game=game, seed=seeds[4])
    spare.update(difficulty=3)
    Reserve.objects.filter(deal__in=spare).update(seed_kind="numbered")


async def _drain(reply):
    if not reply.is_async:
        return b"".join(reply)
    return b"".join([chunk async for chunk in reply])
