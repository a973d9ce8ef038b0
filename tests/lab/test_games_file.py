"""`faceup verify` on what `faceup eval` writes. Every run in this folder also passes it."""

import json
from copy import deepcopy
from pathlib import Path

import pytest

from faceup_lab.cli import main
from tests.lab.naming import subject, winner_of

# The records are the terms, a win and a loss on each of two seeds, and the totals.
TAMPERINGS = {
    '"ending" is "won", but 0 cards are home': lambda r: r[2].update(ending="won"),
    '"ending" is "resigned", but 52 cards': lambda r: r[1].update(ending="resigned"),
    'line 2: "a.py:play" on seed 1: action 3, "KS-F"': lambda r: r[1]["actions"].insert(2, "KS-F"),
    '"action_limit", but it has only 3': lambda r: r[2].update(ending="action_limit"),
    "this run allows printing": lambda r: r[2].update(ending="printed"),
    "an action is text": lambda r: r[1]["actions"].append(7),
    "this run allows no undo": lambda r: r[0].update(undo=False),
    "and the limit is 10": lambda r: r[0].update(max_actions=10),
    '"moves" is 2, but the actions give 3': lambda r: r[2].update(moves=2),
    '"cards_home" is 9, but': lambda r: r[2].update(cards_home=9),
    '"undos" is 0, but the actions give 1': lambda r: r[1].update(undos=0),
    'on seed 1 comes next, not "a.py:play" on "2"': lambda r: r.pop(2),
    "on seed 2 is missing": lambda r: r.pop(4),
    "on seed 3 is missing": lambda r: r[0].update(seeds="1-3"),
    "this is one game more": lambda r: r.insert(5, r[1]),
    "ends before its totals": lambda r: r.pop(),
    "nothing may follow the totals": lambda r: r.append(r[0]),
    '"won": 1, .* should be .*"won": 0': lambda r: r[5]["bots"][1].update(won=1),
    "the totals are of 1 bots, and 2 played": lambda r: r[5]["bots"].pop(),
    "should be a list of names": lambda r: r[0].update(bots=[]),
    "rising ranges": lambda r: r[0].update(seeds="all"),
}


def test_every_kind_of_tampering_is_named(evaluate):
    winner = winner_of("a.py", "12", detour=["draw", "undo"])
    honest = evaluate(winner, subject("brief"), seeds="1-2").records
    for complaint, tamper in TAMPERINGS.items():
        tamper(records := deepcopy(honest))
        Path("forged.jsonl").write_text("\n".join(map(json.dumps, records)))
        with pytest.raises(SystemExit, match=complaint):
            main(["verify", "forged.jsonl"])
