"""A launch day's mix of visitors, in any number, on a site whose leaderboards fill a page."""

import asyncio
import gc
import sqlite3
from collections.abc import Awaitable, Callable
from contextlib import closing
from itertools import cycle, islice
from pathlib import Path
from typing import Any

import psycopg

from benchmarks.service import visitors
from benchmarks.service.visitors import Browser, Experience, Mover, Reader, Visitor
from tests.support.site import Site
from tests.support.tools import free_port

# Of every 200.
MOVING, RACING, READING, PRACTISING = 120, 24, 30, 26
_WINNERS = 50


class Mix:
    def __init__(self, site: Site, web_processes: int = 1) -> None:
        """Visitors are spread evenly over the processes, as a load balancer would spread them."""
        others = [free_port() for _ in range(web_processes - 1)]
        self.site, self.ports = site, cycle([site.port, *others])
        self.web_pids = [site.web.pid, *(site.start_web(port).pid for port in others)]
        self.movers: list[Visitor] = []
        self.racers: list[Visitor] = []
        self.readers: list[Visitor] = []
        self.practisers: list[Visitor] = []
        self.race_ids: list[str] = []

    async def open(self) -> "Mix":
        """The readers' browsers win every daily first, so that each page has their part too."""
        listed = await Browser(self.site.port).call("GET", "/games")
        self.games: list[str] = [game["id"] for game in listed["results"]]
        self.winners = [await visitors.guest(self.site.port) for _ in range(_WINNERS)]
        for game in self.games:
            for winner in self.winners:
                attempt = await winner.call("POST", "/attempts", game=game, daily="today")
                await self.move(winner, attempt, self.winning_line(attempt["id"]))
            board = f"/leaderboards/{game}/today"
            while (await winner.call("GET", board))["count"] < _WINNERS:
                await asyncio.sleep(0.2)
        return self

    async def move(self, browser: Browser, attempt: visitors.Json, moves: list[str]) -> Any:
        path = f"/attempts/{attempt['id']}/moves"
        return await browser.call("POST", path, version=attempt["version"], moves=moves)

    def winning_line(self, attempt_id: str) -> list[str]:
        settings = self.site.environment
        database: Any = (
            psycopg.connect(settings["DATABASE_URL"])
            if settings["DATABASE_URL"]
            else sqlite3.connect(Path(settings["FACEUP_DATA_DIR"]) / "faceup.sqlite3")
        )
        with closing(database):
            query = "SELECT solution FROM games_deal d JOIN games_attempt a ON deal_id = d.id"
            (line,) = database.execute(f"{query} WHERE a.id = '{attempt_id}'").fetchone()
        return str(line).split()

    async def of(self, size: int) -> list[Visitor]:
        """Those who are missing arrive one by one. Those who are not needed sit still."""
        ports, dealt = self.ports, list[Mover]()

        async def race(game: str) -> list[Mover]:
            race_id, racers = await visitors.rivals(game, next(ports), next(ports))
            self.race_ids.append(race_id)
            dealt.extend(racers)
            return racers

        async def read(_: str) -> Reader:
            browser = Browser(next(ports))
            known = self.winners[len(self.readers) % _WINNERS]
            browser.cookie, browser.csrf = known.cookie, known.csrf
            return Reader(browser, self.games)

        async def play(game: str) -> Mover:
            return await visitors.daily_player(next(ports), game)

        async def practise(game: str) -> Mover:
            return await visitors.practiser(next(ports), game)

        async def fill(
            group: list[Visitor], share: int, arrive: Callable[[str], Awaitable[Any]]
        ) -> list[Visitor]:
            wanted = max(1, round(size * share / 200))
            while len(group) < wanted:
                new = await arrive(next(islice(cycle(self.games), len(group), None)))
                group += new if isinstance(new, list) else [new]
            return group[:wanted]

        crowd = [
            *await fill(self.racers, RACING, race),
            *await fill(self.movers, MOVING, play),
            *await fill(self.practisers, PRACTISING, practise),
            *await fill(self.readers, READING, read),
        ]
        await asyncio.wait_for(asyncio.gather(*(racer.is_dealt() for racer in dealt)), 300)
        return crowd

    async def close(self) -> None:
        await asyncio.gather(
            *(each.leave() for each in self.movers + self.racers + self.practisers)
        )


async def visit(crowd: list[Visitor], seconds: float) -> Experience:
    met = Experience()
    gc.disable()  # or this process's own pauses would count as the site's
    try:
        await asyncio.gather(*(each.visit(seconds, met) for each in crowd))
    finally:
        gc.enable()
    return met
