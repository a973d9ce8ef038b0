"""For `make lint`: finds long lines, which djhtml never wraps and Prettier leaves in comments."""

import sys
from collections.abc import Iterator
from pathlib import Path

WIDTH = 120
_ROOT = Path(__file__).parents[2]
_FOLDERS = ("operations", "pages", "sdk", "tests")
_SUFFIXES = {".html", ".js", ".ts", ".css"}
_GENERATED = "openapi.d.ts"


def long_lines(root: Path) -> Iterator[str]:
    for path in sorted(path for folder in _FOLDERS for path in (root / folder).rglob("*")):
        if path.suffix in _SUFFIXES and path.name != _GENERATED:
            for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
                if len(line) > WIDTH:
                    yield f"{path.relative_to(root)}:{number}: {len(line)} columns, over {WIDTH}"


if __name__ == "__main__":
    sys.exit("\n".join(long_lines(_ROOT)) or None)
