"""Encrypts a secret that must be stored for a while, and cannot be stored as a hash."""

from base64 import b64decode, b64encode

from django.utils.crypto import salted_hmac
from nacl.exceptions import CryptoError
from nacl.secret import SecretBox


def seal(text: str, key: str) -> str:
    return b64encode(_box(key).encrypt(text.encode())).decode()


def unseal(sealed: str, key: str) -> str | None:
    """Needs the same key, and the same site's secret key."""
    try:
        return _box(key).decrypt(b64decode(sealed)).decode()
    except CryptoError:
        return None


def _box(key: str) -> SecretBox:
    return SecretBox(salted_hmac(__name__, key, algorithm="sha256").digest())
