"""python -m benchmarks.service.aged [OPTION ...]"""

import argparse
import sys

from benchmarks.service.aged.comparison import compare
from benchmarks.service.aged.installs import STACKS
from benchmarks.service.rig import Rig


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.service.aged")
    parser.add_argument("--stack", choices=STACKS, help="by default, both")
    parser.add_argument("--scale", type=float, default=1, help="of the larger site; by default, 1")
    parser.add_argument("--only", default="", help="a regular expression, for visits' names")
    parser.add_argument("--queries", action="store_true", help="show each visit's slowest")
    parser.add_argument("--cpu", action="store_true", help="on a busy machine: Python's CPU time")
    chosen, rig = parser.parse_args(), Rig()
    stacks = [chosen.stack] if chosen.stack else STACKS
    compare(rig.report, stacks, chosen.scale, chosen.only, chosen.queries, chosen.cpu)
    print(f"Targets missed: {rig.misses}")
    sys.exit(rig.misses > 0)


main()
