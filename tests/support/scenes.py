"""Puts an install into a known state. `Site.call` runs these inside a live one."""

import random
from collections import Counter
from datetime import UTC, date, datetime, timedelta
from io import StringIO
from itertools import product

import time_machine
from django.core.management import call_command
from django.db import transaction
from django.db.models import F

from accounts.models import Player
from accounts.services import registration
from accounts.services.players import create_player
from clubs.models import Membership
from common import clock
from faceup_engine import dealing
from faceup_engine.layout_forms import fingerprint
from faceup_engine.notation import parse_line
from faceup_engine.variants import GAMES
from faceup_solver.verdict import Certificate
from games import calendar
from games.models import Attempt, Daily, Deal, Reserve, SeedKind
from games.services import attempts, dailies, deals, play, supply
from leaderboards.models import Bucket, Entry, Win
from leaderboards.scoring import bucket_floor
from leaderboards.services.entries import leaderboard_for
from leaderboards.services.tally import tally
from leaderboards.standings import LeaderboardKey
from operations.selectors import untallied_wins
from puzzles.models import Puzzle
from puzzles.services import supply as puzzle_supply
from races.models import Race, Rating, Seat
from races.services import lobby
from tests.support import puzzles, stock
from tests.support.deals import best_line, first_seed, reference, seeds_with_lines
from tournaments import news as tournament_news
from tournaments.models import Entrant, Result, Season, Tournament
from tournaments.services import deals as tournament_deals
from tournaments.services import locks


def migrate():
    call_command("migrate", verbosity=0)


# One day more than a site keeps, for a test that sets its clock past midnight.
def stock_up(days=dailies.DAYS_AHEAD + 2):
    """Leaves the solver nothing to prepare: dailies, reserves and their pars."""
    migrate()
    week = [calendar.today() + timedelta(ahead) for ahead in range(days)]
    published = set(Daily.objects.values_list("game", "date"))
    stocked, dailies_made, reserves = [], [], []
    for row in stock.rows():
        stocked.append(deal := _stock_deal(row))
        day = next((day for day in week if (deal.game, day) not in published), None)
        if day and row["kind"] == SeedKind.SECRET:
            deal.live_until = calendar.final_at(day)
            published.add((deal.game, day))
            dailies_made.append(Daily(game=deal.game, date=day, deal=deal))
        else:
            reserves.append(Reserve(deal=deal, seed_kind=row["kind"]))
    with transaction.atomic():
        Deal.objects.bulk_create(stocked)
        Daily.objects.bulk_create(dailies_made)
        Reserve.objects.bulk_create(reserves)


def _stock_deal(row):
    game = GAMES[row["game"]]
    board = dealing.deal(game, row["seed"])
    return Deal(
        game=game.slug,
        seed=row["seed"],
        board=board.to_json(),
        fingerprint=fingerprint(game, board),
        solution=row["line"],
        par=len(row["line"].split()),
        verdict="winnable",
        difficulty=row["level"],
        for_practice=row["kind"] == SeedKind.NUMBERED,
    )


def known_daily(game, day, seed=None):
    """A daily on a reference deal, whose winning line tests know."""
    seed = seed or first_seed(game)
    certificate = Certificate(seed, parse_line(reference(game)[seed]["best_line"]))
    deal = deals.store_certified(GAMES[game], certificate, calendar.final_at(day))
    Daily.objects.create(game=game, date=day, deal=deal)
    return best_line(game, seed)


def known_daily_today(game, seed=None):
    return known_daily(game, calendar.today(), seed)


def win_daily(player, game, day, seconds):
    deal = Daily.objects.get(game=game, date=day).deal
    with time_machine.travel(calendar.opens_at(day), tick=False) as clock:
        attempt, _ = attempts.start_daily(player, GAMES[game], day)
        clock.shift(timedelta(seconds=seconds))
        play.make_moves(play.Batch(player, attempt.id, 0, deal.solution.split()))
    tally(attempt.id)


def crowd(game, day, size):
    pace = random.Random(1)
    for _ in range(size):
        seconds = round(pace.lognormvariate(5.4, 0.4), 3)
        win_daily(create_player(bot=False), game, date.fromisoformat(day), seconds)


