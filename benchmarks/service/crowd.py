"""The largest crowd that one embedded process carries well, and what the last release carried."""

import asyncio

import uvloop

from benchmarks.service.mix import Mix, visit
from benchmarks.service.released import ReleasedSite
from benchmarks.service.rig import Rig, cpu_seconds
from benchmarks.service.visitors import HINT_EVERY_S, Experience
from tests.support import stack
from tests.support.site import Site

MOVE_P99_S, PAGE_P99_S = 0.25, 1
TIMES_THE_RELEASE = 0.85
FIRST_GUESS = 300
# Empty for the default, where test sites have a value of their own.
AS_HOSTED = {"FACEUP_RATE_LIMITS": "on", "FACEUP_PAR_SECONDS": "", "FACEUP_SOLVER_IDLE_SECONDS": ""}
_WARM_UP_S, _TRIAL_S = 5, HINT_EVERY_S
_GROWTH, _PRECISION, _SMALLEST = 1.3, 1.1, 10


def embedded() -> dict[str, str]:
    return {"FACEUP_DATA_DIR": str(stack.scratch_folder())}


def measure(rig: Rig) -> None:
    with rig.solver_at_rest(), rig.on_every_core():
        with ReleasedSite(embedded(), **AS_HOSTED) as site:
            released = uvloop.run(largest(Mix(site), FIRST_GUESS))
        with Site(embedded(), **AS_HOSTED) as site:
            now = uvloop.run(largest(Mix(site), released))
            site.assert_no_errors()
    ratio = now / released
    figure = f"{now} players, {ratio:.2f} times the last release's {released}"
    target = f"at least {TIMES_THE_RELEASE}"
    rig.report("the embedded crowd", figure, target=target, holds=ratio >= TIMES_THE_RELEASE)


async def largest(mix: Mix, size: int) -> int:
    """Grows or shrinks the crowd until it has one that is carried and one that is not."""
    await mix.open()
    carried, too_many = 0, None
    while too_many is None or too_many > max(carried * _PRECISION, _SMALLEST):
        if await _is_carried(mix, size):
            carried = size
        else:
            too_many = size
            await asyncio.sleep(_WARM_UP_S)
        if too_many and carried:
            size = round((carried * too_many) ** 0.5)
        else:
            size = round(size / _GROWTH if too_many else size * _GROWTH)
    await mix.close()
    assert carried, f"not even {too_many} players are carried"
    return carried


async def _is_carried(mix: Mix, size: int) -> bool:
    crowd = await mix.of(size)
    await visit(crowd, _WARM_UP_S)
    cpu_before = sum(map(cpu_seconds, mix.web_pids))
    met = await visit(crowd, _TRIAL_S)
    busy = (sum(map(cpu_seconds, mix.web_pids)) - cpu_before) / _TRIAL_S
    print(f"  {size} players: {described(met)}, {busy:.0%} of a core", flush=True)
    is_quick = met.at(0.99, "move") < MOVE_P99_S and met.at(0.99, "page") < PAGE_P99_S
    return is_quick and not any(met.refusals.values())


def described(met: Experience) -> str:
    delays = (
        f"{what} median {met.at(0.5, what) * 1000:.0f} ms, p99 {met.at(0.99, what) * 1000:.0f} ms"
        for what in ("move", "page")
    )
    return f"{'; '.join(delays)}; {sum(met.refusals.values())} refused"
