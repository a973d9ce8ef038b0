"""A day's leaderboards at two sizes. Every result has a whole log, which the rebuild replays."""

import math
import random
import time
from collections.abc import Callable
from datetime import timedelta
from statistics import median

import uvloop
from django.db import connection, transaction

from accounts.models import Player, Token
from accounts.services import tokens
from benchmarks.service import load
from benchmarks.service.rig import Rig, vacuum
from faceup_engine.notation import parse_line
from faceup_engine.rules import play
from faceup_engine.step_codes import code_of
from faceup_engine.variants import GAMES
from games import calendar
from games.models import Attempt, Daily, Mode, SeedKind, Status
from games.services import deals, supply
from leaderboards.services.rebuild import rebuild_all
from leaderboards.services.tally import tally

SMALL, LARGE = 10_000, 100_000
SAMPLES = 200
TARGET = 2
GAME = GAMES["saratoga"]

_dice = random.Random(1)


def measure(rig: Rig) -> None:
    with rig.solver_at_rest():
        day = calendar.today() - timedelta(2)
        deal = deals.store_certified(GAME, supply.certify(GAME, SeedKind.SECRET, 1)[0])
        daily = Daily.objects.create(game=GAME.slug, date=day, deal=deal)
        small, large = (_costs(rig, daily, size) for size in (SMALL, LARGE))
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT pg_total_relation_size('games_logentry') / count(*) FROM games_logentry"
        )
        rig.report("the log", f"{cursor.fetchone()[0]} bytes an action, with its index")
    n_log_n = LARGE * math.log(LARGE) / (SMALL * math.log(SMALL))
    for what in small:
        limit, unit, scale = (n_log_n, "s", 1) if what == "full rebuild" else (TARGET, "ms", 1000)
        ratio = large[what] / small[what]
        figure = (
            f"{small[what] * scale:.1f} {unit} at {SMALL:,} results, "
            f"{large[what] * scale:.1f} {unit} at {LARGE:,}, {ratio:.2f} times"
        )
        rig.report(what, figure, target=f"at most {limit:.3g}", holds=ratio <= limit)


def _costs(rig: Rig, daily: Daily, size: int) -> dict[str, float]:
    while missing := size - daily.deal.attempts.count():
        _add_wins(daily, min(missing, 5_000))
    vacuum()
    rebuild_s = _seconds(rebuild_all)
    vacuum()
    ranked = Player.objects.filter(attempts__deal=daily.deal).order_by("pk")[:SAMPLES]
    Token.objects.filter(player__in=ranked).delete()
    viewers = [load.Http(rig.site.port, tokens.issue(player)[1]) for player in ranked]
    path = f"/api/v1/leaderboards/{GAME.slug}/{daily.date}"
    pages = uvloop.run(_page_costs(viewers, path, size))
    tallies = [_seconds(tally, win.id) for win in _add_wins(daily, SAMPLES)]
    return {**pages, "tallying one more win": median(tallies), "full rebuild": rebuild_s}


async def _page_costs(viewers: list[load.Http], path: str, size: int) -> dict[str, float]:
    costs: dict[str, list[float]] = {"top page": [], "my rank": []}
    for viewer in viewers:
        await viewer.send("GET", "/healthz")
        for what, query in (("top page", ""), ("my rank", "?limit=1")):
            began = time.perf_counter()
            page = await viewer.send("GET", path + query)
            costs[what].append(time.perf_counter() - began)
            assert page["me"]
            assert page["count"] == size
    return {what: median(each) for what, each in costs.items()}


@transaction.atomic
def _add_wins(daily: Daily, count: int) -> list[Attempt]:
    """Written in bulk, as ten million moves would take hours to play. Times are log-normal."""
    line, origins, board = parse_line(daily.deal.solution), [], daily.deal.start
    for move in line:
        board, step = play(GAME, board, move)
        origins.append(code_of(step))
    won = board.to_json()
    people, wins = [Player(password="!") for _ in range(count)], []
    for person in people:
        person.name = person.name_key = person.id
        began = calendar.opens_at(daily.date) + timedelta(seconds=_dice.randrange(80_000))
        ended = began + timedelta(milliseconds=20_000 + round(_dice.lognormvariate(12.3, 0.5)))
        totals = {"version": len(line), "head": len(line), "moves": len(line), "board": won}
        terms = {"mode": Mode.DAILY, "date": daily.date, "ranked": True, "first": True}
        times = {"started_at": began, "ended_at": ended, "status": Status.WON}
        wins.append(Attempt(player=person, deal=daily.deal, **totals, **terms, **times))
    Player.objects.bulk_create(people)
    Attempt.objects.bulk_create(wins)
    with connection.cursor() as cursor:
        cursor.execute("SET LOCAL session_replication_role = replica")  # skips foreign key checks
        cursor.execute(
            """INSERT INTO games_logentry (attempt_id, version, action, at, origin, previous)
            SELECT won.id, step.n, step.action, won.ended_at, step.origin, step.n - 1
            FROM games_attempt won,
                unnest(%s::text[], %s::int[]) WITH ORDINALITY step (action, origin, n)
            WHERE won.id = ANY(%s) ORDER BY won.id, step.n""",
            [list(map(str, line)), origins, [win.id for win in wins]],
        )
    return wins


def _seconds(work: Callable[..., object], *arguments: str) -> float:
    began = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - began
