"""Aged sites: each is built once a day and kept, and a run works on a copy."""

import hashlib
import os
import shutil
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack, contextmanager
from datetime import UTC, datetime
from importlib import import_module
from multiprocessing import get_context
from pathlib import Path
from typing import Any

import django

from tests.support import stack
from tests.support.site import Site

STACKS = ("embedded", "postgresql")
CACHE_DIR = Path(tempfile.gettempdir(), "faceup-aged")
_SETTINGS = {
    "DJANGO_SETTINGS_MODULE": "benchmarks.service.aged.settings",
    "FACEUP_METRICS_TOKEN": "a token for the benchmark",
    "FACEUP_HUMAN_MIN_SECONDS": "10",
}


class Install:
    """A site whose web process is not started yet, and a process that has its database."""

    def __init__(self, closing: ExitStack, stack_name: str, copy_of: Path | None = None) -> None:
        self.folder, self.postgres = stack.scratch_folder(), None
        closing.callback(shutil.rmtree, self.folder)
        storage = {"FACEUP_DATA_DIR": str(self.folder)}
        if copy_of:
            shutil.copytree(copy_of / "site", self.folder, dirs_exist_ok=True)
        if stack_name == "postgresql":
            self.postgres, redis = _postgres(closing, copy_of), stack.Redis().start()
            closing.callback(redis.stop)
            storage |= {"DATABASE_URL": self.postgres.url(), "REDIS_URL": redis.new_database()}
        self.site = Site(storage, is_new=True, **_SETTINGS)
        closing.callback(self.site.kill)
        self._process = closing.enter_context(
            ProcessPoolExecutor(1, get_context("spawn"), _set_up, [self.site.environment])
        )

    def call(self, function: str, *arguments: Any) -> Any:
        """A function of `inside`."""
        return self._process.submit(_call, function, *arguments).result()


@contextmanager
def running(stack_name: str, scale: float) -> Iterator[Install]:
    """With no worker, so that a task runs only when it is being measured."""
    built = _built(stack_name, scale)
    with ExitStack() as closing:
        install = Install(closing, stack_name, copy_of=built)
        install.site.start_web()
        os.sync()  # or the copy would reach the disk during the visits, and delay their commits
        yield install
        install.site.assert_no_errors()


def _built(stack_name: str, scale: float) -> Path:
    kept = CACHE_DIR / f"{stack_name}-{scale:g}-{_cache_key()}"
    if kept.exists():
        return kept
    for outdated in CACHE_DIR.glob(f"{stack_name}-{scale:g}-*"):
        shutil.rmtree(outdated)
    began, draft = time.monotonic(), kept.with_name(f"{kept.name}-draft")
    with ExitStack() as closing:
        install = Install(closing, stack_name)
        install.call("build", scale)
        shutil.copytree(install.folder, draft / "site")
        if install.postgres:
            install.postgres.stop()
            shutil.copytree(install.postgres.folder / "data", draft / "postgres")
    print(f"  (built {kept} in {time.monotonic() - began:.0f} s)", flush=True)
    return draft.rename(kept)


def _cache_key() -> str:
    """It changes with the day and the builder. A later migration is applied as the copy starts."""
    sources = b"".join(Path(__file__).with_name(n).read_bytes() for n in ("history.py", "logs.py"))
    return f"{datetime.now(UTC):%Y%m%d}-{hashlib.sha256(sources).hexdigest()[:8]}"


def _postgres(closing: ExitStack, copy_of: Path | None) -> stack.Postgres:
    server = stack.Postgres()
    data = server.folder / "data"
    if copy_of:
        shutil.rmtree(data)
        shutil.copytree(copy_of / "postgres", data)
        for path in (data, *data.rglob("*")) if server.as_user else ():
            shutil.chown(path, **server.as_user)
    closing.callback(shutil.rmtree, data)
    closing.callback(server.stop)
    return server.start()


def _set_up(environment: dict[str, str]) -> None:
    os.environ.update(environment)
    django.setup()


def _call(function: str, *arguments: Any) -> Any:
    return getattr(import_module("benchmarks.service.aged.inside"), function)(*arguments)
