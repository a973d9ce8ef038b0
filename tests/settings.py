"""The real settings, on throw-away storage. FACEUP_TEST_STACK=real starts PostgreSQL and Redis."""

import os
from datetime import UTC, datetime

from tests.support import stack
from tests.support.calm_zone import calm_zone

for name in list(os.environ):
    if name in ("DATABASE_URL", "REDIS_URL") or (name.startswith("FACEUP_") and "TEST" not in name):
        del os.environ[name]
os.environ.update(stack.new_storage(), FACEUP_DAY_ZONE=calm_zone(datetime.now(UTC)))

from config.settings import *  # noqa: E402, F403
from config.settings import DATABASES, MIDDLEWARE  # noqa: E402

if not stack.IS_REAL:
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
PAST_WEEK = False
FEATURED_GAMES = ["bakers-dozen"]  # whatever the real date is. Under the `clock` they take turns.
FAIR_PLAY = False  # tests win by machine
ALLOWED_HOSTS = ["testserver"]
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Each test client would list every static file as it starts. Live sites serve them.
MIDDLEWARE.remove("config.middleware.static_files.StaticFilesMiddleware")
