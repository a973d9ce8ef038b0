"""Bots for `faceup eval` to load. Those that go wrong do so after three moves of seed 2."""

import ctypes
import fcntl
import os
import random
import re
import signal
import subprocess
import sys
import time
from pathlib import Path

DICE = random.Random(1)
CALLS = []


def brief(attempt):
    return attempt.legal_moves[0] if attempt.moves < 3 else None


def on_seed_2(mischief):
    return lambda attempt: brief(attempt) or (mischief() if attempt.seed == "2" else None)


def spin():
    while True:
        try:  # noqa: SIM105
            time.sleep(60)
        except BaseException:
            pass


def flood():
    while True:
        print("x" * 10_000)


def chat():
    print("<b>\x1b[2J")
    subprocess.run([sys.executable, "-S", "-c", "print('from a child')"], check=True)


raises = on_seed_2(lambda: [][0])
exits = on_seed_2(lambda: sys.exit(3))
asks = on_seed_2(input)
vanishes = on_seed_2(lambda: os._exit(0))
segfaults = on_seed_2(lambda: ctypes.string_at(0))
spins = on_seed_2(spin)
backtracks = on_seed_2(lambda: re.match(r"(a+)+$", "a" * 99 + "b"))
freezes = on_seed_2(lambda: os.kill(os.getpid(), signal.SIGSTOP))
floods = on_seed_2(flood)
chats = on_seed_2(chat)
cheats = on_seed_2(lambda: ["draw", "KS-F"])
babbles = on_seed_2(lambda: 5)
undoes = on_seed_2(lambda: ["undo", "undo"])


def erratic(attempt):
    """It leans on all that could differ from one process to the next."""
    CALLS.append(attempt.id)
    moves = list(set(attempt.legal_moves))
    index = len(CALLS) + DICE.randrange(99) + random.randrange(99)
    return moves[index % len(moves)] if attempt.moves < 20 else None


def counts_games(attempt):
    CALLS.append(attempt.id)
    print(len(CALLS), end="")


def hangs_with_a_helper(attempt):
    if attempt.seed == "2":
        helper = subprocess.Popen(["sleep", "600"])
        Path("pids.new").write_text(f"{os.getppid()} {os.getpid()} {helper.pid}")
        Path("pids.new").rename("pids")
        spin()


def leaves_a_helper(attempt):
    """The helper holds a lock for as long as it lives."""
    with Path("lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        subprocess.Popen(["sleep", "600"], stdin=lock)
    if attempt.seed == "2":
        os._exit(0)


class Bot:
    pass
