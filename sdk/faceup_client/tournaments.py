"""Organising, playing and watching tournaments."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import closing, suppress
from datetime import datetime
from typing import Any, Literal, TypedDict, Unpack
from urllib.parse import parse_qs, urlsplit

from faceup_client.attempts import AttemptCalls
from faceup_client.calls import OVER, By, League, id_in, path_of, unique
from faceup_client.decoding import decode
from faceup_client.errors import NoMoreDeals, NotStarted, TournamentOver, TournamentStarted
from faceup_client.playing import Bot
from faceup_client.replies import (
    Attempt,
    ClubName,
    LiveStandings,
    Player,
    Tournament,
    TournamentStanding,
)
from faceup_client.sockets import Socket
from faceup_client.transport import Json, without_none


class _Options(TypedDict, total=False):
    starts_at: datetime | None
    by: By
    difficulty: int | None
    repeat: Literal["daily", "weekly"] | None
    time_zone: str


class _Changes(_Options, total=False):
    name: str
    game: str
    deals: int
    duration_s: int


class TournamentCalls(AttemptCalls):
    def create_tournament(
        self,
        name: str,
        game: str,
        *,
        deals: int,
        duration_s: int,
        league: League | None = None,
        club: ClubName | None = None,
        **options: Unpack[_Options],
    ) -> Tournament:
        """By default it starts now, in the player's league. Its creator is not entered."""
        terms = {"name": name, "game": game, "deals": deals, "duration_s": duration_s}
        place = {"league": league, "club": club.id if club else None}
        reply = self._api.post("/tournaments", **terms, **place, **_as_json(options, _Options))
        return decode(Tournament, reply)

    def edit_tournament(self, tournament: Tournament, **changes: Unpack[_Changes]) -> Tournament:
        """Before its start. What is left out stays as it is, and `starts_at=None` starts it now."""
        path = path_of("tournaments", tournament.id)
        try:
            return decode(Tournament, self._api.send("PATCH", path, _as_json(changes, _Changes)))
        except TournamentStarted:
            # A change that started it is refused when it is sent again.
            if _is_applied(current := self.tournament(tournament.id), changes):
                return current
            raise

    def cancel_tournament(self, tournament: Tournament, *, series: bool = False) -> Tournament:
        """It ends now, and what was played stays. `series` also ends a repeating one's repeats."""
        return self._tournament_action(tournament, "cancel", series=series)

    def remove_entrant(self, tournament: Tournament, player: Player) -> Tournament:
        """Removes their results and keeps them out, until they are restored."""
        path = path_of("tournaments", tournament.id, "entrants", player.id)
        return decode(Tournament, self._api.send("DELETE", path))

    def restore_entrant(self, tournament: Tournament, player: Player) -> Tournament:
        path = path_of("tournaments", tournament.id, "entrants", player.id)
        return decode(Tournament, self._api.send("PUT", path))

    def tournaments(
        self, *, league: League | None = None, club: ClubName | None = None
    ) -> Iterator[Tournament]:
        """The site's and the player's own, or else one club's. The soonest come first."""
        rows = self._api.rows("/tournaments", **without_none(league=league, club=club and club.id))
        return unique((decode(Tournament, row) for row in rows), lambda each: each.id)

    def tournament(self, reference: str) -> Tournament:
        """By its id, its link, or a club's invitation that leads on to it."""
        invited_to = parse_qs(urlsplit(reference.strip()).query).get("tournament")
        id = invited_to[0] if invited_to else id_in(reference)
        return decode(Tournament, self._api.get(path_of("tournaments", id)))

    def join_tournament(self, tournament: Tournament) -> Tournament:
        return self._tournament_action(tournament, "join")

    def leave_tournament(self, tournament: Tournament) -> Tournament:
        """Results stay, and joining again resumes them."""
        return self._tournament_action(tournament, "leave")

    def next_deal(self, tournament: Tournament) -> Attempt:
        """The attempt in play, or else it starts the clock on the next deal."""
        return decode(Attempt, self._api.post(path_of("tournaments", tournament.id, "next")))

    def play_tournament(
        self,
        tournament: Tournament,
        bot: Bot,
        *,
        on_game: Callable[[Attempt], object] | None = None,
    ) -> Tournament:
        """Enters, waits for the start, and plays until no deal or no time is left.

        Called again, it carries on where it stopped. `on_game` gets each attempt as it ends.
        """
        with suppress(TournamentOver):
            self.join_tournament(tournament)
        while attempt := self._next_deal_in_time(tournament):
            ended = self.play(attempt, bot)
            if on_game:
                on_game(ended)
        return self.tournament(tournament.id)

    def watch_tournament(self, tournament: Tournament) -> Iterator[LiveStandings]:
        """The standings now and after each change, at most once a second, until it is over."""
        with closing(Socket(self._api, path_of("tournaments", tournament.id))) as socket:
            latest = None
            while latest is None or latest.tournament.status not in OVER:
                frame = socket.next_frame()
                is_standings = frame.get("type") == "standings"
                if is_standings and (state := decode(LiveStandings, frame)) != latest:
                    yield (latest := state)

    def tournament_standings(self, tournament: Tournament) -> Iterator[TournamentStanding]:
        """From the top, a page at a time."""
        rows = self._api.rows(path_of("tournaments", tournament.id, "standings"))
        return unique((decode(TournamentStanding, r) for r in rows), lambda row: row.player.id)

    def tournament_standing(self, tournament: Tournament) -> TournamentStanding | None:
        """The player's own row."""
        page = self._api.get(path_of("tournaments", tournament.id, "standings"), limit=1)
        return decode(TournamentStanding, page["me"]) if page.get("me") else None

    def tournament_results(self, tournament: Tournament) -> bytes:
        """Once it is over: the file that `faceup verify` checks."""
        return self._api.download(path_of("tournaments", tournament.id, "results.jsonl"))

    def _next_deal_in_time(self, tournament: Tournament) -> Attempt | None:
        while True:
            try:
                return self.next_deal(tournament)
            except (NoMoreDeals, TournamentOver):
                return None
            except NotStarted:
                pass
            # Not by this machine's clock, which may be wrong, and the start may yet be moved.
            for state in self.watch_tournament(tournament):
                if state.tournament.status != "scheduled":
                    break

    def _tournament_action(self, tournament: Tournament, action: str, **fields: bool) -> Tournament:
        path = path_of("tournaments", tournament.id, action)
        return decode(Tournament, self._api.post(path, **fields))


def _as_json(terms: Mapping[str, Any], known: type) -> Json:
    if unknown := terms.keys() - known.__annotations__:
        raise TypeError(f"{min(unknown)!r} is not one of: {', '.join(known.__annotations__)}")
    return {k: v.isoformat() if isinstance(v, datetime) else v for k, v in terms.items()}


def _is_applied(tournament: Tournament, changes: Mapping[str, Any]) -> bool:
    """A start that has just passed is stored as the moment at which it was asked for."""
    rest = dict(changes)
    start = rest.pop("starts_at", None)
    if start and not (start.tzinfo and start.replace(microsecond=0) <= tournament.starts_at):
        return False
    return all(getattr(tournament, name) == value for name, value in rest.items())