def fill_leaderboard(game, size, to_the_ms=1):
    """Brings today's times up to this many, in bulk. The wins have no logs to be rebuilt from."""
    now, today, pace = datetime.now(UTC), calendar.today(), random.Random(1)
    deal = Daily.objects.get(game=game, date=today).deal
    board = leaderboard_for(LeaderboardKey(game, today.isoformat(), "time", "humans"))
    people = [Player(password="!") for _ in range(size - board.entries.count())]
    played, wins, entries, listed = [], [], [], {"leaderboard": board, "achieved_at": now}
    for person in people:
        person.name = person.name_key = person.id
        ms = round(pace.lognormvariate(12.3, 0.5) / to_the_ms) * to_the_ms
        same = {"player": person, "date": today}
        played.append(Attempt(**same, deal=deal, board={}, started_at=now, status="won"))
        result = {"moves": 100, "undos": 0, "elapsed_ms": ms, "won_at": now, "first": True}
        wins.append(Win(**same, **result, attempt=played[-1], game=game, league="humans"))
        entries.append(Entry(player=person, score=ms, win=wins[-1], **listed))
    # A few at a time, as a live site needs SQLite's lock in between.
    for rows, start in product((people, played, wins, entries), range(0, len(people), 2000)):
        type(rows[0]).objects.bulk_create(rows[start : start + 2000])
    board.buckets.all().delete()
    sizes = Counter(map(bucket_floor, board.entries.values_list("score", flat=True)))
    Bucket.objects.bulk_create(Bucket(leaderboard=board, floor=f, size=n) for f, n in sizes.items())


def past_wins(player_id, game, days, missed=0):
    """A win on each of the days before today, but for the last that are missed."""
    for back in range(days, missed, -1):
        day = calendar.today() - timedelta(back)
        if not Daily.objects.filter(game=game, date=day).exists():
            known_daily(game, day, seeds_with_lines(game)[-back])
        win_daily(Player.objects.get(pk=player_id), game, day, 200 + 37 * back % 90)


def set_par(game, seed, par):
    Deal.objects.filter(pk=deals.deal_with_seed(GAMES[game], seed).pk).update(
        par=par, verdict="winnable", difficulty=3, par_due=None
    )


def reserve_known(game, *seeds, kind=SeedKind.SECRET):
    """The next races, or practice games, will be on these reference deals."""
    for seed in seeds:
        certificate = Certificate(seed, parse_line(reference(game)[seed]["best_line"]))
        deal = deals.store_certified(GAMES[game], certificate, for_practice=kind == "numbered")
        Reserve.objects.create(deal=deal, seed_kind=kind)


def deal_known(tournament_id):
    """Gives a tournament reference deals that nothing else uses, so that no worker is needed."""
    tournament = Tournament.objects.get(pk=tournament_id)
    used = set(Deal.objects.filter(game=tournament.game).values_list("seed", flat=True))
    rows = reversed(reference(tournament.game).items())
    unused = [
        (seed, row["best_line"]) for seed, row in rows if row["best_line"] and seed not in used
    ]
    for seed, line in unused[: tournament_deals.missing(tournament)]:
        deal = deals.store_certified(tournament.rules, Certificate(seed, parse_line(line)))
        tournament_deals.append(tournament, deal)


def end_round(tournament_id):
    """Brings its end forward to now."""
    Tournament.objects.filter(pk=tournament_id).update(ends_at=clock.now())


def deal_secret(tournament_id):
    """For a site that tests share, where a live reference deal would spoil later practice on it."""
    tournament = Tournament.objects.get(pk=tournament_id)
    for _ in range(tournament_deals.missing(tournament)):
        (certificate,) = supply.certify(tournament.rules, SeedKind.SECRET, 1)
        with transaction.atomic():
            # The site's own worker may be dealing too.
            if tournament_deals.missing(tournament := locks.exclusive(tournament_id)):
                deal = deals.store_certified(tournament.rules, certificate)
                tournament_deals.append(tournament, deal)


