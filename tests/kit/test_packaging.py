"""What the two pyproject.toml files must agree on. .ci/check-install proves the installs."""

import tomllib
from pathlib import Path

from tests.support.tools import ROOT

SERVER, KIT = (tomllib.loads((ROOT / f / "pyproject.toml").read_text()) for f in (".", "sdk"))


def test_every_package_is_shipped_and_has_a_layer():
    found = {file.parent for top in (ROOT, ROOT / "sdk") for file in top.glob("*/__init__.py")}
    packages = {path.relative_to(ROOT) for path in found} - {Path("tests"), Path("benchmarks")}
    shipped = SERVER["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]
    assert set(map(Path, shipped)) == packages
    linter = SERVER["tool"]["importlinter"]
    layered = {name for layer in linter["contracts"][0]["layers"] for name in layer.split(" | ")}
    assert set(linter["root_packages"]) == layered == {path.name for path in packages}


def test_the_server_holds_the_whole_kit():
    server, kit = SERVER["project"], KIT["project"]
    needed = set(kit["dependencies"]).union(*kit["optional-dependencies"].values())
    assert needed <= set(server["dependencies"])
    for field in ("scripts", "requires-python", "license"):
        assert kit[field] == server[field]
    assert (ROOT / "sdk/LICENSE").read_text() == (ROOT / "LICENSE").read_text()
