"""Installs the kit as its README says, and uses it on a site. .ci/check-install runs this.

Its arguments are the site's address, the repository's URL and mypy. The environment is made in
the working directory.
"""

import json
import os
import re
import subprocess
import sys
import venv
from pathlib import Path

from tests.kit import guides

ROOT = Path(__file__).resolve().parents[2]
MAX_KIB = 15_000_000 // 1024
WITHOUT_THEIR_PARTS = ("solve", "bot daily", "eval --game saratoga solver", "serve", "manage")

del os.environ["PYTHONPATH"]  # which found this module, and would show the checkout to the kit
site, repository, mypy = sys.argv[1:]
kit, work = Path("kit").resolve(), Path("work").resolve()
programs = kit / "bin"


def page(path):
    return (ROOT / path).read_text().replace("git+URL", f"git+{repository}")


alone, with_solver = page("sdk/README.md").split("## Add the solver")


def run(program, *arguments, status=0, **options):
    command = [programs / program, *arguments]
    done = subprocess.run(command, cwd=work, capture_output=True, text=True, **options)
    assert done.returncode == status, (command, done.stdout, done.stderr)
    return done.stdout + done.stderr


def size_kib():
    return int(subprocess.check_output(["du", "-sk", kit]).split()[0])


def install_alone():
    empty = size_kib()
    dealt, offline, online = guides.follow(alone, site, programs, work)
    assert "\nTalon: QS AS TC " in dealt, dealt
    assert re.fullmatch(r"\d+ cards home\n", offline), offline
    assert re.fullmatch(r"resigned after \d+ moves\n", online), online
    taken = size_kib() - empty
    assert taken <= MAX_KIB, taken
    print(f"The kit takes {taken * 1024 / 1e6:.1f} MB.")
    for absent in ("django", "gymnasium", "numba", "numpy", "config", "games"):
        assert "No module named" in run("python", "-c", f"import {absent}", status=1)
    assert re.fullmatch(r"faceup \d+\.\d+\.\d+\n", run("faceup", "--version"))


def verify_a_daily():
    known = json.loads((ROOT / "tests/fixtures/saratoga.jsonl").read_text().splitlines()[0])
    line = known["best_line"].split()
    daily = {"type": "daily", "game": "saratoga", "date": "2030-03-13", "seed": known["seed"]}
    daily |= {"deal": known["board"], "par": len(line), "par_line": line, "count": 0}
    assert "Verified" in run("faceup", "verify", "-", input=json.dumps(daily))


def ask_for_what_is_missing():
    source = rf"git\+{re.escape(repository)}@[0-9a-f]{{40}}"
    solver = rf"pip install 'faceup-sdk\[solver\] @ {source}#subdirectory=sdk'\n"
    assert re.search(solver, run("python", "-c", "import faceup_solver", status=1))
    assert "faceup-sdk[gym] @" in run("python", "-c", "import faceup_gym", status=1)
    for command, *arguments in map(str.split, WITHOUT_THEIR_PARTS):
        advice = rf"pip install '?{source}'?\n" if command in ("serve", "manage") else solver
        said = run("faceup", command, *arguments, status=1)
        assert re.fullmatch(rf"faceup {command}: .*\n.*{advice}", said), said


def compare_two_bots():
    guide = page("docs/bots/lab.md")
    assert guides.blocks(guide, "sh")[0][1].strip() in alone  # which is installed already
    guides.follow_lab_guide(guides.after_install(guide), site, programs, work)


def add_the_solver():
    (printed,) = guides.follow(with_solver, site, programs, work)
    assert re.search(r"^winnable (\S+ ){50}", printed, re.MULTILINE), printed
    assert len(re.findall(r"^seed \d: winnable in", printed, re.MULTILINE)) == 3, printed


def follow_the_first_bot_guide():
    """Its imports are changed as CHANGELOG.md says, and nothing else."""
    guides.follow_bot_guide(page("tests/kit/bot-guide-0.1.0.md"), site, programs, work)


def check_types():
    """Of the examples, and of one wrong use of each package, which must be seen."""
    guides.save_files(page("docs/bots/guide.md"), work)
    names = {
        "faceup_client": "Client",
        "faceup_engine": "deal",
        "faceup_gym": "policy_bot",
        "faceup_lab": "Audit",
        "faceup_sdk": "__version__",
        "faceup_solver": "solve",
    }
    uses = (
        f"from {package} import {name}\nbad_{name}: int = {name}\n"
        for package, name in names.items()
    )
    (work / "wrong.py").write_text("".join(uses))
    said = run(mypy, "--strict", "--python-executable", programs / "python", ".", status=1)
    errors = re.findall(r"^(\S+?):\d+: error: .*\[(\S+)\]$", said, re.MULTILINE)
    assert errors == [("wrong.py", "assignment")] * len(names), said


venv.create(kit, with_pip=True, symlinks=True)
work.mkdir()
install_alone()
os.environ["PIP_COMPILE"] = "0"  # the size is measured, and most of Numba is never imported
verify_a_daily()
ask_for_what_is_missing()
compare_two_bots()
guides.follow_gymnasium_guide(page("docs/bots/gymnasium.md"), programs, work)
add_the_solver()
follow_the_first_bot_guide()
check_types()
print("The kit ran its README, its guides and the bot guide of 0.1.0, and mypy sees its types.")
