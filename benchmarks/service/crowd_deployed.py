"""The same crowds on PostgreSQL and Redis, which share the machine with one web process."""

from benchmarks.service import crowd
from benchmarks.service.rig import Rig
from tests.support import stack


def measure(rig: Rig) -> None:
    servers = stack.shared_servers()
    crowd.compare(rig, "deployed", lambda: stack.new_storage(servers), has_targets=False)
