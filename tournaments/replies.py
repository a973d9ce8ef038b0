"""Tournaments and their standings, as HTTP, sockets and pages all give them."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import Literal, TypedDict

from accounts.models import Player
from accounts.profile import in_export
from accounts.replies import PlayerJson, player_json
from common import clock
from common.batches import batched
from common.http.paging import PageJson
from common.http.replies import socket_frame
from games.models import League, Status
from leaderboards.scoring import Metric
from tournaments import selectors
from tournaments.models import Phase, Repeat, Tournament
from tournaments.selectors import Outcome, Standing

_EXPORTED_AT_ONCE = 200


class TournamentClubJson(TypedDict):
    id: str
    name: str


class TournamentTermsJson(TypedDict):
    id: str
    name: str
    game: str
    status: Phase
    deals: int
    starts_at: clock.IsoTime
    ends_at: clock.IsoTime
    duration_s: int
    """As chosen. One that repeats ends sooner if a clock change brings the next one forward."""
    by: Metric
    """What orders entrants with equal wins."""
    league: League
    difficulty: int | None


def terms_json(tournament: Tournament, now: datetime) -> TournamentTermsJson:
    return {
        "id": tournament.id,
        "name": tournament.name,
        "game": tournament.game,
        "status": tournament.phase(now),
        "deals": tournament.deal_count,
        "starts_at": clock.iso(tournament.starts_at),
        "ends_at": clock.iso(tournament.ends_at),
        "duration_s": int(tournament.duration.total_seconds()),
        "by": Metric(tournament.metric),
        "league": League(tournament.league),
        "difficulty": tournament.difficulty,
    }


class TournamentEntryJson(TypedDict):
    status: Literal["entered", "left", "removed"]
    started: int
    """How many of the deals you have begun."""
    attempt: str | None
    """The one in play."""


def entry_json(standing: Standing) -> TournamentEntryJson:
    entrant = standing.entrant
    return {
        "status": "removed" if entrant.is_removed else "left" if entrant.has_left else "entered",
        "started": len(standing.outcomes),
        "attempt": standing.attempt_in_play,
    }


class TournamentJson(TournamentTermsJson):
    url: str
    club: TournamentClubJson | None
    club_code: str | None
    """The code that invites to its club. Null except for the club's admins."""
    listed: bool
    """Whether it is one of the site's own."""
    creator: PlayerJson | None
    season: str | None
    """The id of the club's season of which it is a round."""
    round: int | None
    """Its number there, from 1."""
    repeat: Repeat | None
    """Null for a season's last round. A round that comes each weekday is `daily`."""
    time_zone: str
    """Where a repeating one keeps its time of day."""
    entrants: int
    can_manage: bool
    """Whether you may edit or cancel it, and remove entrants."""
    entry: TournamentEntryJson | None
    """Your own. In a round that is on or to come, every member of its league has one."""


class SharedFacts:
    """What every viewer of some tournaments shares, read once."""

    def __init__(self, tournaments: Sequence[Tournament], now: datetime) -> None:
        self.now = now
        self._counts = selectors.entrant_counts([each.pk for each in tournaments])
        self._admins = selectors.admins({each.club_id for each in tournaments})

    def tournament_json(
        self, tournament: Tournament, site: str, viewer: Player | None, own: Standing | None
    ) -> TournamentJson:
        club, creator = tournament.club, tournament.creator
        player_id, entry = viewer and viewer.pk, entry_json(own) if own else None
        if entry is None and viewer and tournament.includes(viewer, self.now):
            entry = {"status": "entered", "started": 0, "attempt": None}
        is_admin = (tournament.club_id, player_id) in self._admins
        return {
            **terms_json(tournament, self.now),
            "url": f"{site}/tournaments/{tournament.id}",
            "club": {"id": club.id, "name": club.name} if club else None,
            "club_code": club.code if club and is_admin else None,
            "listed": tournament.is_listed,
            "creator": player_json(creator) if creator else None,
            "season": tournament.season_id if tournament.is_round else None,
            "round": tournament.number if tournament.is_round else None,
            "repeat": tournament.repeat,
            "time_zone": tournament.time_zone,
            "entrants": self._counts.get(tournament.pk, 0),
            "can_manage": is_admin or (creator is not None and creator.pk == player_id),
            "entry": entry,
        }


