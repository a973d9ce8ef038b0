"""The first release, from this clone's history, run on the libraries that are installed now."""

import io
import subprocess
import sys
import tarfile
from typing import Any

from tests.support import stack
from tests.support.site import Site
from tests.support.tools import ROOT, script

COMMIT = "3eedd8623158a9d6f310a3d0fa51261bd5a9a216"


class ReleasedSite(Site):
    def __init__(self, storage: dict[str, str], **settings: str) -> None:
        archive = subprocess.run(["git", "archive", COMMIT], cwd=ROOT, capture_output=True)
        if archive.returncode:
            sys.exit(f"The comparison needs a clone that has commit {COMMIT}.")
        folder = stack.scratch_folder()
        with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
            files.extractall(folder, filter="data")
        super().__init__(storage, is_new=True, PYTHONPATH=str(folder), **settings)
        for later_setting in ("FACEUP_PAST_WEEK", "FACEUP_SOLVER_IDLE_SECONDS"):
            del self.environment[later_setting]

    def spawn(self, *command: Any) -> Any:
        if command[0] == script("faceup"):
            command = (sys.executable, "-c", "from config.cli import main; main()", *command[1:])
        # Celery puts the current folder first on the path, and today's code is there.
        return super().spawn("env", "--chdir", self.environment["PYTHONPATH"], *command)
