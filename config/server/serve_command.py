"""The arguments of `faceup serve`."""

import argparse
import sys

from config.server.serve import CannotServe, serve


def add_serve_command(command: argparse.ArgumentParser) -> None:
    command.add_argument("--host", default="127.0.0.1", help="0.0.0.0 opens it to your network")
    command.add_argument("--port", type=int, default=8000, help="default 8000; 0 picks a free one")
    command.add_argument("--data-dir", help="the folder for the database and the secret key")
    command.add_argument(
        "--web-only", action="store_true", help="leave tasks to a separate Celery worker and beat"
    )
    command.add_argument(
        "--no-migrate", action="store_true", help="leave migrating to `faceup manage migrate`"
    )
    command.set_defaults(run=_run)


def _run(options: argparse.Namespace) -> None:
    try:
        serve(
            options.host,
            options.port,
            options.data_dir,
            web_only=options.web_only,
            migrate=not options.no_migrate,
        )
    except CannotServe as error:
        sys.exit(f"faceup: {error}")
