"""The game and the limits under which every bot of a run plays."""

from dataclasses import dataclass

from faceup_engine.seed_ranges import Seeds
from faceup_engine.variants import GAMES
from faceup_lab.terminal import counted


@dataclass(frozen=True, kw_only=True)
class Conditions:
    game: str
    undo: bool = True
    max_actions: int = 2000
    time_limit_s: float = 20
    may_print: bool = True
    keeps_state: bool = False

    def in_words(self, seeds: Seeds) -> str:
        deals = (
            f"{counted(seeds.count, 'deal')} ({'seed' if seeds.count == 1 else 'seeds'} {seeds})"
        )
        return f"{GAMES[self.game].name}, {deals}, {'with' if self.undo else 'without'} undo"
