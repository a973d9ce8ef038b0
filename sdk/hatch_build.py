"""Adds `games.engine`, which the first bots import, from its one copy in the server's `games`.

It goes without `games/__init__.py`. That makes `games` a namespace package, which yields to any
module of the user's by that name.
"""

from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

_PACKAGE = "games/engine"


class AddGamesEngine(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        root = Path(self.root)
        is_sdist = (root / "PKG-INFO").exists()
        build_data["force_include"][str((root if is_sdist else root.parent) / _PACKAGE)] = _PACKAGE