def bring_forward(tournament_id, moment, seconds=0):
    """Its "starts_at" or "ends_at" comes in so many seconds, where a test would wait minutes."""
    at = datetime.now(UTC) + timedelta(seconds=seconds)
    with transaction.atomic():
        Tournament.objects.filter(pk=tournament_id).update(**{moment: at})
        if moment == "ends_at":
            its_deals = Deal.objects.filter(in_tournament__tournament=tournament_id)
            its_deals.update(live_until=at)
            Attempt.objects.filter(deal__in=its_deals, status="playing").update(expires_at=at)
        tournament_news.changed(tournament_id)


@transaction.atomic
def age_season(season_id, seconds):
    """As if so much time had passed for it. Its zone must have no clock changes."""
    by, season = timedelta(seconds=seconds), Season.objects.filter(pk=season_id)
    local = (season.select_for_update().get().usual_start - by).isoformat()
    earlier = {name: F(name) - by for name in ("starts_at", "ends_at")}
    season.update(**earlier, next_due_at=F("next_due_at") - by, next_local_start=local)
    Tournament.objects.filter(season=season_id).update(**earlier)
    Membership.objects.filter(club__seasons=season_id).update(since=F("since") - by)
    its_deals = Deal.objects.filter(in_tournament__tournament__season=season_id)
    its_deals.update(live_until=F("live_until") - by)


def open_next_round(season_id):
    """Returns its id."""
    now = datetime.now(UTC)
    coming = Tournament.objects.get(season=season_id, starts_at__gt=now)
    age_season(season_id, (coming.starts_at - now).total_seconds() // 1 + 1)
    return coming.id


def winning_line_of(attempt_id):
    return Attempt.objects.get(pk=attempt_id).deal.solution.split()


def dealt_board_of(attempt_id):
    return Attempt.objects.get(pk=attempt_id).deal.board


def backlog():
    unrated = Race.objects.filter(is_rated=True, is_closed=True, rating_order=None)
    return untallied_wins().count() + unrated.count()


def logs_of(player_ids):
    played = Attempt.objects.filter(player__in=player_ids)
    return {
        each.id: [*each.log.order_by("version").values_list("action", flat=True)] for each in played
    }


def derived_before_and_after_a_rebuild():
    def derived():
        tables = {
            "wins": Win.objects.values_list(),
            "entries": Entry.objects.values_list(
                "leaderboard", "player", "score", "achieved_at", "win"
            ),
            "buckets": Bucket.objects.filter(size__gt=0).values_list(
                "leaderboard", "floor", "size"
            ),
            "ratings": Rating.objects.values_list("entrant", "game", "mu", "sigma", "races"),
            "changes": Seat.objects.values_list("pk", "rating_change"),
            "entrants": Entrant.objects.values_list(),
            "results": Result.objects.values_list(
                "attempt", "status", "counts", "elapsed_ms", "moves", "home"
            ),
        }
        return {name: sorted(rows) for name, rows in tables.items()}

    before = derived()
    call_command("rebuild_leaderboards", stdout=StringIO())
    return before, derived()


def register(player_id, name, password):
    registration.register(Player.objects.get(pk=player_id), name, password)


def known_puzzles(game=None):
    """Each with its solution and its id, in the order of their file."""
    rows = [row for row in puzzles.rows() if game in (None, row["game"])]
    for row in rows:
        puzzle_supply.store(row["seed"], puzzles.proven(row))
    return [{**row, "id": Puzzle.objects.get(seed=row["seed"]).id} for row in rows]


def solution_of(puzzle_id):
    return Puzzle.objects.get(pk=puzzle_id).solution.split()


def pars_awaited():
    return Deal.objects.filter(par_due__isnull=False, attempts__isnull=False).count()


def empty_the_queues():
    waiting = Seat.objects.filter(race__kind="quick", race__is_closed=False, race__is_dealt=False)
    for seat in waiting.select_related("player"):
        lobby.leave_before_start(seat.player, seat.race_id)


def make_staff(player_id):
    Player.objects.filter(pk=player_id).update(is_staff=True)
