"""What the server answers, under the API's own field names."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any


@dataclass(frozen=True, kw_only=True)
class Player:
    id: str
    name: str
    bot: bool


@dataclass(frozen=True, kw_only=True)
class Profile(Player):
    """Each mapping is by game."""

    streaks: Mapping[str, Any]
    statistics: Mapping[str, Any]
    ratings: Mapping[str, Any]


@dataclass(frozen=True, kw_only=True)
class Board:
    """Piles are listed bottom first, and the stock in drawing order. It can be kept in a set.

    A free cell is None, and a face-down card may be "??". The last four fields are empty in a game
    that has no use for them. The engine's functions take it as it is.
    """

    tableau: tuple[tuple[str, ...], ...]
    foundations: Mapping[str, int] = field(hash=False)
    stock: tuple[str, ...]
    waste: tuple[str, ...]
    cells: tuple[str | None, ...] = ()
    reserve: tuple[str, ...] = ()
    base: str | None = None
    face_down: tuple[int, ...] = ()

    @property
    def cards_home(self) -> int:
        return sum(self.foundations.values())

    @property
    def is_won(self) -> bool:
        return self.cards_home == 52


@dataclass(frozen=True, kw_only=True)
class Daily:
    game: str
    date: str
    final_at: datetime
    par: int | None
    difficulty: int | None
    seed: str | None


@dataclass(frozen=True, kw_only=True)
class AttemptSummary:
    id: str
    game: str
    mode: str
    date: str | None
    seed: str | None
    par: int | None
    status: str
    version: int
    moves: int
    undos: int
    elapsed_ms: int
    assisted: bool
    first: bool
    league: str | None
    notice: str | None
    replay: str | None
    paused: bool
    paused_ms: int
    fair_play: str
    awaits_examination: bool


@dataclass(frozen=True, kw_only=True)
class Attempt(AttemptSummary):
    """`deal` and `line` are None in the reply to a move or a resignation."""

    board: Board
    legal_moves: tuple[str, ...]
    stuck: bool
    deal: Board | None
    line: tuple[str, ...] | None


@dataclass(frozen=True, kw_only=True)
class Hint:
    verdict: str
    move: str | None
    undo_to: int | None


@dataclass(frozen=True, kw_only=True)
class LossReason:
    """Why a position is lost. `cards` are those that prove it."""

    code: str
    sentence: str
    cards: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class Advice:
    """The coach's. If the game is lost, undo until `moves` is `undo_to`."""

    verdict: str
    undo_to: int | None
    reason: LossReason | None


@dataclass(frozen=True, kw_only=True)
class MoveVerdict:
    move: str
    verdict: str
    moves_to_win: int | None


@dataclass(frozen=True, kw_only=True)
class Analysis:
    verdict: str
    reason: LossReason | None
    moves: tuple[MoveVerdict, ...]


@dataclass(frozen=True, kw_only=True)
class Review:
    """`winnable_until` and `lost_at` count moves from the deal."""

    summary: str
    verdict: str
    moves: int
    par: int | None
    over_par: int | None
    winnable_until: int | None
    lost_at: int | None
    losing_move: str | None
    winning_line: tuple[str, ...] | None
    cause: str | None
    reason: LossReason | None = None


@dataclass(frozen=True, kw_only=True)
class Action:
    action: str
    ms: int


@dataclass(frozen=True, kw_only=True)
class Replay:
    id: str
    player: Player
    game: str
    date: str | None
    seed: str | None
    status: str
    moves: int
    undos: int
    elapsed_ms: int
    deal: Board
    actions: tuple[Action, ...]


@dataclass(frozen=True, kw_only=True)
class Standing:
    """A leaderboard's row. One for a week, a month or all time has only a rank and points."""

    rank: int
    player: Player
    points: int | None
    moves: int | None
    undos: int | None
    elapsed_ms: int | None
    replay: str | None


@dataclass(frozen=True, kw_only=True)
class Racer:
    player: Player
    ready: bool
    connected: bool
    status: str
    home: int
    moves: int
    place: int | None
    elapsed_ms: int | None
    replay: str | None
    rating_change: int | None
    reason: str | None
    away_since: datetime | None
    stopped: bool


@dataclass(frozen=True, kw_only=True)
class Race:
    id: str
    url: str
    code: str | None
    game: str
    status: str
    rated: bool
    seats: int
    starts_at: datetime | None
    ends_at: datetime | None
    attempt: str | None
    racers: tuple[Racer, ...]
    awaits_deal: bool
    hosted: bool
    # These three are players' ids. The viewer is whoever asked.
    host: str | None
    stand_in: str | None
    viewer: str | None
    removed: tuple[Player, ...]


