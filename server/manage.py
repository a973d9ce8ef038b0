"""What manage.py and `faceup manage` both run."""

import os
import sys

from django.core.management import execute_from_command_line
from django.db import DatabaseError

from operations import schema


def manage(argv: list[str]) -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    try:
        execute_from_command_line(argv)
    except DatabaseError as error:
        if "--traceback" in argv:
            raise
        sys.exit(f"faceup: the database failed: {schema.explain(error)}")
