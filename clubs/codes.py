"""A club's secret code, and the link that holds it."""

from urllib.parse import unquote

from accounts.text import as_it_looks
from common.ids import ID_LENGTH

_PATH = "/join/"
_LONGEST_PASTE = 2_000
# Codes are base 32, which has no 0, 1 or 8: those are misread letters.
_MISREAD = str.maketrans("018", "oib")


def link_to(code: str, site: str) -> str:
    return f"{site}{_PATH}{code}"


def code_in(pasted: str) -> str:
    """From the code in any case and spacing, or from any text that holds its link."""
    text = as_it_looks(unquote(pasted[:_LONGEST_PASTE])).lower()
    _, in_link, rest = text.rpartition(_PATH)
    code = "".join(each for each in rest if each.isascii() and each.isalnum()).translate(_MISREAD)
    return code[:ID_LENGTH] if in_link else code
