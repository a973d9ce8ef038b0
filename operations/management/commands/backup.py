import os
import sys
import tempfile
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from operations.errors import BackupFailed
from operations.services.backups import back_up


class Command(BaseCommand):
    help = "Writes the database and the secret key to one zip file. The site can keep running."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", help="a file that does not exist yet, or - for standard output")

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        try:
            if file == "-":
                _write_to_pipe()
            else:
                _write_new(Path(file))
                self.stdout.write(f"Backed up to {file}. It holds the secret key: keep it private.")
        except BackupFailed as error:
            raise CommandError(error) from error
        except OSError as error:
            raise CommandError(f"Cannot write {file}: {error.strerror}.") from error


def _write_to_pipe() -> None:
    # A terminal rewrites line ends, which would spoil the file unnoticed.
    if sys.stdout.isatty():
        raise BackupFailed("Standard output is a terminal. Redirect it; under Compose, add -T.")
    back_up(sys.stdout.buffer)
    sys.stdout.buffer.flush()


def _write_new(path: Path) -> None:
    """The file is whole or absent, and only its owner can read it."""
    if path.exists():
        raise BackupFailed(f"{path} exists already. Choose a new name.")
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        draft = Path(folder, path.name)
        draft.touch(mode=0o600)
        with draft.open("wb") as file:
            back_up(file)
            file.flush()
            os.fsync(file.fileno())
        draft.rename(path)
