"""Runs the suite on the embedded stack, then on PostgreSQL and Redis if they are installed."""

import os
import subprocess
import sys

from tests.support.tools import IN_CI, missing_servers


def run(stack):
    print(f"\n== The {stack} stack", flush=True)
    command = [sys.executable, "-m", "pytest", *sys.argv[1:]]
    return subprocess.run(command, env={**os.environ, "FACEUP_TEST_STACK": stack}).returncode


failed = run("embedded")
if missing := missing_servers():
    print(f"\nSkipped the run on PostgreSQL and Redis: {' and '.join(missing)} not installed.")
    sys.exit(failed or IN_CI)
sys.exit(run("real") or failed)
