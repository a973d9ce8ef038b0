"""Discards Numba's cache if it is damaged, as by a power cut. Numba would load it unchecked."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

CHECKSUM_FILE = "compiled.sha256"


@contextmanager
def checked_cache(folder: str | None) -> Iterator[None]:
    """Goes around all compiling and loading. `folder` is None where nothing is kept on disk."""
    if folder is None:
        yield
        return
    record = Path(folder, CHECKSUM_FILE)
    if not _is_intact(record):
        with suppress(OSError):
            for file in _cache_files(record.parent):
                file.unlink(missing_ok=True)
    yield
    if not _is_intact(record):
        with suppress(OSError):  # the next process compiles again
            record.write_bytes(_checksum(record.parent))


def _is_intact(record: Path) -> bool:
    try:
        return record.read_bytes() == _checksum(record.parent)
    except OSError:
        return False


def _checksum(folder: Path) -> bytes:
    digest = hashlib.sha256()
    for file in _cache_files(folder):
        digest.update(file.name.encode() + file.read_bytes())
    return digest.hexdigest().encode()


def _cache_files(folder: Path) -> list[Path]:
    return sorted(folder.glob("*.nb[ci]"))
