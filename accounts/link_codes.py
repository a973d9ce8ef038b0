"""The short code that one device shows, and another types or scans."""

import secrets

from accounts.look_alikes import in_latin

CODE_LENGTH = 8
# Of characters that can be mistaken for each other, a code holds one, and the rest stand for it.
_ALPHABET = "0123456789ACEFHJKMNPRTVWXY"
_MISREAD = str.maketrans("OQDILZSGBU", "000112568V")


def new_code() -> str:
    return "".join(secrets.choice(_ALPHABET) for _ in range(CODE_LENGTH))


def as_shown(code: str) -> str:
    return f"{code[:4]}-{code[4:]}"


def as_meant(typed: str) -> str:
    """Also from the whole link that the QR code holds."""
    letters = in_latin(typed.rpartition("#")[2].upper()).upper()
    return "".join(filter(str.isalnum, letters)).translate(_MISREAD)
