"""A throw-away install whose web process has one core to itself, and the report's lines."""

import os
import resource
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Self

import django
import httpx
from django.db import connection

from tests.support import stack
from tests.support.site import Site
from tests.support.tools import eventually, free_port, missing_servers, script


class Rig:
    misses = 0

    def __enter__(self) -> Self:
        if missing := missing_servers():
            sys.exit(f"The benchmark needs {' and '.join(missing)}.")
        if not hasattr(os, "sched_getaffinity") or len(os.sched_getaffinity(0)) < 2:
            sys.exit("The benchmark needs Linux and two cores.")
        self.server_core, *self.other_cores = sorted(os.sched_getaffinity(0))
        # Children inherit this: PostgreSQL, Redis and the workers keep off the server's core.
        os.sched_setaffinity(0, self.other_cores)
        self.site = Site(
            stack.new_storage(stack.shared_servers()),
            FACEUP_RATE_LIMITS="on",
            FACEUP_HUMAN_MIN_SECONDS="10",
        )
        with ExitStack() as closing:
            closing.enter_context(self.site)
            self.give_the_core_to(self.site)
            self._start_bare_view()
            os.environ.update(self.site.environment)
            django.setup()
            self._closing = closing.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        with self._closing:
            self.site.assert_no_errors()

    def report(self, what: str, figure: str, *, target: str = "", holds: bool = True) -> None:
        verdict = f"  [{target}: {'met' if holds else 'MISSED'}]" if target else ""
        print(f"{what}: {figure}{verdict}", flush=True)
        self.misses += not holds

    def give_the_core_to(self, site: Site) -> None:
        for thread in Path(f"/proc/{site.web.pid}/task").iterdir():
            os.sched_setaffinity(int(thread.name), [self.server_core])

    def allow_many_sockets(self) -> None:
        most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
        for pid in (0, self.site.web.pid):
            resource.prlimit(pid, resource.RLIMIT_NOFILE, (most, most))

    def server_kib(self) -> int:
        return resident_bytes(self.site.web.pid) // 1024

    @contextmanager
    def solver_at_rest(self) -> Iterator[None]:
        """Or it would share the load's core, to set pars and replace the deals that are taken."""
        self.site.workers["solver"].kill()
        try:
            yield
        finally:
            self.site.start_worker("solver")

    @contextmanager
    def on_every_core(self) -> Iterator[None]:
        """For an embedded site, which has a machine to share with its solvers and the load."""
        os.sched_setaffinity(0, [self.server_core, *self.other_cores])
        try:
            yield
        finally:
            os.sched_setaffinity(0, self.other_cores)

    def _start_bare_view(self) -> None:
        self.bare_port = free_port()
        pinned = ("taskset", "-c", str(self.server_core))
        options = ("--port", str(self.bare_port), "--lifespan", "off", "--no-access-log")
        self.bare = self.site.spawn(
            *pinned, script("uvicorn"), "benchmarks.service.bare:application", *options
        )

        def answers() -> bool:
            try:
                return httpx.get(f"http://127.0.0.1:{self.bare_port}/bare").is_success
            except httpx.TransportError:
                return False

        eventually(answers)


def cpu_seconds(pid: int, *, of_ended_children: bool = False) -> float:
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    ticks = fields[13:15] if of_ended_children else fields[11:13]
    return sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK")


def resident_bytes(pid: int) -> int:
    return int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE")


def family(pid: int) -> list[int]:
    """A server and its solvers."""
    found = [pid]
    for stat in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            if int(stat.read_text().rpartition(")")[2].split()[1]) == pid:
                found.append(int(stat.parent.name))
    return found


def vacuum() -> None:
    """What autovacuum would have done while so many rows were written."""
    with connection.cursor() as cursor:
        cursor.execute("VACUUM ANALYZE")
