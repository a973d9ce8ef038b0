"""What the `faceup` script of an editable install of 0.1.0 still imports, after `git pull`.

That install cannot find sdk/ or the server's commands, and only installing again mends it.
"""

import shlex
import sys
from pathlib import Path
from typing import NoReturn


def main() -> NoReturn:
    clone = Path(__file__).resolve().parents[1]
    pins = ["-c", str(clone / "constraints.txt")]
    command = shlex.join([sys.executable, "-m", "pip", "install", *pins, "-e", str(clone)])
    sys.exit(f"faceup: this clone needs installing afresh. Run `make run`, or:\n  {command}")
