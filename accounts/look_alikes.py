"""When two names can be mistaken for each other, by Unicode's table of confusables."""

import re
import string
import unicodedata
from functools import cache, lru_cache
from typing import NamedTuple

from confusable_homoglyphs.confusables import is_confusable

from accounts.names import name_key
from accounts.text import as_it_looks

# The library wraps right-to-left letters in this mark.
_DIRECTION_MARK = "\u200e"
_ADORNED = re.compile(r"(?:.+ LATIN CAPITAL LETTER|LATIN LETTER SMALL CAPITAL) ([A-Z])")


class Looks(NamedTuple):
    """Names that share either are twins. As one key, they would make a twin of Ian and Lan."""

    letters: str  # whatever their case and script
    shapes: str  # with their case, in which a capital I is a small L


def looks_of(name: str) -> Looks:
    typed = unicodedata.normalize("NFD", " ".join(as_it_looks(name).split()))
    letters = "".join(map(_letter, typed)).casefold().replace("m", _shape("m"))
    return Looks(letters, "".join(map(_shape, typed)))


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
    shape = _shape(character)
    return "I" if shape == "l" and character.isupper() else shape


@lru_cache(maxsize=4096)
def _shape(character: str) -> str:
    """The one that stands for all that look like it."""
    if character in _latin_shapes():
        return _latin_shapes()[character]
    alike = _alike(character)
    if len(alike) != 1:
        return character
    is_pair = len(alike[0]) == 1 and _alike(alike[0]) == [character]
    return min(character, alike[0]) if is_pair else alike[0]


@cache
def _latin_shapes() -> dict[str, str]:
    """Asked from this side, since the library finds no right-to-left letter by itself."""
    standing = [letter for letter in string.ascii_letters if len(_alike(letter)) > 1]
    return {twin: letter for letter in standing for twin in _alike(letter)}


def _alike(character: str) -> list[str]:
    found = is_confusable(character, greedy=True)  # type: ignore[no-untyped-call]
    return [each["c"].strip(_DIRECTION_MARK) for each in found[0]["homoglyphs"]] if found else []
