"""python -m benchmarks.service [PART ...]"""

import argparse
import sys
from importlib import import_module

from benchmarks.service.rig import Rig

PARTS = ("idle", "rates", "latency", "long_game", "boards")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.service")
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)}")
    chosen = parser.parse_args().parts or PARTS
    if unknown := set(chosen) - set(PARTS):
        parser.error(f"there is no part {min(unknown)!r}")
    with Rig() as rig:
        for part in chosen:
            # The parts import models, which exist only once the rig has set Django up.
            import_module(f"benchmarks.service.{part}").measure(rig)
    sys.exit(rig.misses > 0)


main()
