"""Text as keyboards really type it. Names, passwords and codes are all compared through this."""

import re
import unicodedata

# England's, Scotland's and Wales's flags are a black flag, followed by invisible letters.
REGIONAL_FLAG = re.compile("\U0001f3f4[\U000e0030-\U000e0039\U000e0061-\U000e007a]{3,7}\U000e007f")

_UNSEEN = [
    *(0x00AD, 0x034F, 0x061C, 0x2060, 0xFEFF),
    *range(0x200B, 0x2010),  # the zero-width space, joiners and direction marks
    *range(0x202A, 0x202F),  # direction controls, which come along with a paste
    *range(0x2066, 0x206A),
    *range(0xFE00, 0xFE10),  # variation selectors, as after a red heart
    *range(0xE0100, 0xE01F0),
]
# What one keyboard types, and what others type for the same key.
_TWINS = {
    "'": "\u2018\u2019\u201a\u201b\u02bb\u02bc\u2032\u00b4`\u05f3",
    '"': "\u201c\u201d\u201e\u201f\u00ab\u00bb\u2033\u05f4",
    "-": "\u2010\u2011\u2012\u2013\u2212",
    "--": "\u2014",
    "~": "\u301c",
    "\u0327": "\u0326",  # Romanian's s and t, with a cedilla or a comma
    "\u064a": "\u06cc",  # Arabic and Persian yeh
    "\u0643": "\u06a9",  # and kaf
}
_PLAIN = dict.fromkeys(_UNSEEN, "") | {
    ord(twin): plain for plain, twins in _TWINS.items() for twin in twins
}
_RIGHT_TO_LEFT = ("R", "AL", "AN")


def isolated(name: str) -> str:
    """For a sentence in plain text, whose other words a right-to-left name would reorder."""
    is_safe = all(unicodedata.bidirectional(each) not in _RIGHT_TO_LEFT for each in name)
    return name if is_safe else f"\u2068{name}\u2069"


def as_it_looks(typed: str) -> str:
    """One spelling for all that look alike. Case and spacing are kept.

    Stored name keys and password hashes depend on this, so a change needs a migration.
    """
    # Before and after taking characters apart: that makes some twins, and destroys others.
    apart = unicodedata.normalize("NFKD", typed.translate(_PLAIN)).translate(_PLAIN)
    return unicodedata.normalize("NFKC", apart)
