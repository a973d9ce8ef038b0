"""Which names may be newly taken. A name that is already held is never asked again."""

from collections.abc import Iterable
from typing import Protocol

from accounts.look_alikes import are_twins, looks_of
from accounts.names import HIDDEN_NAME, HOUSE_PREFIX, clean_title, name_key
from accounts.refused_words import has_refused_word, words_in
from common.errors import Code, Refusal, invalid

_STAND_IN_NAMES = (HIDDEN_NAME, "A departed player", "A ghost", "The solver")
_OFFICES = "admin admins administrator administrators moderator moderators sysadmin sysop webmaster"
# These claim nothing among other words, as in Staff Room.
_ROLES = f"{_OFFICES} mod mods staff support official system helpdesk"
_FILLERS = "a an the of real site team head chief account"
_SITE = "faceup"


class Named(Protocol):
    name: str
    name_locked: bool


def new_player_name(raw: str, *, is_staff: bool = False) -> str:
    name = _decent(clean_title(raw))
    if looks_of(name).letters.startswith(looks_of(HOUSE_PREFIX).letters):
        raise invalid(
            "name", f"Names that begin “{HOUSE_PREFIX}” are kept for the site's own bots."
        )
    if any(are_twins(name, each) for each in _STAND_IN_NAMES):
        raise invalid("name", f"The site itself uses the name “{name}”. Try another.")
    if not is_staff and (_speaks_for_the_site(name) or _any_among(_readings(name), _OFFICES)):
        raise _like_staff()
    return name


def new_title(raw: str, beside: Iterable[str] = ()) -> str:
    """For a club or a tournament, which may repeat one of the names beside it but not mimic it."""
    name = _decent(clean_title(raw))
    if _speaks_for_the_site(name):
        raise _like_staff()
    for other in beside:
        if name_key(name) != name_key(other) and are_twins(name, other):
            raise mistakable(name, other)
    return name


def is_change(named: Named, raw: str) -> bool:
    """Refuses one that the host has forbidden."""
    if clean_title(raw) == named.name:
        return False
    if named.name_locked:
        raise Refusal(Code.FORBIDDEN, "The site's host has locked this name.", field="name")
    return True


def mistakable(name: str, other: str) -> Refusal:
    return invalid("name", f"The name “{name}” looks too much like “{other}”. Try another.")


def _decent(name: str) -> str:
    if has_refused_word(name):
        raise invalid("name", "This name holds a word that the site does not allow. Try another.")
    return name


def _like_staff() -> Refusal:
    return invalid("name", "This name could be taken for the site's staff. Try another.")


def _speaks_for_the_site(name: str) -> bool:
    for words in _readings(name):
        plain = " ".join(words).replace("face up", _SITE).split()
        telling = [word for word in plain if word not in _FILLERS.split()]
        claims = [word for word in telling if _any_among([[word.replace(_SITE, "")]], _ROLES)]
        names_site = [word for word in telling if _SITE in word]
        is_all_claim = telling and all(word in (*claims, _SITE) for word in telling)
        if is_all_claim or (claims and names_site):
            return True
    return False


def _readings(name: str) -> list[list[str]]:
    """Its words, also with digits inside them read as letters, and with its gaps closed."""
    respelt = name.translate(str.maketrans("01345@$", "oieasas"))
    return [words_in(name), words_in(respelt), ["".join(words_in(name))]]


def _any_among(readings: list[list[str]], listed: str) -> bool:
    wanted = {_blurred(word) for word in listed.split()}
    return any(_blurred(word) in wanted for words in readings for word in words)


def _blurred(word: str) -> str:
    return word.replace("l", "i").replace("rn", "m")
