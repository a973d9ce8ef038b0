"""A page of a tournament's standings at two sizes, asked for in turns."""

import random
import time
from collections import defaultdict
from datetime import timedelta
from statistics import median

import uvloop
from django.db import transaction

from accounts.models import Player
from accounts.services import tokens
from benchmarks.service import load
from benchmarks.service.rig import Rig, vacuum
from common import clock
from faceup_engine.variants import GAMES
from games.models import Attempt, Deal, League, Mode, SeedKind, Status
from games.services import supply
from games.services.deals import store_certified
from leaderboards.scoring import Metric
from tournaments.models import Entrant, Result, Tournament
from tournaments.services import deals, results

SMALL, LARGE = 500, 5_000
DEALS, PAGE, SAMPLES = 3, 50, 100
TARGET = 2
GAME = GAMES["saratoga"]

_dice = random.Random(1)


def measure(rig: Rig) -> None:
    with rig.solver_at_rest():
        tournaments = {size: _played_by(size) for size in (SMALL, LARGE)}
        vacuum()
        viewers = {size: _viewers(rig, each, size) for size, each in tournaments.items()}
        costs = uvloop.run(_page_costs(tournaments, viewers))
    for what, by_size in costs.items():
        small, large = median(by_size[SMALL]), median(by_size[LARGE])
        figure = (
            f"{small * 1000:.1f} ms with {SMALL:,} entrants, "
            f"{large * 1000:.1f} ms with {LARGE:,}, {large / small:.2f} times"
        )
        rig.report(what, figure, target=f"at most {TARGET}", holds=large / small <= TARGET)


def _viewers(rig: Rig, tournament: Tournament, size: int) -> list[load.Http]:
    """From every part of the table, since a low rank costs more to find."""
    ranked = list(tournament.entrants.select_related("player").order_by("score"))
    spread = ranked[:: size // SAMPLES]
    return [load.Http(rig.site.port, tokens.issue(entrant.player)[1]) for entrant in spread]


async def _page_costs(
    tournaments: dict[int, Tournament], viewers: dict[int, list[load.Http]]
) -> dict[str, dict[int, list[float]]]:
    costs = defaultdict[str, dict[int, list[float]]](lambda: defaultdict(list))
    for sample in range(SAMPLES):
        for size, tournament in tournaments.items():
            viewer, path = viewers[size][sample], f"/api/v1/tournaments/{tournament.id}/standings"
            await viewer.send("GET", "/healthz")
            for which, offset in (("first", 0), ("middle", size // 2), ("last", size - PAGE)):
                began = time.perf_counter()
                page = await viewer.send("GET", f"{path}?limit={PAGE}&offset={offset}")
                costs[f"the {which} page of standings"][size].append(time.perf_counter() - began)
                assert (page["count"], len(page["results"])) == (size, PAGE)
                assert len(page["me"]["games"]) == DEALS
    return costs


@transaction.atomic
def _played_by(size: int) -> Tournament:
    """Still running. Games are written in bulk, without their logs, which standings never read."""
    now = clock.now()
    tournament = Tournament.objects.create(
        name=f"{size} entrants",
        game=GAME.slug,
        deal_count=DEALS,
        metric=Metric.TIME,
        league=League.HUMANS,
        starts_at=now - timedelta(days=1),
        ends_at=now + timedelta(days=1),
    )
    people = [Player(password="!") for _ in range(size)]
    for person in people:
        person.name = person.name_key = person.id
    Player.objects.bulk_create(people)
    entrants = Entrant.objects.bulk_create(Entrant(tournament=tournament, player=p) for p in people)
    for number, certificate in enumerate(supply.certify(GAME, SeedKind.SECRET, DEALS), 1):
        deals.append(tournament, deal := store_certified(GAME, certificate))
        games = [_game(entrant, deal, number) for entrant in entrants]
        Attempt.objects.bulk_create((game.attempt for game in games), batch_size=1000)
        Result.objects.bulk_create(games, batch_size=1000)
    results.update_totals([entrant.pk for entrant in entrants])
    return tournament


def _game(entrant: Entrant, deal: Deal, number: int) -> Result:
    """Two in three are won, and times are log-normal."""
    is_won, elapsed_ms = _dice.random() < 2 / 3, 20_000 + round(_dice.lognormvariate(12.3, 0.5))
    began = entrant.tournament.starts_at + timedelta(hours=number)
    figures = {
        "status": Status.WON if is_won else Status.RESIGNED,
        "moves": _dice.randrange(80, 160),
        "ended_at": began + timedelta(milliseconds=elapsed_ms),
    }
    terms = {"mode": Mode.TOURNAMENT, "started_at": began, "board": deal.board}
    attempt = Attempt(player=entrant.player, deal=deal, **terms, **figures)
    home = 52 if is_won else _dice.randrange(30)
    return Result(
        attempt=attempt, entrant=entrant, number=number, elapsed_ms=elapsed_ms, home=home, **figures
    )
