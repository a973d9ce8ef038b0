"""What a page tells js/theme.js, so that a new device is painted in its player's look."""

import json
import re

from django.http import HttpRequest

from accounts.authentication import viewer
from accounts.preferences import preferences_json


def for_page(request: HttpRequest, now_ms: int) -> str:
    told: dict[str, object] = {"player": None, "now": now_ms, "settings": {}, "changedAt": None}
    player = viewer(request)
    if player and player.is_registered:
        stored = preferences_json(player)
        settings = {_in_browser(name): value for name, value in stored["settings"].items()}
        told |= {"player": player.id, "settings": settings, "changedAt": stored["changed_at"]}
    return json.dumps(told)


def _in_browser(name: str) -> str:
    return re.sub(r"_(.)", lambda found: found[1].upper(), name)
