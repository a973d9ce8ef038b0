"""Runs the suite on the embedded stack, and on PostgreSQL and Redis if they are installed.

With --side-by-side the two run at once. That suits short tests, of which the real stack has too
few to be worth more than one process and one site.
"""

import argparse
import os
import subprocess
import sys
import tempfile

from tests.support.tools import IN_CI, missing_servers

CORES = min(os.cpu_count() or 1, 4)
NOTHING_SELECTED = 5

parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
parser.add_argument("--side-by-side", action="store_true")
own, for_pytest = parser.parse_known_args()


def in_parallel(processes):
    """A file's tests stay together, as they share its fixtures."""
    return ["-n", str(processes), "--dist", "loadfile", "--no-loadscope-reorder"]


def start(stack, *options, **streams):
    # Dozens of processes import the same code, and should not each compile it.
    environment = {**os.environ, "FACEUP_TEST_STACK": stack, "PYTHONDONTWRITEBYTECODE": ""}
    command = [sys.executable, "-m", "pytest", *options, *for_pytest]
    return subprocess.Popen(command, env=environment, **streams)


with tempfile.TemporaryFile("w+") as report:
    missing = missing_servers()
    beside = own.side_by_side and not missing and start("real", stdout=report, stderr=report)
    print("\n== The embedded stack", flush=True)
    # One process more than the cores in all, as many tests wait on a server.
    results = {start("embedded", *in_parallel(CORES if beside else CORES + 1)).wait()}
    print("\n== The real stack", flush=True)
    if missing:
        print(f"Skipped: {' and '.join(missing)} not installed.")
        results.add(int(IN_CI))
    else:
        results.add((beside or start("real", *in_parallel(CORES + 1))).wait())
    report.seek(0)
    print(report.read())
# A choice of tests may well have none for one of the stacks.
sys.exit(max(results - {NOTHING_SELECTED}, default=NOTHING_SELECTED))
