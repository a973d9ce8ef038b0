"""Encrypts a secret that must be stored for a while, and cannot be stored as a hash."""

from base64 import b64decode, b64encode

from django.utils.crypto import salted_hmac
from nacl.exceptions import CryptoError
from nacl.secret import SecretBox

# What is already stored was encrypted with this.
_SALT = "accounts.sealing"


def encrypt(text: str, key: str) -> str:
    return b64encode(_box(key).encrypt(text.encode())).decode()


def decrypt(encrypted: str, key: str) -> str | None:
    """Needs the same key, and the same site's secret key."""
    try:
        return _box(key).decrypt(b64decode(encrypted)).decode()
    except CryptoError:
        return None


def _box(key: str) -> SecretBox:
    return SecretBox(salted_hmac(_SALT, key, algorithm="sha256").digest())
