"""What is `slow` without a marker of its own. `make test` leaves it to `make test-all`."""

from faceup_engine import GAMES
from tests.support import stack

# The first tier's sample of the browser tests: a daily is played and won.
_QUICK_IN_A_BROWSER = ("tests/browser/test_daily.py",)
# What differs most between the two stacks.
_QUICK_ON_THE_REAL_STACK = ("tests/moves/", "tests/leaderboards/test_ranks.py")
# Where each game costs seconds of the solver's time, one open and one hidden game are quick.
_SEARCHES = ("tests/analysis/", "tests/solver/test_search.py", "tests/solver/test_difficulty.py")
_OTHER_GAMES = set(GAMES) - {"saratoga", "klondike"}


def is_slow(item):
    if stack.IS_REAL:
        return not item.nodeid.startswith(_QUICK_ON_THE_REAL_STACK)
    if "browser" in item.fixturenames:
        return not item.nodeid.startswith(_QUICK_IN_A_BROWSER)
    case = item.name.partition("[")[2].removesuffix("]")
    return case in _OTHER_GAMES and item.nodeid.startswith(_SEARCHES)
