"""Static files are served under a digest of them all, so browsers may keep them for good."""

import hashlib
from pathlib import Path

SOURCE = Path(__file__).parent / "static"
FILES = sorted(path.relative_to(SOURCE).as_posix() for path in SOURCE.rglob("*.*"))
VERSION = hashlib.sha256(
    b"".join(name.encode() + (SOURCE / name).read_bytes() for name in FILES)
).hexdigest()[:12]

# Named up front, since finding them import by import costs a round trip a level.
TABLE_MODULES = [
    name for name in FILES if name.startswith(("js/lib/", "js/engine/", "js/board/", "js/play/"))
]
