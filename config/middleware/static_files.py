"""Compresses the static files on first use, so that no install needs a collectstatic step."""

import shutil
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any

from django.conf import settings
from servestatic.compress import Compressor
from servestatic.middleware import ServeStaticMiddleware

from pages import assets


class StaticFilesMiddleware(ServeStaticMiddleware):
    def __init__(self, get_response: Any) -> None:
        root = Path(settings.STATIC_ROOT)
        if not root.exists():
            publish(root)
        super().__init__(get_response)


def publish(root: Path) -> None:
    """Writes contents alone: the data folder's file system may refuse modes and times."""
    root.parent.mkdir(exist_ok=True)
    compressor = Compressor(quiet=True)
    with tempfile.TemporaryDirectory(dir=root.parent) as scratch:
        draft = Path(scratch, "static")
        for folder, source in {"": assets.SOURCE, **assets.THIRD_PARTY}.items():
            for file in filter(_is_served, source.rglob("*")):
                copy = draft / folder / file.relative_to(source)
                copy.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(file, copy)
                # Compressing the many files of the little-used admin would slow the first start.
                if folder != "admin" and compressor.should_compress(file.name):
                    packed = compressor.compress_gzip(file.read_bytes())
                    Path(f"{copy}.gz").write_bytes(packed)
        # Another process may have published the same version meanwhile.
        with suppress(OSError):
            draft.rename(root)


def _is_served(path: Path) -> bool:
    return path.is_file() and path.suffix != ".map" and "select2" not in path.parts
