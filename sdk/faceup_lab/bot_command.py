"""`faceup bot`: its options, and signing in. It plays through the public API alone."""

import argparse
import os
import sys
from pathlib import Path

from faceup_client import (
    BadNotation,
    BadReply,
    Client,
    FaceUpError,
    IllegalMove,
    NotAuthenticated,
    NotFound,
    Unreachable,
)
from faceup_client.transport import site_url
from faceup_engine.variants import GAMES
from faceup_lab.bot_daily import play_daily
from faceup_lab.bot_race import play_race
from faceup_lab.bot_season import play_season
from faceup_lab.bot_tournament import DEALS, MINUTES, play_tournament
from faceup_lab.bots.loading import BOT_NAMES, load_bot
from faceup_lab.bots.online import OnlineBot
from faceup_lab.errors import CannotPlay
from faceup_lab.terminal import INTERRUPTED, between, say, stop_with
from faceup_lab.token_file import BadTokenFile, TokenFile, default_path

_SECONDS = between(0, 3600, float)
_CHECK_URL = "Check that --url is the site's address, as `faceup serve` prints it."


def add_bot_command(command: argparse.ArgumentParser) -> None:
    command.add_argument(
        "what",
        choices=("daily", "race", "tournament", "season"),
        help="a race is a quick match, and a tournament is the site's own",
    )
    command.add_argument(
        "bot", metavar="BOT", nargs="?", default="solver", help=f"{BOT_NAMES}, the default"
    )
    command.add_argument("--url", default="http://127.0.0.1:8000", help="default %(default)s")
    command.add_argument(
        "--game", choices=GAMES, help="for the daily, by default the featured game"
    )
    command.add_argument("--name", help="play as the bot of this name, made on first use")
    command.add_argument(
        "--token-file",
        metavar="FILE",
        type=Path,
        help="where tokens are kept; FACEUP_TOKEN in the environment is used instead if it is set",
    )
    command.add_argument(
        "--shorten", metavar="SECONDS", type=_SECONDS, default=0, help="solver: seek a shorter line"
    )
    command.add_argument(
        "--delay", metavar="SECONDS", type=_SECONDS, default=0, help="pause before each move"
    )
    rival = command.add_argument_group("to choose the rivals").add_mutually_exclusive_group()
    rival.add_argument("--join", metavar="LINK", help="or an id, or a race's code")
    rival.add_argument("--invite", action="store_true", help="open one, and print its link")
    rival.add_argument(
        "--house", choices=("easy", "medium", "hard"), help="race the house bot at this level"
    )
    terms = command.add_argument_group("for tournament --invite")
    terms.add_argument("--deals", type=int, help=f"default {DEALS}")
    terms.add_argument("--minutes", type=int, help=f"how long it is open, default {MINUTES}")
    command.set_defaults(run=_run, mixes_arguments=True)


def _run(options: argparse.Namespace) -> None:
    try:
        _play(options)
    except (BadNotation, IllegalMove) as error:
        stop_with(f"the site refused a move of {options.bot}: {error}")
    except (BadTokenFile, CannotPlay, FaceUpError) as error:
        stop_with(error)
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)


def _check(options: argparse.Namespace) -> None:
    is_tournament = options.what == "tournament"
    if options.what == "daily" and (options.join is not None or options.invite):
        raise CannotPlay("--join and --invite are for a race or a tournament, not the daily")
    if options.what == "season" and (options.join is None or options.game):
        raise CannotPlay("a season takes --join, with its link or its club's, and no --game")
    if options.house and options.what != "race":
        raise CannotPlay("--house is for a race")
    if (options.deals, options.minutes) != (None, None) and not (is_tournament and options.invite):
        raise CannotPlay("--deals and --minutes are for tournament --invite")
    if options.shorten and options.bot != "solver":
        raise CannotPlay("--shorten is for the built-in solver")
    needs_game = (
        options.invite if is_tournament else options.what == "race" and options.join is None
    )
    if needs_game and options.game is None:
        raise CannotPlay(f"choose a game: --game {' or --game '.join(GAMES)}")


def _play(options: argparse.Namespace) -> None:
    bot = OnlineBot(options.bot, load_bot(options.bot, shorten_s=options.shorten), options.delay)
    _check(options)
    try:
        client = _connect(options)
    except (BadReply, NotFound, Unreachable) as error:
        raise CannotPlay(f"{error} {_CHECK_URL}") from error
    except ValueError as error:
        raise CannotPlay(str(error)) from error
    with client:
        me = client.me()
        say(f"Playing as {me.name} at {client.url}")
        if options.what == "daily":
            play_daily(client, bot, options.game or client.featured_game())
        elif options.what == "race":
            play_race(client, me, bot, options)
        elif options.what == "season":
            play_season(client, me, bot, options.join)
        else:
            play_tournament(client, bot, options)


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
