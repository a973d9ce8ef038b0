import json
import re
from functools import partial
from typing import get_args, get_type_hints

import pytest

from accounts.preferences import SettingsJson
from pages import assets
from tests.support.callers import Caller

PATH = "/me/settings"


def test_settings_are_checked_merged_and_exported(clock, bot):
    assert bot.get(PATH) == {"settings": {}, "changed_at": None}
    bot.ok("PATCH", PATH, {"felt": "blue", "sounds": True})
    kept = bot.ok("PATCH", PATH, {"sounds": False})
    assert kept["settings"] == {"felt": "blue", "sounds": False}
    clock.shift(5)
    for field, value, advice in [
        ("felt", "pink", "Use green, blue, wine or slate."),
        ("sounds", "yes", "true or false"),
        ("theme", None, "null"),
        ("volume", 11, "not a field"),
    ]:
        error = bot.refused("PATCH", PATH, {"one_tap": True, field: value})
        assert (error["field"], advice in error["message"]) == (field, True)
    assert bot.ok("PATCH", PATH, {"sounds": False}) == bot.get(PATH) == kept
    assert json.loads(bot.download("/me/export"))["preferences"] == kept


@pytest.mark.both_stacks
def test_devices_that_change_settings_at_once_keep_each_others(at_once):
    player, names = Caller(), ["sounds", "one_tap", "hide_clock", "left_handed"]
    at_once(*(partial(player.ok, "PATCH", PATH, {name: True}) for name in names))
    assert player.get(PATH)["settings"] == dict.fromkeys(names, True)


def test_the_browser_offers_the_settings_that_the_server_keeps(db, client):
    kinds, page = get_type_hints(SettingsJson), client.get("/play/saratoga").text
    source = (assets.SOURCE / "js/lib/settings.js").read_text()
    in_browser = re.findall(r"(\w+):", re.search(r"DEFAULTS = \{(.*?)\}", source, re.DOTALL)[1])
    assert [re.sub("[A-Z]", r"_\g<0>", name).lower() for name in in_browser] == [*kinds]
    for name in ("felt", "back"):
        assert tuple(re.findall(rf'name="{name}" value="(\w+)"', page)) == get_args(kinds[name])
