"""Which names may be newly taken. A name that is already held is not checked again."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Protocol

from django.conf import settings

from accounts.look_alikes import are_twins, looks_of
from accounts.names import DEPARTED_NAME, HIDDEN_NAME, HOUSE_PREFIX, clean_title, name_key
from accounts.refused_words import has_refused_word, words_in
from accounts.text import isolated
from common.errors import Code, Refusal, invalid

_STAND_IN_NAMES = (HIDDEN_NAME, DEPARTED_NAME, "A ghost", "The solver")
_OFFICES = """
    admin admins administrator administrators moderator moderators sysadmin sysop webmaster
    administrador administrateur moderador moderateur админ администратор модератор 管理员 管理者
"""
# These claim nothing among other words, as in Staff Room, unless they are in brackets.
_ROLES = "mod mods moderation staff support official system helpdesk"
_ROLES_WITH_A_FILLER = "host security"
_FILLERS = "a an the of real site team head chief account customer tech message notice tournament"
_SITE = "faceup"


class Named(Protocol):
    name: str
    name_locked: bool


def load_tables() -> None:
    """Call at start-up. The first check of a name is slow, and may hold the write lock."""
    new_player_name("Ann")


def new_player_name(raw: str, *, is_trusted: bool = False) -> str:
    """Staff are trusted with any word, so they can give someone a real name that was refused."""
    name = clean_title(raw) if is_trusted else new_title(raw)
    if re.match(rf"{looks_of(HOUSE_PREFIX).letters}s?(?![a-z])", looks_of(name).letters):
        raise invalid(
            "name", f"Names that begin “{HOUSE_PREFIX}” are kept for the site's own bots."
        )
    if any(are_twins(name, each) for each in _STAND_IN_NAMES):
        raise invalid("name", f"The site itself uses the name “{isolated(name)}”. Try another.")
    if not is_trusted and (_claims_a_role(name) or are_twins(name, settings.HOST_NAME)):
        raise _like_staff()
    return name


def new_title(raw: str, beside: Iterable[str] = ()) -> str:
    """For a club or a tournament, which may repeat one of the names beside it but not mimic it.

    It is found only by its link, and may well be an office's own Tech Support or Admin Team.
    """
    name = clean_title(raw)
    if has_refused_word(name):
        raise invalid(
            "name",
            "This name holds a word that the site does not allow. "
            "Try another, or if it is a real name, ask the site's host to set it.",
        )
    if _impersonates_site(name):
        raise _like_staff()
    for other in beside:
        if name_key(name) != name_key(other) and are_twins(name, other):
            raise mistakable(name, other)
    return name


def is_change(named: Named, raw: str, *, by_host: bool = False) -> bool:
    """Whether it differs from the current name. Raises a Refusal if staff have locked that."""
    if clean_title(raw) == named.name:
        return False
    if named.name_locked and not by_host:
        raise Refusal(Code.FORBIDDEN, "The site's host has locked this name.", field="name")
    return True


def mistakable(name: str, other: str) -> Refusal:
    message = f"The name “{isolated(name)}” looks too much like “{isolated(other)}”. Try another."
    return invalid("name", message)


def _like_staff() -> Refusal:
    return invalid("name", "This name could be taken for the site's staff. Try another.")


def _impersonates_site(name: str) -> bool:
    """Whether it names the site, and nothing else or a role too."""
    for words in _readings(name):
        telling = _significant(words)
        has_role = _claims_staff_role(words) or _roles_in(words)
        if _SITE in telling and (has_role or telling == {_SITE}):
            return True
    return False


def _claims_a_role(name: str) -> bool:
    tags = _folded_words(" ".join(re.findall(r"[\[({<](\w+)[\])}>]", name)))
    for words in _readings(name):
        roles = _roles_in(words)
        is_all_claim = roles and roles == _significant(words)
        if _claims_staff_role(words) or is_all_claim or roles.intersection(tags):
            return True
    return False


def _claims_staff_role(words: list[str]) -> bool:
    """Also matches a role whose letters are spaced out, or that is joined to a filler word."""
    office = re.compile(
        f"({'|'.join(_folded_words(_FILLERS))})*({'|'.join(_folded_words(_OFFICES))})"
    )
    return any(map(office.fullmatch, (*words, "".join(words))))


def _roles_in(words: list[str]) -> set[str]:
    roles = _folded_words(_ROLES) + _folded_words(_ROLES_WITH_A_FILLER) * (len(words) > 1)
    return {*words}.intersection(roles)


def _significant(words: list[str]) -> set[str]:
    return {*words} - {*_folded_words(_FILLERS)}


def _readings(name: str) -> list[list[str]]:
    """Its words, and its words if digits stand for letters."""
    respelt = name.translate(str.maketrans("01345@$", "oieasas"))
    spelt = (" ".join(_folded_words(each)) for each in (name, respelt))
    return [re.sub("face ?up", f" {_SITE} ", each).split() for each in spelt]


@lru_cache(maxsize=64)
def _folded_words(text: str) -> tuple[str, ...]:
    """Its words, spelt alike however their case or a look-alike letter would tell them apart."""
    parted = " ".join(words_in(text if text.isascii() else text.casefold()))
    return tuple(parted.replace("l", "i").replace("rn", "m").split())
