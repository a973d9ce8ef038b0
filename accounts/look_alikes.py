"""When two names can be mistaken for each other, by Unicode's table of confusables."""

import re
import unicodedata
from typing import NamedTuple

from accounts.confusables import prototype, skeleton
from accounts.names import name_key
from accounts.text import as_it_looks

_ADORNED = re.compile(r"(?:.+ LATIN CAPITAL LETTER|LATIN LETTER SMALL CAPITAL) ([A-Z])")


class Looks(NamedTuple):
    """Two keys. Names look alike if either is equal. A single key would match Ian with Lan."""

    letters: str  # whatever their case and script
    shapes: str  # with their case, in which a capital I is a small L


def looks_of(name: str) -> Looks:
    typed = unicodedata.normalize("NFD", " ".join(as_it_looks(name).split()))
    letters = "".join(map(_letter, typed)).casefold().replace("m", prototype("m"))
    return Looks(unicodedata.normalize("NFD", letters), " ".join(skeleton(name).split()))


def are_twins(one: str, other: str) -> bool:
    return any(a == b for a, b in zip(looks_of(one), looks_of(other), strict=True))


def is_respelling(one: str, other: str) -> bool:
    """Whether only capitals, look-alike letters, spaces or punctuation tell them apart."""
    one, other = (_letters_alone(name) or name for name in (one, other))
    return name_key(one) == name_key(other) or are_twins(one, other)


def _letters_alone(name: str) -> str:
    return "".join(each for each in name if unicodedata.category(each)[0] not in "PZ")


def in_latin(text: str) -> str:
    """With plain letters for those that pass for them, and no accents."""
    typed = unicodedata.normalize("NFD", as_it_looks(text))
    letters = "".join(each if each.isascii() else _unadorned(each) for each in typed)
    return "".join(each for each in letters if not "\u0300" <= each <= "\u036f")


def _unadorned(character: str) -> str:
    """Nobody would mistake a boxed letter or a small capital, but all can read it."""
    named = _ADORNED.fullmatch(unicodedata.name(character, ""))
    return named[1] if named else _letter(character)


def _letter(character: str) -> str:
    shape = prototype(character)
    return "I" if shape == "l" and character.isupper() else shape
