"""Runs the docs' own examples against a real server."""

import json
import re
import shutil
import sys
from pathlib import Path

import pytest

import faceup_client
from tests.kit.guides import after_install, blocks, follow_bot_guide
from tests.support.callers import Caller
from tests.support.site import Site
from tests.support.tools import ROOT, require


@pytest.mark.slow
def test_the_bot_guide_runs_from_top_to_bottom(tmp_path):
    for program in ("bash", "curl", "jq", "node"):
        require(shutil.which(program), program)
    text = (ROOT / "docs/bots/guide.md").read_text()
    # .ci/check-install runs that step, from the kit's README.
    assert blocks(text, "sh")[0][1] in (ROOT / "sdk/README.md").read_text()
    guide = after_install(text)
    site = Site()
    site.call("migrate")
    site.call("known_daily_today", "bakers-dozen")
    site.call("known_daily_today", "klondike-draw-1", "3")
    with site:
        follow_bot_guide(guide, site.url, Path(sys.executable).parent, tmp_path)
        site.assert_no_errors()


def test_the_reference_lists_every_method():
    reference = (ROOT / "docs/bots/guide.md").read_text().partition("## Client reference")[2]
    listed = set(re.findall(r"`(?:Client\.)?([a-z_]+)\(", reference))
    public = {name for name in dir(faceup_client.Client) if not name.startswith("_")}
    assert listed == public - {"url", "token", "close"}


def fits(shown, real):
    if shown == "…":
        return real is not None
    if isinstance(shown, dict) and isinstance(real, dict):
        return all(name in real and fits(value, real[name]) for name, value in shown.items())
    if isinstance(shown, list) and isinstance(real, list):
        return len(shown) == len(real) and all(map(fits, shown, real))
    return shown == real


def follow(exchange, socket, act=None):
    """Returns how many frames were received as shown. Race frames may be left out."""
    received = 0
    for line in exchange.splitlines():
        if line.startswith(">"):
            socket.connection.send(line[2:])
        elif line.startswith("<"):
            shown = json.loads(line[2:])
            while not fits(shown, frame := socket.receive()):
                assert frame["type"] == "race", (shown, frame)
            received += 1
        elif request := re.fullmatch(r"(\w+): POST /(\w+)", line):
            act(*request.groups())
    return received


def test_the_socket_exchanges_are_what_the_server_says(site):
    (_, solo), (_, duel) = blocks((ROOT / "docs/bots/sockets.md").read_text(), "text")
    players = {"you": Caller(site.url), "rival": Caller(site.url)}
    you = players["you"]
    with you.socket(f"/attempts/{you.start(seed=1)['id']}") as socket:
        assert follow(solo, socket) == solo.count("< {")
    race = you.new_race()
    with you.socket(f"/races/{race['id']}") as socket:
        received = follow(duel, socket, lambda who, action: players[who].race(race, action))
    assert received == duel.count("< {")
