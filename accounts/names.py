"""What a name may be made of, when two names are the same, and friendly ones for guests."""

import secrets
import unicodedata

from accounts.text import REGIONAL_FLAG, as_it_looks, isolated
from common.errors import Refusal, invalid

MAX_NAME_LENGTH = 32
HOUSE_PREFIX = "House bot"
HIDDEN_NAME = "A hidden player"
DEPARTED_NAME = "A departed player"
# Normalising a run of accents takes quadratic time: over a second for one full body.
_MAX_INPUT_LENGTH = 1_000

# Persian, Indic scripts and emoji need the two joiners; no other invisible character is let in,
# but for those inside a flag.
_JOINERS = "\u200c\u200d"
_FORBIDDEN_CATEGORIES = {"Cc", "Cf", "Co", "Cs", "Zl", "Zp"}
_BLANK_LETTERS = "\u115f\u1160\u2800\u3164\uffa0"
# Keyboards offer emoji that are newer than Python's tables.
_EMOJI_BLOCKS = range(0x1F000, 0x1FB00)

_ADJECTIVES = (
    "Amber Bold Brave Breezy Bright Calm Cheery Clever Cosy Dapper Deft Eager Fair Gentle Golden "
    "Jolly Keen Kind Lively Lucky Mellow Merry Nimble Noble Patient Plucky Quick Quiet Snug Steady "
    "Sunny Swift Tidy Witty"
)
_ANIMALS = (
    "Badger Beaver Crane Dolphin Falcon Finch Fox Gecko Hare Hedgehog Heron Ibis Koala Lark Lemur "
    "Lynx Marten Moose Newt Orca Otter Owl Panda Penguin Plover Puffin Quokka Raven Robin Seal "
    "Tapir Walrus Wombat Wren"
)


def clean_label(raw: str) -> str:
    """Text that is safe to show anywhere. It may be empty."""
    for character in REGIONAL_FLAG.sub("", raw):
        is_forbidden = unicodedata.category(character) in _FORBIDDEN_CATEGORIES
        if (is_forbidden and character not in _JOINERS) or character in _BLANK_LETTERS:
            raise invalid(
                "name",
                "A name cannot hold control, direction or invisible characters, "
                f"and this one has U+{ord(character):04X}.",
            )
    is_vast = len(raw) > _MAX_INPUT_LENGTH
    name = raw if is_vast else " ".join(unicodedata.normalize("NFC", raw).split())
    if len(name) > MAX_NAME_LENGTH:
        raise invalid(
            "name", f"A name has at most {MAX_NAME_LENGTH} characters, and this has {len(name)}."
        )
    return name


def clean_title(raw: str) -> str:
    """As a label, with something to see."""
    name = clean_label(raw)
    if not any(map(_is_visible, name)):
        raise invalid("name", "A name needs at least one visible character.")
    return name


def _is_visible(character: str) -> bool:
    return unicodedata.category(character)[0] in "LNPS" or ord(character) in _EMOJI_BLOCKS


def name_key(name: str) -> str:
    """The same for names that look alike, whatever their case and spacing."""
    plain = as_it_looks(name[:_MAX_INPUT_LENGTH])
    # Going through upper case, and dropping the dot, makes one letter of Turkish's four i's.
    folded = plain.upper().casefold().replace("i\u0307", "i")
    return " ".join(unicodedata.normalize("NFKC", folded).split())


def name_taken(name: str) -> Refusal:
    return invalid("name", f"The name “{isolated(name)}” is taken. Try another.")


def friendly_name(digits: int) -> str:
    words = [secrets.choice(_ADJECTIVES.split()), secrets.choice(_ANIMALS.split())]
    if digits:
        words.append(str(secrets.randbelow(10**digits)))
    return " ".join(words)


def is_made_up(name: str) -> bool:
    """Whether `friendly_name` could have given it."""
    adjective, animal, number = [*name.split(" ", 2), "", ""][:3]
    is_friendly = adjective in _ADJECTIVES.split() and animal in _ANIMALS.split()
    return is_friendly and (not number or number.isdecimal())
