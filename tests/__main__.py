"""Runs the suite on the embedded stack, then on PostgreSQL and Redis if they are installed."""

import os
import subprocess
import sys

from tests.support.tools import IN_CI, missing_servers

# One more than the cores, as many tests wait on a server. A file's tests share its fixtures.
IN_PARALLEL = ["-n", str(min(os.cpu_count() or 1, 4) + 1), "--dist", "loadfile"]
NOTHING_SELECTED = 5


def run(stack):
    print(f"\n== The {stack} stack", flush=True)
    command = [sys.executable, "-m", "pytest", *IN_PARALLEL, *sys.argv[1:]]
    return subprocess.run(command, env={**os.environ, "FACEUP_TEST_STACK": stack}).returncode


results = {run("embedded")}
if missing := missing_servers():
    print(f"\nSkipped the run on PostgreSQL and Redis: {' and '.join(missing)} not installed.")
    results.add(int(IN_CI))
else:
    results.add(run("real"))
# A choice of tests may well have none for one of the stacks.
sys.exit(max(results - {NOTHING_SELECTED}, default=NOTHING_SELECTED))
