"""What a run is asked to do."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, pairwise

from faceup_engine.variants import GAMES
from faceup_lab.terminal import counted

BASELINE_SEEDS = "1-200"


@dataclass(frozen=True, kw_only=True)
class Terms:
    game: str
    undo: bool = True
    max_actions: int = 2000
    time_limit_s: float = 20
    may_print: bool = True
    keeps_state: bool = False

    def in_words(self, seeds: "Seeds") -> str:
        deals = (
            f"{counted(seeds.count, 'deal')} ({'seed' if seeds.count == 1 else 'seeds'} {seeds})"
        )
        return f"{GAMES[self.game].name}, {deals}, {'with' if self.undo else 'without'} undo"


class Seeds:
    """Numbers and ranges, such as "1-100,250". They are played in rising order."""

    def __init__(self, text: str) -> None:
        text = BASELINE_SEEDS if text == "baseline" else re.sub(r"\s*-\s*", "-", text)
        parts = text.replace(",", " ").split() or [""]
        self._ranges = sorted(map(_range_of, parts), key=lambda numbers: numbers.start)
        for earlier, later in pairwise(self._ranges):
            # To count a deal twice would make chance look like skill.
            if later.start in earlier:
                raise ValueError(f"seed {later.start} is given twice")
        self.count = sum(map(len, self._ranges))

    def __iter__(self) -> Iterator[str]:
        return map(str, chain(*self._ranges))

    def __str__(self) -> str:
        return ",".join(f"{r[0]}-{r[-1]}" if len(r) > 1 else str(r[0]) for r in self._ranges)


def _range_of(text: str) -> range:
    match = re.fullmatch(r"([0-9]{1,18})(?:-([0-9]{1,18}))?", text)
    if not match or not (numbers := range(int(match[1]), int(match[2] or match[1]) + 1)):
        raise ValueError(f"seeds are numbers and rising ranges, such as 1-100,250, not {text!r}")
    return numbers
