"""`faceup bot race`"""

import argparse
import time
from contextlib import suppress

from faceup_client import (
    BadNotation,
    Client,
    FaceUpError,
    IllegalMove,
    Player,
    Race,
    Racer,
    TooLarge,
)
from faceup_lab.bots.online import OnlineBot
from faceup_lab.errors import CannotPlay, require_known
from faceup_lab.terminal import say

_RATING_WAIT_S = 5


def play_race(client: Client, me: Player, bot: OnlineBot, options: argparse.Namespace) -> None:
    race = _enter_race(client, bot, options)
    said = set()

    def report(state: Race) -> None:
        if (news := _status_line(state, me)) and news not in said:
            said.add(news)
            say(news)

    try:
        race = client.play_race(race, bot, on_change=report)
    except (KeyboardInterrupt, CannotPlay, BadNotation, IllegalMove, TooLarge):
        # Or a rival would be left waiting out the time limit.
        with suppress(FaceUpError), Client(client.url, client.token, patience=0) as hurried:
            hurried.leave_race(race)
        raise
    if race.status == "cancelled":
        raise CannotPlay("the race was cancelled before it began")
    deadline = time.monotonic() + _RATING_WAIT_S
    while race.rated and race.racers[0].rating_change is None and time.monotonic() < deadline:
        time.sleep(0.2)
        race = client.race(race.id)
    for racer in sorted(race.racers, key=lambda racer: racer.place or 0):
        say(f"  {racer.place}. {racer.player.name}: {_result_of(racer)}")
    if place := next((racer.place for racer in race.racers if racer.player.id == me.id), None):
        say(f"Finished in place {place} of {len(race.racers)}.")


def _enter_race(client: Client, bot: OnlineBot, options: argparse.Namespace) -> Race:
    if options.join is not None:
        race = client.race(options.join)
        if options.game not in (None, race.game):
            raise CannotPlay(f"that race is of {race.game}, not {options.game}")
        require_known(race.game)
        race = client.join_race(race)
        bot.warm_up(race.game)
        return race
    bot.warm_up(options.game)
    if options.house:
        return client.create_race(options.game, opponent=f"house-{options.house}")
    return client.create_race(options.game) if options.invite else client.quick_match(options.game)


def _status_line(race: Race, me: Player) -> str | None:
    if race.awaits_deal:
        return "Waiting for the site to make the deal."
    if race.status == "waiting" and race.code:
        return f"Waiting for the others at {race.url} (code {race.code})"
    if race.status == "waiting":
        return "Waiting for a rival. A second bot on this machine needs a --name of its own."
    if race.status not in ("countdown", "running"):
        return None
    if any(racer.player.id == me.id and racer.status == "won" for racer in race.racers):
        return "Won the deal. Waiting for the race to end."
    rivals = ", ".join(racer.player.name for racer in race.racers if racer.player.id != me.id)
    return f"Racing {rivals} at {race.url}"


def _result_of(racer: Racer) -> str:
    rating = "" if racer.rating_change is None else f", rating {racer.rating_change:+}"
    if racer.elapsed_ms is not None:
        return f"won in {racer.moves} moves and {racer.elapsed_ms / 1000:.2f} s{rating}"
    resigned = "resigned with " if racer.status == "resigned" else ""
    return f"{resigned}{racer.home} cards home{rating}"
