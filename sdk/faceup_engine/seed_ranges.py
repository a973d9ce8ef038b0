"""Reads lists and ranges of numbered seeds, for the commands that take --seeds."""

import re
from collections.abc import Iterator
from itertools import chain, pairwise

from faceup_engine.dealing import BadSeed

BASELINE_SEEDS = "1-200"


class Seeds:
    """Numbers and ranges, such as "1-100,250". They come out in rising order."""

    def __init__(self, text: str) -> None:
        if re.search(r"[0-9],0[0-9]{2}\b", text):
            raise BadSeed(f"commas separate seeds, so write 1000 and not 1,000 in {text!r}")
        text = BASELINE_SEEDS if text == "baseline" else re.sub(r"\s*-\s*", "-", text)
        parts = text.replace(",", " ").split() or [""]
        self._ranges = sorted(map(_range_of, parts), key=lambda numbers: numbers.start)
        for earlier, later in pairwise(self._ranges):
            # A deal that counted twice would overstate the statistical significance.
            if later.start in earlier:
                raise BadSeed(f"seed {later.start} is given twice")
        self.count = sum(map(len, self._ranges))

    def __iter__(self) -> Iterator[str]:
        return map(str, chain(*self._ranges))

    def __str__(self) -> str:
        return ",".join(f"{r[0]}-{r[-1]}" if len(r) > 1 else str(r[0]) for r in self._ranges)


def _range_of(text: str) -> range:
    match = re.fullmatch(r"#?([0-9]{1,18})(?:-#?([0-9]{1,18}))?", text)
    if not match or not (numbers := range(int(match[1]), int(match[2] or match[1]) + 1)):
        raise BadSeed(f"seeds are numbers and rising ranges, such as 1-100,250, not {text!r}")
    return numbers
