import json
import os
import shlex
import subprocess
import sys
from importlib.metadata import Distribution

import pytest

from faceup_lab.cli import main
from faceup_sdk import __version__, missing
from tests.support.tools import ROOT, script

GIT = {"url": "https://git.example/f.git", "vcs_info": {"vcs": "git", "commit_id": "abc"}}
PINNED = "git+https://git.example/f.git@abc"
PIP = [sys.executable, "-m", "pip", "install"]


def python(code):
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)


@pytest.fixture
def installed(tmp_path, monkeypatch):
    """Puts this record in place of the real install's."""

    def install(origin, installer="pip"):
        (tmp_path / "INSTALLER").write_text(f"{installer}\n")
        if origin:
            (tmp_path / "direct_url.json").write_text(json.dumps(origin))
        monkeypatch.setattr(missing, "distributions", lambda name: [Distribution.at(tmp_path)])

    return install


def test_the_version(capsys):
    with pytest.raises(SystemExit, match="0"):
        main(["--version"])
    assert capsys.readouterr().out == f"faceup {__version__}\n"


@pytest.mark.parametrize("arguments", [["--help"], ["bot", "--help"]])
def test_help_loads_neither_django_nor_numba(arguments):
    done = python(
        "import atexit, sys, faceup_lab.cli, faceup_solver\n"
        "atexit.register(lambda: print(*sys.modules, file=sys.stderr))\n"
        f"faceup_lab.cli.main({arguments})"
    )
    loaded = set(done.stderr.split())
    assert (done.returncode, done.stdout[:13], "faceup_solver" in loaded) == (0, "usage: faceup", 1)
    assert not {"django", "numba", "numpy", "config"} & loaded


@pytest.mark.parametrize(
    ("unbuffered", "command"),
    [("", "--help"), ("", "deal --game freecell --seed 1"), ("1", "deal --game canfield --seed 1")],
)
def test_a_reader_that_has_left_gets_no_complaint(unbuffered, command):
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer) as pipe:
        done = subprocess.run(
            [script("faceup"), *command.split()],
            env={**os.environ, "PYTHONUNBUFFERED": unbuffered},
            stdout=pipe,
            stderr=subprocess.PIPE,
        )
    assert done.stderr == b""


def test_django_gets_every_argument_of_manage(capsys):
    with pytest.raises(SystemExit, match="0"):
        main(["manage", "migrate", "--help"])
    assert capsys.readouterr().out.startswith("usage: faceup manage migrate")
    main(["manage", "--help"])
    assert "createsuperuser" in capsys.readouterr().out


@pytest.mark.parametrize("command", ["serve", "manage"])
def test_without_the_server_its_commands_say_how_to_add_it(command, installed, monkeypatch):
    installed(GIT)
    monkeypatch.setattr("faceup_lab.cli.entry_points", lambda **_: [])
    with pytest.raises(SystemExit) as stop:
        main([command, "--anything"])
    advice = f"Run:\n  {shlex.join([*PIP, PINNED])}"
    assert stop.value.code == f"faceup {command}: the server is not installed. {advice}"


@pytest.mark.parametrize(
    ("origin", "for_solver", "for_server"),
    [
        (GIT, [f"faceup-sdk[solver] @ {PINNED}#subdirectory=sdk"], [PINNED]),
        (
            {**GIT, "url": "file:///f"},
            ["faceup-sdk[solver] @ git+file://localhost/f@abc#subdirectory=sdk"],
            ["git+file://localhost/f@abc"],
        ),
        ({"url": (ROOT / "sdk").as_uri(), "dir_info": {}}, [f"{ROOT}/sdk[solver]"], [str(ROOT)]),
        (
            {"url": ROOT.as_uri(), "dir_info": {"editable": True}},
            ["-e", f"{ROOT}/sdk[solver]"],
            ["-e", str(ROOT)],
        ),
    ],
)
def test_a_missing_part_is_fetched_from_the_same_source(origin, for_solver, for_server, installed):
    installed(origin)
    assert shlex.split(missing.how_to_install("solver")) == ["Run:", *PIP, *for_solver]
    assert shlex.split(missing.how_to_install(None)) == ["Run:", *PIP, *for_server]


@pytest.mark.parametrize(
    "origin",
    [None, {"url": "file:///k.whl", "archive_info": {}}, {"url": "file:///gone", "dir_info": {}}],
)
def test_with_no_source_to_go_back_to_a_clone_is_named(origin, installed):
    installed(origin, "uv")
    lead, command = missing.how_to_install("solver").splitlines()
    assert lead == "In a clone of FaceUp, run:"
    assert shlex.split(command) == [*["uv", "pip", "install", "--python"], PIP[0], "./sdk[solver]"]
