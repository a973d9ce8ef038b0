"""Encrypts a secret that must be stored, and cannot be stored as a hash."""

from base64 import b64decode, b64encode

from django.utils.crypto import salted_hmac
from nacl.exceptions import CryptoError
from nacl.secret import SecretBox

# What is already stored was encrypted with this.
_SALT = "accounts.sealing"


def encrypt(text: str, key: str) -> str:
    return b64encode(_box(key).encrypt(text.encode())).decode()


def decrypt(encrypted: str, key: str, secret_key: str | None = None) -> str | None:
    """Needs the same key, and the secret key that the site had then: by default, today's."""
    try:
        return _box(key, secret_key).decrypt(b64decode(encrypted)).decode()
    except CryptoError:
        return None


def _box(key: str, secret_key: str | None = None) -> SecretBox:
    return SecretBox(salted_hmac(_SALT, key, secret_key, algorithm="sha256").digest())
