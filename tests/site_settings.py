"""For the site that most tests share, which need not survive a power cut or a stolen disk."""

from config.settings import *  # noqa: F403
from config.settings import ALLOWED_HOSTS, CELERY_BROKER_TRANSPORT_OPTIONS, DATABASES, REDIS_URL

ALLOWED_HOSTS.append("cards.test")  # see tests.browser.driver.NETWORK_NAME
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
if "init_command" in (_options := DATABASES["default"]["OPTIONS"]):
    _options["init_command"] += "; PRAGMA synchronous=OFF"
if not REDIS_URL:
    # It is idle for most of a run, and its three workers look for tasks all the while.
    CELERY_BROKER_TRANSPORT_OPTIONS["polling_interval"] = 0.2
