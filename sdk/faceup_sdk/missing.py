"""Says how to install a missing part, from wherever this copy came.

FaceUp is on no registry, so a bare name could fetch a stranger's package. Every command given
here names a URL or a folder instead.
"""

import json
import os
import shlex
import subprocess
import sys
from importlib.metadata import distributions
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit
from urllib.request import url2pathname


class NotInstalled(ModuleNotFoundError):
    pass


def require_extra(extra: str, *modules: str) -> None:
    """Looks for the modules without loading them."""
    for module in modules:
        if find_spec(module) is None:
            advice = how_to_install(extra)
            raise NotInstalled(f"the kit's [{extra}] extra is not installed. {advice}", name=module)


def how_to_install(extra: str | None) -> str:
    """The kit with this extra or, given none, the server."""
    origin, installer = _origin()
    place = "Run"
    if vcs := origin.get("vcs_info"):
        # After a name, pip 23 refuses a URL with no host.
        url = origin["url"].replace("file:///", "file://localhost/", 1)
        # The same commit, so that adding a part upgrades nothing.
        source = f"{vcs['vcs']}+{url}@{vcs['commit_id']}"
        target = [f"faceup-sdk[{extra}] @ {source}#subdirectory=sdk" if extra else source]
    else:
        if (clone := _clone_of(origin)) is None:
            clone, place = Path(), "In a clone of FaceUp, run"
        target = [f"{clone}{os.sep}sdk[{extra}]" if extra else str(clone)]
        if origin.get("dir_info") == {"editable": True}:
            target.insert(0, "-e")
    # An environment that uv made has no pip.
    uv = ["uv", "pip", "install", "--python", sys.executable]
    command = uv if installer == "uv" else [sys.executable, "-m", "pip", "install"]
    join = subprocess.list2cmdline if os.name == "nt" else shlex.join
    return f"{place}:\n  {join([*command, *target])}"


def _origin() -> tuple[dict[str, Any], str]:
    """The installer's record of where the files came from (PEP 610), and its name."""
    for name in ("faceup-sdk", "faceup"):
        for found in distributions(name=name):
            origin = json.loads(found.read_text("direct_url.json") or "{}")
            return origin, (found.read_text("INSTALLER") or "").strip()
    return {}, ""


def _clone_of(origin: dict[str, Any]) -> Path | None:
    if "dir_info" not in origin:
        return None
    folder = Path(url2pathname(urlsplit(origin["url"]).path))
    return next((f for f in (folder, folder.parent) if (f / "sdk/pyproject.toml").exists()), None)
