"""The visitors, and the rows that fill a URL's parameters: old ones, and new ones."""

from collections.abc import Mapping
from datetime import timedelta
from functools import cached_property
from typing import Any, NamedTuple

import httpx
from django.conf import settings
from django.test import Client

from accounts.models import Player
from accounts.services import players, registration, tokens
from benchmarks.service.aged.history import BIG_CLUB, GAME, OLD_GUEST, PASSWORD, SEASON, VETERAN
from clubs.models import Membership
from common import clock
from common.ids import new_id
from games.models import Attempt, Deal
from pages.previews import words
from puzzles.models import Puzzle
from races.models import Race
from tournaments.models import Tournament

Json = dict[str, Any]

_CSRF_TOKEN = "a" * 32


class Person(NamedTuple):
    id: str = ""
    token: str = ""
    session: str = ""

    def headers_for(self, path: str) -> dict[str, str]:
        if self.token and (path.startswith("/api/v1/") or not self.session):
            return {"Authorization": f"Bearer {self.token}"}
        cookies = f"{settings.CSRF_COOKIE_NAME}={_CSRF_TOKEN}"
        cookies += f"; {settings.SESSION_COOKIE_NAME}={self.session}" if self.session else ""
        return {"Cookie": cookies, "X-CSRFToken": _CSRF_TOKEN}


STRANGER = Person()


def signed_in(player: Player) -> Person:
    browser = Client()
    browser.force_login(player)
    return Person(player.id, tokens.issue(player)[1], browser.session.session_key)


def new_name() -> str:
    return f"Visitor {int(new_id(), 36) % 10**12}"


class Fixtures:
    def __init__(self, url: str) -> None:
        self.http = httpx.Client(base_url=url, timeout=600, trust_env=False)
        self.seated: list[tuple[Person, str]] = []
        self.monitor = Person(token=settings.METRICS_TOKEN)
        self.tomorrow = clock.iso(clock.now() + timedelta(days=1))

    @cached_property
    def veteran(self) -> Person:
        return signed_in(Player.objects.get(pk=VETERAN))

    @cached_property
    def old_guest(self) -> Person:
        return signed_in(Player.objects.get(pk=OLD_GUEST))

    @cached_property
    def staff(self) -> Person:
        return signed_in(Player.objects.create_superuser("The host", PASSWORD))

    @cached_property
    def past(self) -> dict[str, Any]:
        """By a parameter's name, or for an id by the part of the address before it."""
        wins = Attempt.objects.filter(player=VETERAN, mode="daily", deal__game=GAME)
        win, own = wins.latest("date"), Membership.objects.get(club=BIG_CLUB, player=VETERAN)
        race = Race.objects.filter(seats__player=VETERAN, is_rated=True).latest("ends_at")
        closed = Tournament.objects.filter(club=BIG_CLUB, is_closed=True)
        return {
            **dict.fromkeys(["date", "when", "period"], win.date),
            **dict.fromkeys(["attempts", "result"], win.id),
            **dict.fromkeys(["replays", "replay", "win"], win.replay_id),
            **dict.fromkeys(["races", "race"], race.id),
            **dict.fromkeys(["join", "invitations"], own.club.code),
            "game": GAME,
            "seed": Deal.objects.filter(game=GAME, for_practice=True).latest("pk").seed,
            "puzzles": Puzzle.objects.earliest("created_at").id,
            "players": VETERAN,
            "player": OLD_GUEST,
            **dict.fromkeys(["clubs", "scope"], BIG_CLUB),
            "calendars": own.calendar_key,
            "tournaments": closed.latest("ends_at").id,
            "seasons": SEASON,
            "previews": words.HOME.picture_path.removeprefix("/previews/").removesuffix(".png"),
        }

    def call(self, who: Person, method: str, path: str, **body: Any) -> Json:
        path = f"/api/v1{path}"
        reply = self.http.request(method, path, json=body or None, headers=who.headers_for(path))
        assert reply.is_success, f"{method} {path} gave {reply.status_code}: {reply.text[:200]}"
        return self.track_race(who, reply.json()) if reply.content else {}

    def track_race(self, who: Person, reply: Json) -> Json:
        if "/race/" in reply.get("url", ""):
            self.seated.append((who, reply["id"]))
        return reply

    def leave_races(self) -> None:
        """Or one visit would find its visitor still in the race of another."""
        while self.seated:
            who, race = self.seated.pop()
            path = f"/api/v1/races/{race}/leave"
            self.http.post(path, headers=who.headers_for(path))

    def guest(self) -> Person:
        return signed_in(players.create_player(bot=False))

    def account(self) -> tuple[Person, Mapping[str, str]]:
        """With what its owner would type."""
        player, code = registration.register(None, new_name(), PASSWORD)
        typed = {"name": player.name, "code": code, "password": PASSWORD, "current": PASSWORD}
        return signed_in(player), typed

    def post(self, path: str, who: Person | None = None, **body: Any) -> Json:
        return self.call(who or self.veteran, "POST", path, **body)

    def attempt(self) -> str:
        return self.post("/attempts", game=GAME, seed=self.past["seed"])["id"]

    def lobby(self, host: Person | None = None, **terms: Any) -> Json:
        return self.post("/races", host, game=GAME, **terms)

    def hosted_lobby(self) -> tuple[str, str]:
        """The veteran's, and the guest who has joined it."""
        race, guest = self.lobby(hosted=True, seats=3)["id"], self.guest()
        self.post(f"/races/{race}/join", guest)
        return race, guest.id

    def member(self) -> str:
        guest = self.guest()
        self.post("/clubs/join", guest, code=self.past["join"])
        return guest.id
