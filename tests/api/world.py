"""A small site with something real behind every route, which no request changes."""

import json
from datetime import timedelta

import time_machine
from asgiref.sync import async_to_sync
from django.core.cache import cache
from django.db import transaction
from django.test import Client

from accounts.models import Player
from accounts.services import registration
from faceup_engine import GAMES, deal
from games.models import Deal, Reserve
from races.services.ratings import rate_waiting
from tests.api.routes import PREFIX
from tests.conftest import NOON
from tests.support.callers import Caller
from tests.support.deals import reference
from tests.support.scenes import known_daily, known_puzzles, reserve_known, win_daily
from tests.tournaments.helpers import entered

TODAY = NOON.date()
YESTERDAY = TODAY - timedelta(1)
SEASON = {"name": "Office cup", "games": ["saratoga"], "every": "week", "rounds": 1}
BODIES = {
    "PUT /me/visibility": {"private": True},
    "PATCH /me": {"name": "Renamed"},
    "PATCH /me/settings": {"felt": "blue"},
    "PATCH /tokens/{id}": {"name": "laptop"},
    "POST /attempts": {"game": "saratoga", "seed": "1"},
    "POST /attempts/{id}/moves": {"version": 0, "moves": ["draw"]},
    "POST /attempts/{id}/pause": {"version": 0},
    "POST /replays/{id}/practice": {"moves": 1},
    "POST /puzzles/{id}/tries": {"moves": []},
    "POST /analysis": {"game": "freecell", "position": deal(GAMES["freecell"], "unseen").to_text()},
    "POST /races": {"game": "saratoga"},
    "POST /races/quick": {"game": "saratoga"},
    "POST /clubs": {"name": "Friday"},
    "PATCH /clubs/{id}": {"name": "Renamed"},
    "PUT /clubs/{id}/members/{player}": {"role": "admin"},
    "POST /fair-play/{scope}/wins/{win}/decisions": {"decision": "count"},
    "POST /tournaments": {"name": "Friday", "game": "saratoga", "deals": 1, "duration_s": 60},
    "PATCH /tournaments/{id}": {"deals": 2},
    "POST /clubs/{id}/seasons": SEASON,
}


class World:
    def __init__(self):
        cache.clear()
        self.client = Client()
        for game in ("saratoga", "bakers-dozen"):
            _stock(game)
        self.owner, self.stranger, rival = (Caller(bot=False) for _ in range(3))
        owner = self.owner
        guest = Player.objects.get(pk=owner.id)
        self.player, _ = registration.register(guest, "Owner", "many cards")
        win_daily(self.player, "saratoga", YESTERDAY, seconds=90)
        (self.win,) = owner.get("/attempts")["results"]
        self.ids = {"replays": self.win["replay"]}

        self.finished_race = owner.quick()
        rival.quick()
        self.finished_at = NOON + timedelta(seconds=4)
        with time_machine.travel(self.finished_at, tick=False):
            self._go_on(rival)

    def _go_on(self, rival):
        """From the start of the owner's quick match."""
        owner = self.owner
        for racer in (rival, owner):
            racer.race(self.finished_race, "leave")
        rate_waiting()

        self.open_race = owner.new_race(hosted=True, seats=4)
        rival.race(self.open_race, "join")
        self.ids |= {
            "attempts": owner.start(seed=1)["id"],
            "races": self.open_race["id"],
            "tokens": owner.ok("POST", "/tokens", {})["id"],
            "puzzles": known_puzzles()[0]["id"],
            "bots": owner.ok("POST", "/bots", {})["id"],
        }
        self.rival, self.bodies = rival, dict(BODIES)
        self.ids["players"], self.bodies["POST /reports"] = owner.id, {"player": rival.id}
        for action in ("remove", "readmit"):
            self.bodies[f"POST /races/{{id}}/{action}"] = {"player": rival.id}
        self._found_club()

    def _found_club(self):
        """With the rival in it too, for others to act on."""
        owner, rival = self.owner, self.rival
        self.member, self.pending, self.removed, self.banned = (Caller(bot=False) for _ in range(4))
        self.club = owner.ok("POST", "/clubs", {"name": "The Office"})
        path, code = f"/clubs/{self.club['id']}", {"code": self.club["code"]}
        self.bodies["POST /clubs/join"] = code
        for each in (rival, self.member, self.pending, self.removed, self.banned):
            each.ok("POST", "/clubs/join", code)
        for each in (rival, self.member, self.removed):
            owner.ok("PUT", f"{path}/members/{each.id}", {"role": "member"})
        terms = {"name": "Office cup", "club": self.club["id"], "deals": 1}
        running = entered(owner, rival, self.member, self.removed, **terms)
        self.removed.tournament(running, "next")
        self.scheduled = owner.new_tournament(starts_at=f"{TODAY}T20:00Z", **terms)
        self.cancelled = entered(owner, **terms)
        for action in ("next", "cancel"):
            owner.tournament(self.cancelled, action)
        owner.send("DELETE", f"{path}/members/{self.removed.id}")
        owner.ok("PUT", f"{path}/bans/{self.banned.id}")
        self.ids |= {"clubs": self.club["id"], "tournaments": running["id"]}
        self.ids["seasons"] = owner.ok("POST", f"{path}/seasons", SEASON)["id"]
        decisions = f"/fair-play/{self.club['id']}/wins/{self.win['replay']}/decisions"
        owner.ok("POST", decisions, {"decision": "hold"})
        owner.ok("POST", f"/attempts/{self.win['id']}/appeal")
        owner.ok("POST", decisions, {"decision": "undo"})

    def arguments(self, route):
        """What the owner would put in the route's path."""
        kind, last = route.path.split("/")[1], route.path.split("/")[-1]
        known = {
            "id": self.ids.get(kind),
            "code": (self.club if kind == "invitations" else self.open_race)["code"],
            "player": self.rival.id,
            "scope": self.club["id"],
            "win": self.win["replay"],
            "game": "saratoga",
            "seed": "1",
            "date": str(YESTERDAY),
            "period": str(YESTERDAY),
        }
        if last in ("rematch", "claim"):
            known["id"] = self.finished_race["id"]
        elif last in ("fair-play", "appeal"):
            known["id"] = self.win["id"]
        elif kind == "tournaments" and last.startswith("results."):
            known["id"] = self.cancelled["id"]
        elif str(route) == "PATCH /tournaments/{id}":
            known["id"] = self.scheduled["id"]
        elif str(route) == "DELETE /clubs/{id}/bans/{player}":
            known["player"] = self.banned.id
        return {name: known[name] for name in route.parameters}

    def ask(self, route, *, headers=None, body=None, method=None, query="", **arguments):
        """The owner's good request, but for whatever is given."""
        path = route.path.format_map(self.arguments(route) | arguments)
        return self.send(
            method or route.method,
            f"{PREFIX}{path}{query}",
            self.bodies.get(str(route)) if body is None else body,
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
