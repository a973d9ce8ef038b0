"""Runs the suite on the embedded stack and, beside it, on PostgreSQL and Redis if they are here."""

import os
import subprocess
import sys
import tempfile

from tests.support.tools import IN_CI, missing_servers

# One more than the cores, as many tests wait on a server. A file's tests share its fixtures.
IN_PARALLEL = ["-n", str(min(os.cpu_count() or 1, 4) + 1), "--dist", "loadfile"]
NOTHING_SELECTED = 5


def start(stack, *options, **streams):
    # Dozens of processes import the same code, and should not each compile it.
    environment = {**os.environ, "FACEUP_TEST_STACK": stack, "PYTHONDONTWRITEBYTECODE": ""}
    command = [sys.executable, "-m", "pytest", *options, *sys.argv[1:]]
    return subprocess.Popen(command, env=environment, **streams)


with tempfile.TemporaryFile("w+") as report:
    missing = missing_servers()
    real = None if missing else start("real", stdout=report, stderr=report)
    print("\n== The embedded stack", flush=True)
    results = {start("embedded", *IN_PARALLEL).wait()}
    print("\n== The real stack", flush=True)
    results.add(real.wait() if real else int(IN_CI))
    report.seek(0)
    print(report.read() if real else f"Skipped: {' and '.join(missing)} not installed.")
# A choice of tests may well have none for one of the stacks.
sys.exit(max(results - {NOTHING_SELECTED}, default=NOTHING_SELECTED))
