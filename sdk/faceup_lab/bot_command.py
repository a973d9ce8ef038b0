"""`faceup bot`: plays a daily or a race through the public API, and says how it went."""

import argparse
import os
import sys
import time
from contextlib import suppress
from pathlib import Path

from faceup_client import (
    BadReply,
    Client,
    FaceUpError,
    NotAuthenticated,
    NotFound,
    Player,
    Race,
    Racer,
    Unreachable,
)
from faceup_client.transport import site_url
from faceup_engine.variants import GAMES
from faceup_lab.solver_bot import SolverBot
from faceup_lab.terminal import INTERRUPTED, as_text, say
from faceup_lab.token_file import BadTokenFile, TokenFile, default_path
from faceup_solver.verdict import SolverFailed

_RATING_WAIT_S = 5
_CHECK_URL = "Check that --url is the site's address, as `faceup serve` prints it."


class CannotPlay(Exception):
    pass


def add_bot_command(command: argparse.ArgumentParser) -> None:
    command.add_argument("what", choices=("daily", "race"), help="a race is a quick match")
    command.add_argument("--url", default="http://127.0.0.1:8000", help="default %(default)s")
    command.add_argument("--game", choices=GAMES, help="needed except with --join")
    command.add_argument("--name", help="play as the bot of this name, made on first use")
    command.add_argument(
        "--token-file",
        metavar="FILE",
        type=Path,
        help="where tokens are kept; FACEUP_TOKEN in the environment is used instead if it is set",
    )
    command.add_argument(
        "--shorten", metavar="SECONDS", type=_seconds, default=0, help="look for a shorter line"
    )
    command.add_argument(
        "--delay", metavar="SECONDS", type=_seconds, default=0, help="pause before each move"
    )
    rival = command.add_argument_group("instead of a quick match").add_mutually_exclusive_group()
    rival.add_argument("--join", metavar="RACE", help="a race's id, link or code")
    rival.add_argument("--invite", action="store_true", help="open a race, and print its link")
    rival.add_argument(
        "--house", choices=("easy", "medium", "hard"), help="race the house bot at this level"
    )
    command.set_defaults(run=_run)


def _seconds(text: str) -> float:
    with suppress(ValueError):
        if 0 <= (seconds := float(text)) <= 3600:
            return seconds
    raise argparse.ArgumentTypeError(f"give a number of seconds from 0 to 3600, not {text!r}")


def _run(options: argparse.Namespace) -> None:
    try:
        _play(options)
    except (BadTokenFile, CannotPlay, FaceUpError, SolverFailed) as error:
        sys.exit(f"faceup: {as_text(str(error))}")
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)


def _play(options: argparse.Namespace) -> None:
    if options.what == "daily" and (options.join is not None or options.invite or options.house):
        raise CannotPlay("--join, --invite and --house are for a race, not the daily")
    if options.game is None and options.join is None:
        raise CannotPlay(f"choose a game: --game {' or --game '.join(GAMES)}")
    try:
        client = _connect(options)
    except (BadReply, NotFound, Unreachable) as error:
        raise CannotPlay(f"{error} {_CHECK_URL}") from error
    except ValueError as error:
        raise CannotPlay(str(error)) from error
    with client:
        me, bot = client.me(), SolverBot(options.shorten, options.delay)
        say(f"Playing as {me.name} at {client.url}")
        if options.what == "daily":
            _play_daily(client, bot, options.game)
        else:
            _play_race(client, me, bot, options)


def _connect(options: argparse.Namespace) -> Client:
    url = site_url(options.url)
    if token := os.environ.get("FACEUP_TOKEN"):
        if client := _resume(url, token):
            return client
        raise CannotPlay(f"{url} does not know the token in FACEUP_TOKEN")
    tokens = TokenFile(options.token_file or default_path(), url)
    if known := tokens.find(options.name):
        name, token = known
        if client := _resume(url, token):
            return client
        say(f"The site no longer knows the saved token of {name}. Signing up afresh.")
        tokens.keep(name, None)
    client = Client.sign_up(url, options.name)
    tokens.keep(client.me().name, client.token)
    say(f"Signed up. The token is in {tokens.path}")
    return client


def _resume(url: str, token: str) -> Client | None:
    client = Client(url, token)
    try:
        client.me()
    except NotAuthenticated:
        client.close()
        return None
    return client


def _play_daily(client: Client, bot: SolverBot, game: str) -> None:
    bot.warm_up(GAMES[game])
    attempt = client.play(client.start_daily(game), bot)
    daily = f"the {GAMES[game].name} daily of {attempt.date}"
    if attempt.status != "won":
        raise CannotPlay(f"{daily} was not won: the attempt is {attempt.status}")
    par = f" (par {attempt.par})" if attempt.par else ""
    say(f"Won {daily} in {attempt.moves} moves{par} and {attempt.elapsed_ms / 1000:.2f} s.")
    if attempt.notice:
        say(attempt.notice)
    league = f"in the {attempt.league}' league"
    if row := client.wait_for_standing(attempt, by="time"):
        say(f"Rank {row.rank} by time {league}.")
    elif attempt.league:
        say("Only the day's first attempt is ranked by time.")
    if row := client.wait_for_standing(attempt, by="moves"):
        say(f"Rank {row.rank} by moves {league}, with {row.moves}.")


def _play_race(client: Client, me: Player, bot: SolverBot, options: argparse.Namespace) -> None:
    race = _enter_race(client, bot, options)
    said = set()

    def report(state: Race) -> None:
        if (news := _news_of(state, me)) and news not in said:
            said.add(news)
            say(news)

    try:
        race = client.play_race(race, bot, on_change=report)
    except KeyboardInterrupt:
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


def _enter_race(client: Client, bot: SolverBot, options: argparse.Namespace) -> Race:
    if options.join is not None:
        race = client.race(options.join)
        if options.game not in (None, race.game):
            raise CannotPlay(f"that race is of {race.game}, not {options.game}")
        if race.game not in GAMES:
            raise CannotPlay(f"this version of faceup cannot play {race.game}")
        race = client.join_race(race)
        bot.warm_up(GAMES[race.game])
        return race
    bot.warm_up(GAMES[options.game])
    if options.house:
        return client.create_race(options.game, opponent=f"house-{options.house}")
    return client.create_race(options.game) if options.invite else client.quick_match(options.game)


def _news_of(race: Race, me: Player) -> str | None:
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
