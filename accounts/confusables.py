"""Unicode's table of confusables. Stored name keys depend on it: a change needs a migration."""

from functools import cache
from unicodedata import normalize

from confusable_homoglyphs.confusables import confusables_data

from accounts.text import as_it_looks

# The library wraps right-to-left letters in this mark, and its own search then finds none.
_DIRECTION_MARK = "\u200e"


def prototype(character: str) -> str:
    """The text that stands for all the characters that look like this one."""
    return _prototypes().get(ord(character), character)


def skeleton(text: str) -> str:
    """One spelling for all the texts that look alike. Case is kept."""
    # The table pairs characters that normalising would change, bare letters, and accented ones.
    text = normalize("NFC", text)
    for parts, whole in _never_composed().items():
        text = text.replace(parts, whole)
    text = as_it_looks(text.translate(_prototypes()))
    for form in ("NFD", "NFC", "NFD"):
        text = normalize(form, text).translate(_prototypes())
    return normalize("NFD", text)


@cache
def _never_composed() -> dict[str, str]:
    """The table's characters that are always stored in parts, such as Hebrew's pointed letters."""
    apart = {normalize("NFC", chr(code)): chr(code) for code in _prototypes()}
    return {parts: whole for parts, whole in apart.items() if len(parts) > 1}


@cache
def _prototypes() -> dict[int, str]:
    """The library lists each pair both ways, so a prototype is known by having more partners."""
    partners = {
        text.strip(_DIRECTION_MARK): [each["c"].strip(_DIRECTION_MARK) for each in alike]
        for text, alike in confusables_data.items()
    }

    def precedence(text: str) -> tuple[int, int, str]:
        return -len(partners[text]), -len(text), text

    return {
        ord(text): min(text, *alike, key=precedence)
        for text, alike in partners.items()
        if len(text) == 1
    }
