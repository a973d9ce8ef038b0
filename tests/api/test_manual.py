"""The tables in docs/bots/api.md say what the code does."""

import json
import re
from importlib import import_module

from accounts.names import MAX_NAME_LENGTH
from accounts.services.bots import MAX_BOTS
from accounts.services.tokens import MAX_TOKENS
from common.errors import Code
from common.http import inputs
from common.http.ratelimit import Limit
from faceup_engine import layouts
from games.services.play import MAX_ACTIONS, MAX_BATCH
from tests.api.world import YESTERDAY
from tests.support.tools import ROOT

MANUAL = (ROOT / "docs/bots/api.md").read_text()


def table(first_heading):
    rows = re.search(rf"^\| {first_heading} \|.*\n.*\n((?:\|.*\n)+)", MANUAL, re.MULTILINE)[1]
    return [
        [cell.strip() for cell in row.split("|")[1:-1]]
        for row in rows.replace("`", "").split("\n")[:-1]
    ]


def test_the_rates():
    modules = [import_module(f"{path.parent.name}.limits") for path in ROOT.glob("*/limits.py")]
    limits = [each for module in modules for each in vars(module).values() if type(each) is Limit]
    assert {what: (count, seconds) for what, count, seconds, _ in table('"Too many …"')} == {
        limit.what: (f"{limit.count:,}", f"{limit.seconds:,}") for limit in limits
    }


def test_the_sizes():
    kibs = (inputs.MAX_BYTES // 1024, layouts.MAX_BYTES // 1024)
    sizes = (*kibs, MAX_BATCH, MAX_ACTIONS, MAX_NAME_LENGTH, MAX_TOKENS, MAX_BOTS)
    assert [most for _, most in table("Size")] == [f"{size:,}" for size in sizes]


def test_the_errors():
    assert [row[:2] for row in table("Status")] == [[str(code.status), code.value] for code in Code]


def test_the_retries(bot):
    for version, moves, status, after, _ in table("`version`"):
        path = f"/attempts/{bot.move(bot.start(seed=1), 'draw', '8S-5')['id']}"
        batch = {"version": int(version), "moves": moves.split(", ")}
        assert bot.send("POST", f"{path}/moves", batch).status_code == int(status)
        assert bot.get(path)["version"] == int(after)


def test_the_open_data(world):
    path = f"/dailies/saratoga/{YESTERDAY}/results"
    records = map(json.loads, world.owner.download(f"{path}.jsonl").splitlines())
    assert {record.pop("type"): set(record) for record in records} == {
        kind: set(fields.split(", ")) for kind, fields in table("`type`")
    }
    assert f"`{world.owner.download(f'{path}.csv').splitlines()[0]}`" in MANUAL