@dataclass(frozen=True, kw_only=True)
class ClubName:
    id: str
    name: str


@dataclass(frozen=True, kw_only=True)
class JoinedClub(ClubName):
    """`role` is the player's own, and is `pending` until an admin admits them."""

    role: str


@dataclass(frozen=True, kw_only=True)
class Club(JoinedClub):
    """`waiting`, `code` and `invitation_url` are None except for admins."""

    url: str
    approval: bool
    game: str | None
    size: int
    waiting: int | None
    code: str | None = field(repr=False)
    invitation_url: str | None = field(repr=False)


@dataclass(frozen=True, kw_only=True)
class Member:
    player: Player
    role: str
    since: datetime


@dataclass(frozen=True, kw_only=True)
class Entry:
    """`started` counts the deals begun, and `attempt` is the id of the one in play."""

    status: str
    started: int
    attempt: str | None


@dataclass(frozen=True, kw_only=True)
class Tournament:
    """`entry` is the player's own. A season's round has that season's id, and its own number."""

    id: str
    url: str
    name: str
    game: str
    status: str
    deals: int
    starts_at: datetime
    ends_at: datetime
    duration_s: int
    by: str
    league: str
    difficulty: int | None
    club: ClubName | None
    listed: bool
    creator: Player | None
    season: str | None = None
    round: int | None = None
    repeat: str | None
    time_zone: str
    entrants: int
    can_manage: bool
    entry: Entry | None


@dataclass(frozen=True, kw_only=True)
class TournamentGame:
    """`deal` counts from 1. The figures come at its end, and `replay` at the tournament's."""

    deal: int
    status: str
    counts: bool
    elapsed_ms: int | None
    moves: int | None
    home: int | None
    ended_at: datetime | None
    replay: str | None


@dataclass(frozen=True, kw_only=True)
class TournamentStanding:
    """`elapsed_ms` and `moves` are the totals for the wins."""

    rank: int
    player: Player
    wins: int
    elapsed_ms: int
    moves: int
    home: int
    games: tuple[TournamentGame, ...]


@dataclass(frozen=True, kw_only=True)
class LiveStandings:
    """The top 12 and the player's own row, each with only its latest 20 games."""

    tournament: Tournament
    me: TournamentStanding | None
    results: tuple[TournamentStanding, ...]


@dataclass(frozen=True, kw_only=True)
class Season:
    """`tournament` is the id of the round that is on or next. With no `rounds`, it has no end."""

    id: str
    url: str
    name: str
    status: str
    club: ClubName
    creator: Player | None
    games: tuple[str, ...]
    every: str
    rounds: int | None
    counted: int | None
    deals: int
    duration_s: int | None
    by: str
    league: str
    time_zone: str
    starts_at: datetime
    ends_at: datetime | None
    tournament: str | None
    next_season: str | None
    can_manage: bool


@dataclass(frozen=True, kw_only=True)
class SeasonStanding:
    """`rounds` is how many they have played, and `wins` how many they came first in."""

    rank: int
    previous_rank: int | None
    player: Player
    points: int
    rounds: int
    wins: int


@dataclass(frozen=True, kw_only=True)
class FairPlay:
    """Where one's own win stands. Each notice has a `club`, a `stage` and a `message`."""

    fair_play: str
    awaits_examination: bool
    notices: tuple[Mapping[str, Any], ...]
    can_appeal: bool


@dataclass(frozen=True, kw_only=True)
class Win:
    """As those who can decide on it see it."""

    id: str
    player: Player
    game: str
    mode: str
    date: str | None
    won_at: datetime
    elapsed_ms: int
    moves: int
    undos: int
    state: str
    counts: bool
    found: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class Evidence(Win):
    par: int | None
    appealed_at: datetime | None
    findings: tuple[Mapping[str, Any], ...]
    findings_hidden: bool
    pace: Mapping[str, Any]
    decisions: tuple[Mapping[str, Any], ...]
    latest_decision: int


@dataclass(frozen=True, kw_only=True)
class SelfDecision:
    player: Player
    game: str
    mode: str
    date: str | None
    counts: bool
    made_at: datetime


@dataclass(frozen=True, kw_only=True)
class Puzzle:
    """Get `card` home in `moves` moves."""

    id: str
    game: str
    board: Board
    card: str
    moves: int
    rating: int


@dataclass(frozen=True, kw_only=True)
class PuzzleOutcome:
    """`rating` is the player's. `rating_change` and `run` are None after the first try."""

    solved: bool
    solution: tuple[str, ...]
    themes: tuple[str, ...]
    rating: int
    rating_change: int | None
    run: int | None
    best_run: int
