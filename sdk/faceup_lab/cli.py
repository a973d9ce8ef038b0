"""The faceup command."""

import argparse
import json
import sys
from importlib.metadata import version

from faceup_engine.dealing import BadSeed, clean_seed, deal
from faceup_engine.variants import GAMES
from faceup_lab.bot_command import add_bot_command
from faceup_lab.verify_command import add_verify_command
from faceup_solver.solve_command import add_solve_command
from server.manage import manage
from server.serve import CannotServe, serve


def main(argv: list[str] | None = None) -> None:
    arguments = sys.argv[1:] if argv is None else argv
    # Django reads these itself, --help included.
    if arguments[:1] == ["manage"]:
        manage(["faceup manage", *arguments[1:]])
        return
    options = _parser().parse_args(arguments)
    try:
        options.run(options)
    except (BadSeed, CannotServe) as error:
        sys.exit(f"faceup: {error}")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="faceup", description="Competitive solitaire, with every card in sight."
    )
    parser.add_argument("--version", action="version", version=f"faceup {version('faceup')}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)

    command = commands.add_parser("serve", help="run the site, its workers and its schedule")
    command.add_argument("--host", default="127.0.0.1", help="0.0.0.0 opens it to your network")
    command.add_argument("--port", type=int, default=8000, help="default 8000; 0 picks a free one")
    command.add_argument("--data-dir", help="the folder for the database and the secret key")
    command.add_argument(
        "--web-only", action="store_true", help="leave tasks to a separate Celery worker and beat"
    )
    command.add_argument(
        "--no-migrate", action="store_true", help="leave migrating to `faceup manage migrate`"
    )
    command.set_defaults(run=_serve)

    commands.add_parser("manage", help="run a Django command: backup, restore, staff and more")

    command = commands.add_parser("deal", help="print a seed's layout")
    command.add_argument("--game", required=True, choices=GAMES)
    command.add_argument("--seed", required=True, help="1 to 64 of a-z, 0-9 and hyphens")
    command.add_argument("--json", action="store_true", help="print a board object")
    command.set_defaults(run=_deal)

    add_solve_command(commands.add_parser("solve", help="find a win, or prove that there is none"))
    add_bot_command(commands.add_parser("bot", help="play a daily or a race, through the API"))
    add_verify_command(commands.add_parser("verify", help="replay a downloaded daily, offline"))
    return parser


def _serve(options: argparse.Namespace) -> None:
    serve(
        options.host,
        options.port,
        options.data_dir,
        web_only=options.web_only,
        migrate=not options.no_migrate,
    )


def _deal(options: argparse.Namespace) -> None:
    board = deal(GAMES[options.game], clean_seed(options.seed))
    print(json.dumps(board.to_json()) if options.json else board.to_text())
