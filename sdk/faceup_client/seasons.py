"""A club's seasons, whose rounds are tournaments."""

import time
from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import Literal

from faceup_client.calls import OVER, By, League, id_in, path_of, unique
from faceup_client.decoding import decode
from faceup_client.replies import ClubName, Season, SeasonStanding, Tournament
from faceup_client.tournaments import TournamentCalls
from faceup_client.transport import without_none

_RESTING_POLL_S = 60


class SeasonCalls(TournamentCalls):
    def create_season(
        self,
        club: ClubName,
        name: str,
        games: Sequence[str] | str,
        *,
        every: Literal["day", "weekday", "week"],
        rounds: int,
        counted: int | None = None,
        deals: int | None = None,
        duration_s: int | None = None,
        starts_at: datetime | None = None,
        time_zone: str | None = None,
        by: By | None = None,
        league: League | None = None,
    ) -> Season:
        """By default it starts now, and each round is one deal that is open until the next."""
        terms = without_none(
            name=name,
            games=[games] if isinstance(games, str) else list(games),
            every=every,
            rounds=rounds,
            counted=counted,
            deals=deals,
            duration_s=duration_s,
            starts_at=starts_at and starts_at.isoformat(),
            time_zone=time_zone,
            by=by,
            league=league,
        )
        return decode(Season, self._api.post(path_of("clubs", club.id, "seasons"), **terms))

    def season(self, reference: str) -> Season:
        """By its id or its link."""
        return decode(Season, self._api.get(path_of("seasons", id_in(reference))))

    def seasons(self, club: ClubName) -> Iterator[Season]:
        """The newest first."""
        rows = self._api.rows(path_of("clubs", club.id, "seasons"))
        return unique((decode(Season, row) for row in rows), lambda each: each.id)

    def season_rounds(self, season: Season) -> Iterator[Tournament]:
        """The round that is on or next, then each later one as the one before it ends.

        Pass each to `play_tournament`.
        """
        while (season := self.season(season.id)).status not in OVER:
            if season.tournament is None:  # the host has withdrawn its games
                time.sleep(_RESTING_POLL_S)
                continue
            yield (current := self.tournament(season.tournament))
            for _ in self.watch_tournament(current):
                pass

    def season_standings(self, season: Season) -> Iterator[SeasonStanding]:
        """Over the rounds that have ended. From the top, a page at a time."""
        rows = self._api.rows(path_of("seasons", season.id, "standings"))
        return unique((decode(SeasonStanding, row) for row in rows), lambda row: row.player.id)

    def season_standing(self, season: Season) -> SeasonStanding | None:
        """The player's own row."""
        page = self._api.get(path_of("seasons", season.id, "standings"), limit=1)
        return decode(SeasonStanding, page["me"]) if page.get("me") else None

    def end_season(self, season: Season) -> Season:
        """A round that is on plays out, and is the last."""
        return self._season_action(season, "end")

    def cancel_season(self, season: Season) -> Season:
        """It ends now, and nobody wins it."""
        return self._season_action(season, "cancel")

    def next_season(self, season: Season) -> Season:
        """Starts the one after it on the same terms, unless somebody has."""
        return self._season_action(season, "next")

    def _season_action(self, season: Season, action: str) -> Season:
        return decode(Season, self._api.post(path_of("seasons", season.id, action)))
