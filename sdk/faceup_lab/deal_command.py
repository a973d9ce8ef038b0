"""`faceup deal`: prints a seed's layout."""

import argparse
import json
import sys

from faceup_engine.dealing import BadSeed, clean_seed, deal, seed_notice
from faceup_engine.variants import GAMES


def add_deal_command(command: argparse.ArgumentParser) -> None:
    command.add_argument("--game", required=True, choices=GAMES)
    command.add_argument("--seed", required=True, help="1 to 64 of a-z, 0-9 and hyphens")
    command.add_argument("--json", action="store_true", help="print a board object")
    command.set_defaults(run=_run)


def _run(options: argparse.Namespace) -> None:
    try:
        game, seed = GAMES[options.game], clean_seed(options.seed)
    except BadSeed as error:
        sys.exit(f"faceup: {error}")
    if notice := seed_notice(game, seed):
        print(f"faceup: seed {seed}: {notice}", file=sys.stderr)
    board = deal(game, seed)
    print(json.dumps(board.to_json()) if options.json else board.to_text())
