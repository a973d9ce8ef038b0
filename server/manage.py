"""What manage.py and `faceup manage` both run."""

import argparse
import os
import sys

from django.core.management import execute_from_command_line
from django.db import DatabaseError

from operations import schema


def add_manage_command(command: argparse.ArgumentParser) -> None:
    # Nothing then looks like an option, so Django gets every argument, --help included.
    command.prefix_chars = "\0"
    command.add_argument("arguments", nargs=argparse.REMAINDER)
    command.set_defaults(run=lambda options: manage([command.prog, *options.arguments]))


def manage(argv: list[str]) -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    try:
        execute_from_command_line(argv)
    except DatabaseError as error:
        if "--traceback" in argv:
            raise
        sys.exit(f"faceup: the database failed: {schema.explain(error)}")
