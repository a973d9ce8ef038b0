import json
from pathlib import Path

from tests.support.deals import best_line

SUBJECTS = Path(__file__).with_name("subjects.py")


def subject(name):
    return f"{SUBJECTS}:{name}"


def winner_of(file, seeds, detour=()):
    """Writes a bot that wins just these deals of Saratoga."""
    lines = {seed: [*detour, *best_line("saratoga", seed)] for seed in seeds}
    Path(file).write_text(f"def play(attempt):\n    return {json.dumps(lines)}.get(attempt.seed)\n")
    return f"{file}:play"
