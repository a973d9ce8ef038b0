import base64
import re
import secrets

ID_LENGTH = 20
ID_PATTERN = "[a-z0-9]{1,64}"


def is_id(text: str) -> bool:
    return bool(re.fullmatch(ID_PATTERN, text))


def new_id() -> str:
    """100 random bits that are safe in a URL, a shell and a file name."""
    return base64.b32encode(secrets.token_bytes(15)).decode().lower()[:ID_LENGTH]
