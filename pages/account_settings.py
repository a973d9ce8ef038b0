"""The account's settings, put in each page so that js/theme.js applies them before painting."""

import json
import re

from django.http import HttpRequest

from accounts.authentication import viewer
from accounts.preferences import preferences_json


def for_page(request: HttpRequest, now_ms: int) -> str:
    data: dict[str, object] = {"player": None, "now": now_ms, "settings": {}, "changedAt": None}
    player = viewer(request)
    if player and player.has_stored_settings:
        stored = preferences_json(player)
        settings = {_camel_case(name): value for name, value in stored["settings"].items()}
        data |= {"player": player.id, "settings": settings, "changedAt": stored["changed_at"]}
    return json.dumps(data)


def _camel_case(name: str) -> str:
    return re.sub(r"_(.)", lambda found: found[1].upper(), name)
