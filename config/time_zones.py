"""Reads a time zone as people type it: Europe/Berlin, "new york" or UTC+2."""

import difflib
import re
import unicodedata
from zoneinfo import ZoneInfo, available_timezones

from config import environment as env

_OFFSET = re.compile(r"(?:utc|gmt)?([+-])0?(\d\d?)(?::?00)?")


def time_zone(name: str) -> ZoneInfo:
    if not (typed := _plain(env.text(name))):
        return ZoneInfo("UTC")
    if offset := _OFFSET.fullmatch(typed):
        # These zones' names have the sign reversed.
        typed = f"etc/gmt{'-' if offset[1] == '+' else '+'}{offset[2]}"
    zones = {_plain(zone): zone for zone in sorted(available_timezones())}
    by_city: dict[str, list[str]] = {}
    for plain, zone in zones.items():
        if not plain.startswith("etc/"):
            by_city.setdefault(plain.rpartition("/")[2], []).append(zone)
    found = [zones[typed]] if typed in zones else by_city.get(typed, [])
    if len(found) == 1:
        return ZoneInfo(found[0])
    alike = difflib.get_close_matches(typed.rpartition("/")[2], by_city, n=1, cutoff=0.8)
    advice = f" Did you mean {' or '.join(by_city[alike[0]])}?" if alike else ""
    raise env.BadSetting(
        f"{name} must name one time zone, such as Europe/Berlin or America/New_York, "
        f"not {env.text(name)!r}.{advice}"
    )


def _plain(text: str) -> str:
    """Without case, accents, quotes, spaces or underscores."""
    letters = unicodedata.normalize("NFKD", text.casefold().replace("\N{MINUS SIGN}", "-"))
    return re.sub(r"[\s_'\"\u0300-\u036f\u2018-\u201d]", "", letters)
