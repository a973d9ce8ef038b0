"""Opening, hosting, playing and watching races."""

import re
from collections.abc import Callable, Iterator
from contextlib import closing, suppress

from faceup_client.attempts import AttemptCalls
from faceup_client.calls import OVER, id_in, path_of
from faceup_client.decoding import decode
from faceup_client.errors import Forbidden, InvalidRequest, RaceStarted
from faceup_client.playing import Bot, play_out
from faceup_client.race_socket import RaceSocket
from faceup_client.replies import Attempt, Player, Race

_RACE_CODE = re.compile(r"(?:[\s-]*[A-Za-z0-9]){6}\s*")


class RaceCalls(AttemptCalls):
    def create_race(
        self,
        game: str,
        *,
        seats: int | None = None,
        time_limit_s: int | None = None,
        opponent: str | None = None,
        hosted: bool = False,
    ) -> Race:
        """`opponent` is house-easy, house-medium, house-hard or ghost. Without one, invite."""
        terms = {"game": game, "seats": seats, "time_limit_s": time_limit_s, "opponent": opponent}
        return decode(Race, self._api.post("/races", **terms, hosted=hosted or None))

    def quick_match(self, game: str) -> Race:
        """Joins the queue. Call `play_race` next: a player who falls silent loses their place."""
        return decode(Race, self._api.post("/races/quick", game=game))

    def race(self, reference: str) -> Race:
        """By its id, its link or its six-character code."""
        if _RACE_CODE.fullmatch(reference):
            return decode(Race, self._api.get(path_of("race-codes", reference.strip())))
        return decode(Race, self._api.get(path_of("races", id_in(reference))))

    def join_race(self, race: Race) -> Race:
        return self._race_action(race, "join")

    def leave_race(self, race: Race) -> Race:
        """Free before the start. After it, leaving is resigning."""
        return self._race_action(race, "leave")

    def claim_race(self, race: Race) -> Race:
        """Ends it, if you are ahead of all who still play, and they have been away for a minute."""
        return self._race_action(race, "claim")

    def start_race(self, race: Race) -> Race:
        """For its host. It deals in everyone who is seated, ready or not."""
        return self._race_action(race, "start")

    def remove_racer(self, race: Race, player: Player) -> Race:
        """For its host. They are kept out until they are readmitted."""
        return self._race_action(race, "remove", player=player.id)

    def readmit_racer(self, race: Race, player: Player) -> Race:
        return self._race_action(race, "readmit", player=player.id)

    def rematch(self, race: Race) -> Race:
        return self._race_action(race, "rematch")

    def watch_race(self, race: Race) -> Iterator[Race]:
        """The race now and after each change, until it is over."""
        with closing(RaceSocket(self._api, race.id)) as socket:
            while True:
                socket.listen()
                for state in socket.changes():
                    yield state
                    if state.status in OVER:
                        return

    def play_race(
        self,
        race: Race,
        bot: Bot,
        *,
        on_change: Callable[[Race], object] | None = None,
        start_with: int | None = None,
    ) -> Race:
        """Takes a seat, gets ready, plays, and returns the race when it is over for everyone.

        With `start_with`, a host starts it once at least that many are seated and all are ready.
        """
        if start_with is not None and not 2 <= start_with <= race.seats:
            raise ValueError(f"start_with is from 2 to the {race.seats} seats, not {start_with}")
        race = self.race(race.id)
        if race.status in OVER:
            return race
        self._race_action(self.join_race(race), "ready")

        def catch_up() -> None:
            nonlocal race
            for state in socket.changes():
                race = state
                if on_change:
                    on_change(state)

        def send(attempt: Attempt, moves: list[str]) -> Attempt:
            moved = socket.move(attempt, moves)
            catch_up()
            return moved

        with closing(RaceSocket(self._api, race.id)) as socket:
            has_played = False
            while race.status not in OVER:
                if socket.attempt and not has_played:
                    play_out(self, send, socket.attempt, bot)
                    has_played = True
                else:
                    socket.listen()
                catch_up()
                if any(player.id == race.viewer for player in race.removed):
                    raise Forbidden("The host has removed you from this race.")
                if start_with and _is_mine_to_start(race, start_with):
                    # Someone may have left meanwhile, or the race changed hands.
                    with suppress(InvalidRequest, Forbidden, RaceStarted):
                        self.start_race(race)
        return race

    def _race_action(self, race: Race, action: str, **fields: str) -> Race:
        return decode(Race, self._api.post(path_of("races", race.id, action), **fields))


def _is_mine_to_start(race: Race, racers: int) -> bool:
    if race.status != "waiting" or race.awaits_deal or not race.host or race.host != race.viewer:
        return False
    return len(race.racers) >= racers and all(racer.ready for racer in race.racers)
