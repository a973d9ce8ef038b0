"""One player's view of the API, through Django's test client or over a real connection."""

import json
from functools import partial

import httpx
from asgiref.sync import async_to_sync
from django.test import Client
from websockets.sync.client import connect

from tests.support.tools import eventually


class Caller:
    def __init__(self, url=None, **player):
        self.url = url
        if url:
            # Loading the trusted certificates takes longer than most requests do.
            self.client = httpx.Client(base_url=url, timeout=30, verify=url.startswith("https:"))
        else:
            self.client = Client()
        self.headers = {}
        self.player = self.ok("POST", "/players", player)
        self.id = self.player["id"]
        self.headers = {"Authorization": f"Bearer {self.player['token']}"}

    def send(self, method, path, body=None):
        content = body if isinstance(body, bytes) else b"" if body is None else json.dumps(body)
        if self.url:
            return self.client.request(
                method, f"/api/v1{path}", content=content, headers=self.headers
            )
        return self.client.generic(
            method, f"/api/v1{path}", content, "application/json", headers=self.headers
        )

    def ok(self, method, path, body=None):
        response = self.send(method, path, body)
        assert response.status_code < 300, response.content
        return response.json()

    def refused(self, method, path, body=None):
        """The error, with its HTTP status added."""
        response = self.send(method, path, body)
        assert list(response.json()) == ["error"], response.content
        error = response.json()["error"]
        assert error["message"]
        return {**error, "status": response.status_code}

    def get(self, path):
        return self.ok("GET", path)

    def start(self, game="saratoga", **which):
        return self.ok("POST", "/attempts", {"game": game, **which})

    def move(self, attempt, *moves):
        body = {"version": attempt["version"], "moves": moves}
        return self.ok("POST", f"/attempts/{attempt['id']}/moves", body)

    def bad_move(self, attempt, *moves):
        body = {"version": attempt["version"], "moves": moves}
        return self.refused("POST", f"/attempts/{attempt['id']}/moves", body)

    def solved(self, method, path, body=None):
        """Asks again while the reply is 202."""
        send = partial(self.send, method, path, body)
        reply = eventually(lambda: (r := send()).status_code != 202 and r, 120)
        assert reply.status_code == 200, reply.content
        return reply.json()

    def hint(self, attempt):
        return self.solved("POST", f"/attempts/{attempt['id']}/hint")

    def review(self, attempt):
        return self.solved("GET", f"/attempts/{attempt['id']}/review")

    def analysis(self, game, board):
        return self.solved("POST", "/analysis", {"game": game, "position": board.to_text()})

    def resign(self, attempt):
        return self.ok("POST", f"/attempts/{attempt['id']}/resign")

    def download(self, path):
        response = self.send("GET", path)
        assert response.status_code == 200, response.content
        is_streamed = not self.url and response.streaming
        return async_to_sync(_drain)(response) if is_streamed else response.text

    def new_race(self, game="saratoga", **terms):
        return self.ok("POST", "/races", {"game": game, **terms})

    def quick(self, game="saratoga"):
        return self.ok("POST", "/races/quick", {"game": game})

    def race(self, race, action=None):
        path = f"/races/{race['id']}"
        return self.ok("POST", f"{path}/{action}") if action else self.get(path)

    def race_attempt(self, race):
        return self.get(f"/attempts/{self.race(race)['attempt']}")

    def new_tournament(self, **terms):
        usual = {"name": "Friday", "game": "saratoga", "deals": 2, "duration_s": 1200}
        return self.ok("POST", "/tournaments", usual | terms)

    def tournament(self, tournament, action=None):
        path = f"/tournaments/{tournament['id']}"
        return self.ok("POST", f"{path}/{action}") if action else self.get(path)

    def new_season(self, club_id, **terms):
        usual = {"name": "Spring league", "games": ["saratoga"], "every": "day", "rounds": 3}
        return self.ok("POST", f"/clubs/{club_id}/seasons", usual | terms)

    def season(self, season, action=None):
        path = f"/seasons/{season['id']}"
        return self.ok("POST", f"{path}/{action}") if action else self.get(path)

    def standings(self, tournament, query=""):
        return self.get(f"/tournaments/{tournament['id']}/standings{query}")

    def socket(self, path, url=None, headers=None, **options):
        address = f"{(url or self.url).replace('http', 'ws')}/ws/v1{path}"
        headers = headers or self.headers
        return JsonSocket(connect(address, additional_headers=headers, proxy=None, **options))


async def _drain(response):
    return b"".join([chunk async for chunk in response.streaming_content]).decode()


class JsonSocket:
    def __init__(self, connection):
        self.connection = connection

    def __enter__(self):
        self.connection = self.connection.__enter__()
        return self

    def __exit__(self, *_):
        self.connection.close()

    def send(self, kind, **fields):
        self.connection.send(json.dumps({"type": kind, **fields}))

    def receive(self):
        return json.loads(self.connection.recv(timeout=30))

    def until(self, is_wanted):
        while not is_wanted(frame := self.receive()):
            pass
        return frame


def ready_race(*racers, **terms):
    """A race in its countdown."""
    race = racers[0].new_race(seats=len(racers), **terms)
    for action in ("join", "ready"):
        for racer in racers:
            race = racer.race(race, action)
    return race
