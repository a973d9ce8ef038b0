"""Fills an empty site with a past. Scale 1 is 570 days of it."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import date, datetime, timedelta
from itertools import cycle
from types import SimpleNamespace
from typing import Any

from django.contrib.auth.hashers import make_password
from django.db import transaction
from openskill.models import PlackettLuce

from accounts.models import Player
from accounts.names import friendly_name
from benchmarks.service.aged import logs
from benchmarks.service.aged.bulk import Loader, insert, stored_time
from clubs.models import Club, Membership, Ruling
from common import clock
from faceup_engine.variants import GAMES
from fair_play.findings.finding import Finding, Name, Strength
from fair_play.models import Appeal, Decision, Examination
from games import calendar
from games.models import Attempt, Daily, Deal, LogEntry, Reserve, SeedKind
from leaderboards.models import Bucket, Entry, Leaderboard, Win
from leaderboards.scoring import bucket_floor
from leaderboards.standings import standings_from
from puzzles.models import Puzzle, Record, Try
from puzzles.selectors import IN_USE
from races.models import Race, Rating, Seat
from races.replies import rating_json
from reports.models import Report
from tests.support import puzzles
from tournaments.models import Entrant, Result, Season, Tournament, TournamentDeal
from tournaments.scoring import score_of

DAYS, PLAYERS, RACES, TOURNAMENTS, CLUBS = 570, 20_000, 50_000, 1_030, 1_000
WINS_EACH, BUSIEST_DAILY, BIG_CLUB_SIZE, ENTRANTS, DEALS_EACH = 14.5, 4_000, 100, 10, 3
ONE_WHOLE_DEAL_IN = 10
ONE_NOTED_WIN_IN, ONE_HELD_WIN_IN, OVERRULED_IN_BIG_CLUB = 50, 500, 30
RESERVED = 100
SEASON_MEMBERS, SEASON_ROUNDS = 1_000, 90
PUZZLES, TRIES_EACH = 20_000, 3

GAME, PASSWORD = "saratoga", "a long enough password"
VETERAN, OLD_GUEST, BIG_CLUB = "veteran", "oldguest", "bigclub"
LEAGUE_CLUB, SEASON = "leagueclub", "longseason"

Row = dict[str, Any]
_NO_FINDINGS: list[Row] = []


@transaction.atomic
def fill(scale: float) -> None:
    History(scale).write()


class History:
    def __init__(self, scale: float) -> None:
        self.scale, self.rng, self.rows = scale, random.Random(1), Loader()
        today = calendar.today()
        # Yesterday's dailies may not be final yet.
        self.days = [today - timedelta(back + 2) for back in reversed(range(self.scaled(DAYS)))]
        self.cards: dict[int, logs.Cards] = {}
        self.logged: list[tuple[str, str, logs.Log]] = []
        self.examined = 0
        self.wins = defaultdict[str, list[Any]](list)
        self.people = [self._player(number) for number in range(self.scaled(PLAYERS, least=30))]

    def write(self) -> None:
        self._veterans()
        self._dailies()
        self._leaderboards()
        self._practice()
        self._races()
        self._clubs()
        self._tournaments()
        self._season()
        self._reserve()
        self._puzzles()
        self.rows.write()
        self.logged.sort()
        entries = ((pk, at, *row) for pk, at, log in self.logged for row in log.rows)
        insert(LogEntry, ["attempt_id", "at", "version", "action", "origin", "previous"], entries)

    def scaled(self, count: float, least: int = 1) -> int:
        return max(least, round(count * self.scale))

    def _id(self) -> str:
        return f"{self.rng.getrandbits(80):020x}"

    def _spread(self, count: int) -> Iterator[datetime]:
        """Evenly over all the days, the earliest first."""
        step = timedelta(seconds=len(self.days) * 80_000 // count)
        return (calendar.opens_at(self.days[0]) + step * number for number in range(count))

    def _player(self, number: int, **columns: Any) -> str:
        name = columns.pop("name", None) or f"{friendly_name(0)} {number}"
        joined = calendar.opens_at(self.rng.choice(self.days))
        known = {"id": self._id(), "password": "!", "created_at": joined, **columns}
        return self.rows.add(Player, name=name, name_key=name.lower(), **known)["id"]

    def _veterans(self) -> None:
        self._player(0, id=VETERAN, name="Veteran", password=make_password(PASSWORD))
        self._player(0, id=OLD_GUEST, name="Old Guest")

    def _deal(self, game: str, is_whole: bool = False, **columns: Any) -> Row:
        is_whole = is_whole or self.rng.randrange(ONE_WHOLE_DEAL_IN) == 0
        cards = self.rng.choice(logs.whole_deals(game)) if is_whole else logs.ending(game)
        solved = {"solution": cards.solution, "par": cards.won.totals["moves"]}
        named = {"seed": f"s{self._id()}", "fingerprint": self._id(), "verdict": "winnable"}
        deal = self.rows.add_numbered(
            Deal, game=game, board=cards.board, **solved, **named, **columns
        )
        self.cards[deal["id"]] = cards
        return deal

    def _attempt(self, player: str, deal: Row, at: datetime, is_won: bool, **columns: Any) -> Row:
        """Times are log-normal."""
        cards = self.cards[deal["id"]]
        won = cards.won_at_length if player in (VETERAN, OLD_GUEST) else cards.won
        log, status = (won, "won") if is_won else (cards.given_up, "resigned")
        taken = timedelta(milliseconds=20_000 + round(self.rng.lognormvariate(12, 0.4)))
        ids = {"id": self._id(), "replay_id": self._id(), "deal_id": deal["id"]}
        times = {"started_at": at, "ended_at": at + taken, "status": status}
        self.logged.append((ids["id"], stored_time(times["ended_at"]), log))
        attempt = self.rows.add(Attempt, player_id=player, **ids, **times, **log.totals, **columns)
        if is_won and columns["mode"] != "practice":
            self._examination(attempt)
        return attempt

    def _examination(self, win: Row) -> None:
        """Some daily wins were held and appealed against, and the host did not count them."""
        self.examined += 1
        about, at = {"attempt_id": win["id"]}, win["ended_at"]
        is_held = win["mode"] == "daily" and self.examined % ONE_HELD_WIN_IN == 0
        outcome = "held" if is_held else "clear" if self.examined % ONE_NOTED_WIN_IN else "noted"
        strength = Strength.STRONG if is_held else Strength.WEAK
        finding = Finding(Name.SOLVER_LINE, strength, {"shared": 30, "choices": 32})
        findings = _NO_FINDINGS if outcome == "clear" else [finding._asdict()]
        self.rows.add(Examination, **about, outcome=outcome, findings=findings, won_at=at)
        if is_held:
            win["hold"] = "held"
            self.rows.add(Appeal, **about, made_at=at, answered_at=at)
            self._decision(win["id"], win["player_id"], at)

    def _decision(self, attempt: str, winner: str, at: datetime, club: str | None = None) -> None:
        about = {"attempt_id": attempt, "winner_id": winner, "club_id": club}
        self.rows.add(Decision, **about, counts=False, is_on_own_win=False, made_at=at)

    def _dailies(self) -> None:
        """Each player wins one game for a fortnight. The veterans win seven, every day."""
        winners = defaultdict[tuple[date, str], set[str]](set)
        for player, game in zip(self.people, cycle(GAMES)):
            length = int(WINS_EACH + self.rng.random())
            first = self.rng.randrange(max(1, len(self.days) - length + 1))
            for day in self.days[first : first + length]:
                winners[day, game].add(player)
        busiest = self.days[-1], GAME
        winners[busiest].update(self.people[: self.scaled(BUSIEST_DAILY)])
        for day in self.days:
            for game in GAMES:
                final_at = calendar.final_at(day)
                deal = self._deal(game, (day, game) == busiest, live_until=final_at)
                self.rows.add(Daily, game=game, date=day, deal_id=deal["id"])
                veterans = [VETERAN, OLD_GUEST] if game in list(GAMES)[:7] else []
                for player in [*veterans, *sorted(winners[day, game])]:
                    self._daily_win(player, deal, day)

    def _daily_win(self, player: str, deal: Row, day: date) -> None:
        at = calendar.opens_at(day) + timedelta(seconds=self.rng.randrange(80_000))
        terms = {"mode": "daily", "date": day, "ranked": True, "first": True}
        won = self._attempt(player, deal, at, True, expires_at=deal["live_until"], **terms)
        same = {name: won[name] for name in ("player_id", "date", "first", "moves", "undos")}
        timed = {"elapsed_ms": clock.ms_between(at, won["ended_at"]), "won_at": won["ended_at"]}
        listed = {"game": deal["game"], "league": "humans", "is_held": "hold" in won}
        win = self.rows.add(Win, attempt_id=won["id"], **listed, **same, **timed)
        if not win["is_held"]:
            self.wins[player].append(SimpleNamespace(pk=won["id"], **win))

    def _leaderboards(self) -> None:
        boards, sizes = {}, Counter[tuple[int, int]]()
        for player, wins in self.wins.items():
            for key, standing in standings_from(wins).items():
                if key not in boards:
                    boards[key] = self.rows.add_numbered(Leaderboard, **key._asdict())["id"]
                board = boards[key]
                self.rows.add(Entry, leaderboard_id=board, player_id=player, **standing._asdict())
                sizes[board, bucket_floor(standing.score)] += 1
        for (board, floor), size in sizes.items():
            self.rows.add(Bucket, leaderboard_id=board, floor=floor, size=size)

    def _practice(self) -> None:
        """With some reports of names, long since dismissed."""
        for number, at in enumerate(self._spread(self.scaled(PLAYERS / 4, least=20))):
            deal = self._deal(GAME, for_practice=True, difficulty=1 + number % 5)
            players = self.rng.sample(self.people, 3) + [VETERAN] * (number % 20 == 0)
            for player in players:
                self._attempt(player, deal, at, number % 3 > 0, mode="practice")
            if number % 10 == 0:
                about = {"kind": "player", "player_id": players[0], "reporter_id": players[1]}
                self.rows.add(Report, **about, created_at=at, closed_at=at, outcome="dismissed")

    def _races(self) -> None:
        """Half are of one game. The first to be seated wins."""
        model, ratings = PlackettLuce(), dict[tuple[str, str], Rating]()
        others = cycle(GAMES)
        for order, at in enumerate(self._spread(self.scaled(RACES, least=4)), 1):
            game = next(others) if order % 2 else GAME
            racers = self.rng.sample(self.people, 2)
            if order % 100 in (2, 4):
                racers[self.rng.randrange(2)] = VETERAN if order % 100 == 2 else OLD_GUEST
            deal = self._deal(game)
            games = [self._attempt(p, deal, at, p == racers[0], mode="race") for p in racers]
            deal["live_until"] = ends_at = max(each["ended_at"] for each in games)
            race = self.rows.add(
                Race,
                **{"id": self._id(), "series": self._id(), "code": self._id()[:6].upper()},
                **{"game": game, "kind": "quick", "league": "humans", "deal_id": deal["id"]},
                **{"capacity": 2, "time_limit_s": 600, "rating_order": order, "ends_at": ends_at},
                **dict.fromkeys(["created_at", "lobby_until", "starts_at"], at),
                **dict.fromkeys(["is_dealt", "is_closed", "is_rated"], True),
            )
            rated = [ratings.get((p, game)) or Rating(entrant=p, game=game) for p in racers]
            outcome = model.rate([[model.rating(r.mu, r.sigma)] for r in rated], ranks=[1.0, 2.0])
            for place, (rating, (estimate,)) in enumerate(zip(rated, outcome, strict=True), 1):
                before, ratings[rating.entrant, game] = rating.points, rating
                priors = {rating.entrant: [rating.mu, rating.sigma, rating.races]}
                rating.mu, rating.sigma = estimate.mu, estimate.sigma
                rating.races += 1
                self.rows.add_numbered(
                    Seat,
                    **{"race_id": race["id"], "attempt_id": games[place - 1]["id"], "ready": True},
                    **{"place": place, "reason": "finished" if place == 1 else "resigned"},
                    **{"rating": rating_json(rating), "rating_change": rating.points - before},
                    priors=priors,
                    **dict.fromkeys(["player_id", "entrant"], rating.entrant),
                    **dict.fromkeys(["seen_at", "present_until"], at),
                )
        for (player, game), rating in ratings.items():
            estimate = {"mu": rating.mu, "sigma": rating.sigma, "races": rating.races}
            self.rows.add(
                Rating, entrant=player, player_id=player, game=game, league="humans", **estimate
            )

    def _clubs(self) -> None:
        """The big one has as many members at every scale."""
        clubs = {BIG_CLUB: [VETERAN, OLD_GUEST, *self.people[: BIG_CLUB_SIZE - 2]]}
        clubs |= {self._id(): self.rng.sample(self.people, 5) for _ in range(self.scaled(CLUBS))}
        for (club, members), at in zip(clubs.items(), self._spread(len(clubs)), strict=True):
            self.rows.add(Club, id=club, name=f"Club {club[:7]}", approval=False, created_at=at)
            for player in members:
                role = "owner" if player == members[0] else "member"
                self.rows.add(Membership, club_id=club, player_id=player, role=role, since=at)
        of_the_game = [win for win in self.wins[OLD_GUEST] if win.game == GAME]
        for win in of_the_game[-self.scaled(OVERRULED_IN_BIG_CLUB) :]:
            self.rows.add(Ruling, club_id=BIG_CLUB, attempt_id=win.pk, counts=False)
            self._decision(win.pk, OLD_GUEST, win.won_at, BIG_CLUB)

    def _tournaments(self) -> None:
        """The site's own and the big club's, alternately. The veterans enter one in eight."""
        count = self.scaled(TOURNAMENTS, least=2)
        for number, at in enumerate(self._spread(count), 1 - count):
            in_club, ends_at = number % 2 == 0, at + timedelta(hours=3)
            tournament = self.rows.add(
                Tournament,
                id=self._id(),
                **{"name": "Club night" if in_club else "Sprint", "is_listed": not in_club},
                **({"club_id": BIG_CLUB, "creator_id": VETERAN} if in_club else {}),
                **{"game": GAME, "deal_count": DEALS_EACH, "metric": "time", "league": "humans"},
                **{"created_at": at, "starts_at": at, "ends_at": ends_at, "is_closed": True},
            )
            deals = [self._deal(GAME, live_until=ends_at) for _ in range(DEALS_EACH)]
            for place, deal in enumerate(deals, 1):
                self.rows.add(
                    TournamentDeal, tournament_id=tournament["id"], number=place, deal_id=deal["id"]
                )
            among = self.people[: BIG_CLUB_SIZE - 2] if in_club else self.people
            veterans = [VETERAN, OLD_GUEST] if number % 8 == 0 else []
            for player in [*veterans, *self.rng.sample(among, ENTRANTS)]:
                self._entrant(tournament, player, deals)

    def _season(self) -> None:
        """Of a club with as many members at every scale, who have all played each day's round."""
        members = [VETERAN, OLD_GUEST, *self.people[: SEASON_MEMBERS - 2]]
        starts = [calendar.opens_at(day) for day in self.days[-self.scaled(SEASON_ROUNDS) :]]
        self.rows.add(Club, id=LEAGUE_CLUB, name="The League", created_at=starts[0])
        for player in members:
            own = {"player_id": player, "role": "owner" if player == VETERAN else "member"}
            self.rows.add(Membership, club_id=LEAGUE_CLUB, since=starts[0], **own)
        terms = {"name": "Long season", "club_id": LEAGUE_CLUB, "creator_id": VETERAN}
        terms |= {"deal_count": 1, "metric": "time", "league": "humans"}
        day = timedelta(days=1)
        self.rows.add(
            Season,
            **{"id": SEASON, "games": [GAME], "every": "day", "starts_at": starts[0], **terms},
            **{"round_count": len(starts) + 9, "ends_at": starts[-1] + 10 * day},
            **{"counted": len(starts), "next_number": len(starts) + 1, "next_due_at": starts[-1]},
            next_local_start=(starts[-1] + day).replace(tzinfo=None).isoformat(),
        )
        for number, at in enumerate(starts, 1):
            tournament = self.rows.add(
                Tournament,
                **{"id": self._id(), "season_id": SEASON, "number": number, "game": GAME, **terms},
                **{"created_at": at, "starts_at": at, "ends_at": at + day, "is_closed": True},
            )
            deal = self._deal(GAME, live_until=at + day)
            self.rows.add(
                TournamentDeal, tournament_id=tournament["id"], number=1, deal_id=deal["id"]
            )
            for player in members:
                self._entrant(tournament, player, [deal])

    def _entrant(self, tournament: Row, player: str, deals: list[Row]) -> None:
        entrant = self.rows.add_numbered(Entrant, tournament_id=tournament["id"], player_id=player)
        totals = Counter[str]()
        for number, deal in enumerate(deals, 1):
            at = tournament["starts_at"] + timedelta(minutes=30 * number)
            game = self._attempt(player, deal, at, self.rng.random() < 2 / 3, mode="tournament")
            home = sum(game["board"]["foundations"].values())
            spent = {"elapsed_ms": clock.ms_between(at, game["ended_at"]), "moves": game["moves"]}
            self.rows.add(
                Result,
                **{"attempt_id": game["id"], "entrant_id": entrant["id"], "number": number},
                **{"status": game["status"], "ended_at": game["ended_at"], "home": home, **spent},
            )
            totals.update({"wins": 1, **spent} if game["status"] == "won" else {}, home=home)
        entrant.update(totals, score=score_of(totals["wins"], totals["elapsed_ms"], totals["home"]))

    def _reserve(self) -> None:
        """Enough that no visit has to wait for the solver."""
        for kind in [*SeedKind] * RESERVED:
            deal = self._deal(GAME, is_whole=True, for_practice=kind is SeedKind.NUMBERED)
            self.rows.add(Reserve, deal_id=deal["id"], seed_kind=kind.value)

    def _puzzles(self) -> None:
        """The veterans have tried every other one. Even a young site has a full set in use."""
        known = puzzles.rows()
        count = self.scaled(PUZZLES, least=IN_USE * len(puzzles.OPEN_GAMES))
        for number, (at, row) in enumerate(zip(self._spread(count), cycle(known))):
            rating = self.rng.randrange(800, 2200)
            puzzle = self.rows.add(
                Puzzle,
                **{name: row[name] for name in ("game", "board", "card", "solution", "themes")},
                **dict.fromkeys(["id", "seed", "fingerprint"], self._id()),
                **{"mu": rating, "sigma": 100, "created_at": at},
            )
            players = [VETERAN, OLD_GUEST, *self.rng.sample(self.people, TRIES_EACH)]
            for player in players if number % 2 else []:
                self.rows.add_numbered(
                    Try,
                    **{"player_id": player, "puzzle_id": puzzle["id"], "puzzle_rating": rating},
                    **{"answered_at": at, "line": row["solution"], "solved": True},
                    place_in_run=1 if number % 10 == 1 else None,
                )
        for player in (VETERAN, OLD_GUEST):
            self.rows.add(Record, player_id=player, mu=1500, sigma=70, solved=count // 2)
