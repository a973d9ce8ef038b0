"""Reads all that a site says to one player, to look for what it must not say."""

import re

from tests.api.routes import PREFIX, ROUTES

PAGES = [
    *("/", "/profile", "/tournaments", "/attempts/{id}", "/replay/{id}", "/race/{id}"),
    *("/attempts/{id}/ending", "/result/{id}"),
    *("/daily/{game}", "/archive/{game}", "/leaderboards/{game}"),
    *(f"/tournaments/{{id}}{page}" for page in ("", "/edit", "/play", "/standings", "/screen")),
]
# Every table has the art of all 52 cards, and rules have pictures of some.
_ART = re.compile(r"<svg.*?</svg>", re.DOTALL)


def all_that_is_said_to(person, ids, game="saratoga"):
    """Every page and reading route that takes no id, or one of these."""
    paths = [PREFIX + route.path for route in ROUTES if route.method == "GET"] + PAGES
    paths = [path.replace("{game}", game).replace("{date}", "today") for path in paths]
    paths = [path for path in paths if "{" not in path.replace("{id}", "")]
    said = []
    for path in sorted({path.format(id=each) for path in paths for each in ids}):
        reply = person.page(path)
        is_download = reply.streaming and reply.status_code == 200
        said.append(person.download(path.removeprefix(PREFIX)) if is_download else reply.text)
    return "".join(said)


def cards_named_in(text):
    return set(re.findall(r"(?:\b|(?<=\\n)|(?<=\\u003C))[A2-9TJQK][CDHS]\b", _ART.sub("", text)))
