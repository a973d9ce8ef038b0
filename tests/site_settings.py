"""For the site that most tests share, which need not survive a power cut or a stolen disk."""

from config.settings import *  # noqa: F403
from config.settings import DATABASES

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
if "init_command" in (_options := DATABASES["default"]["OPTIONS"]):
    _options["init_command"] += "; PRAGMA synchronous=OFF"