def tournaments_json(
    tournaments: Sequence[Tournament], site: str, viewer: Player | None, now: datetime
) -> list[TournamentJson]:
    """In four queries, however many there are."""
    facts = SharedFacts(tournaments, now)
    own = selectors.entries_of(viewer, [each.pk for each in tournaments])
    return [facts.tournament_json(each, site, viewer, own.get(each.pk)) for each in tournaments]


class TournamentGameJson(TypedDict):
    deal: int
    """Its number, from 1."""
    status: Status
    counts: bool
    """False if it was voided, is held, or was won faster than a human can."""
    elapsed_ms: int | None
    """Null while it is in play, like the next three."""
    moves: int | None
    home: int | None
    """Cards on the foundations."""
    ended_at: clock.IsoTime | None
    replay: str | None
    """Null until the tournament is over."""


def _game_json(outcome: Outcome, is_over: bool) -> TournamentGameJson:
    return {
        "deal": outcome.number,
        "status": Status(outcome.status),
        "counts": outcome.counts,
        "elapsed_ms": outcome.elapsed_ms,
        "moves": outcome.moves,
        "home": outcome.home,
        "ended_at": clock.iso(outcome.ended_at) if outcome.ended_at else None,
        "replay": outcome.replay_id if is_over else None,
    }


class StandingJson(TypedDict):
    rank: int
    """Equal scores share one: 1, 2, 2, 4."""
    player: PlayerJson
    wins: int
    elapsed_ms: int
    """The total for those wins."""
    moves: int
    """The total for those wins."""
    home: int
    """Cards home in the games that have ended. It orders those with no win."""
    games: list[TournamentGameJson]
    """One for each deal that they have begun. A held win is listed only under `me`."""


def standing_json(standing: Standing, is_over: bool, latest: int = 0) -> StandingJson:
    """With `latest`, only that many of their games."""
    rank, entrant, outcomes = standing
    assert rank
    return {
        "rank": rank,
        "player": player_json(entrant.player),
        "wins": entrant.wins,
        "elapsed_ms": entrant.elapsed_ms,
        "moves": entrant.moves,
        "home": entrant.home,
        "games": [_game_json(outcome, is_over) for outcome in outcomes[-latest:]],
    }


def own_row_json(own: Standing | None, is_over: bool, latest: int = 0) -> StandingJson | None:
    return standing_json(own, is_over, latest) if own and own.rank else None


class StandingsJson(PageJson[StandingJson]):
    me: StandingJson | None


@socket_frame
class StandingsFrameJson(TypedDict):
    type: Literal["standings"]
    tournament: TournamentJson
    count: int
    me: StandingJson | None
    results: list[StandingJson]
    """The top 12. Here every row has only its latest 20 games."""


class ExportedEntryJson(TypedDict):
    tournament: str
    name: str | None
    """Null for a club that you are no longer in."""
    status: str
    attempts: list[str]
    """In the order of its deals."""


class _Tournaments(TypedDict):
    tournaments: Iterator[TournamentTermsJson]
    """Those that you created."""
    tournament_entries: Iterator[ExportedEntryJson]


@in_export
def _tournaments_json(player: Player, now: datetime) -> _Tournaments:
    visible = selectors.own(player.pk, now)
    entries_kept = player.tournament_entries.exclude(tournament__club__is_deleted=True)
    entered = list(
        entries_kept.order_by("tournament__ends_at").values_list("tournament", flat=True)
    )
    names = dict(visible.filter(entrants__player=player).values_list("pk", "name"))

    def entries() -> Iterator[ExportedEntryJson]:
        for ids in batched(entered, _EXPORTED_AT_ONCE):
            found = selectors.entries_of(player, ids)
            for own in filter(None, map(found.get, ids)):
                yield {
                    "tournament": own.entrant.tournament_id,
                    "name": names.get(own.entrant.tournament_id),
                    "status": entry_json(own)["status"],
                    "attempts": [outcome.attempt_id for outcome in own.outcomes],
                }

    created = (terms_json(each, now) for each in list(visible.filter(creator=player)))
    return {"tournaments": created, "tournament_entries": entries()}
