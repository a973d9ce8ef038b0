"""A plain name for a browser. It is made only of the words here, so a caller cannot choose it."""

from collections.abc import Mapping

# The first match counts, since most browsers also claim to be those further down.
_BROWSERS = {
    "Edge": ("Edg/", "EdgA/", "EdgiOS/"),
    "Opera": ("OPR/", "OPT/"),
    "Samsung Internet": ("SamsungBrowser/",),
    "Firefox": ("Firefox/", "FxiOS/"),
    "An app": ("; wv)", "FBAN/", "Instagram", "GSA/"),
    "Chrome": ("Chrome/", "CriOS/"),
    "Safari": ("Safari/",),
}
_SYSTEMS = {
    "iPhone": ("iPhone",),
    "iPad": ("iPad",),
    "Android": ("Android",),
    "Chromebook": ("CrOS",),
    "Windows": ("Windows",),
    "Mac or iPad": ("Macintosh",),  # an iPad says that it is a Mac
    "Linux": ("Linux",),
}


def device_name(user_agent: str) -> str:
    browser, system = _first_in(user_agent, _BROWSERS), _first_in(user_agent, _SYSTEMS)
    if browser and system:
        return f"{browser} on {system}"
    return browser or system or "An unknown browser"


def _first_in(user_agent: str, known: Mapping[str, tuple[str, ...]]) -> str | None:
    found = (name for name, marks in known.items() if any(mark in user_agent for mark in marks))
    return next(found, None)
