"""The largest crowd on PostgreSQL and Redis, with one web process and with two."""

import uvloop

from benchmarks.service import crowd
from benchmarks.service.mix import Mix
from benchmarks.service.rig import Rig
from tests.support import stack
from tests.support.site import Site


def measure(rig: Rig) -> None:
    with rig.solver_at_rest(), rig.on_every_core():
        for web_processes, name in ((1, "one web process"), (2, "two web processes")):
            with Site(stack.new_storage(stack.shared_servers()), **crowd.AS_HOSTED) as site:
                size = uvloop.run(crowd.largest({name: Mix(site, web_processes)}))[name]
                site.assert_no_errors()
            rig.report(f"the crowd on PostgreSQL, with {name}", f"{size} players")
