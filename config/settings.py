"""One set of settings for both stacks. docs/hosts/running.md lists the environment variables."""

import math
import os
import zoneinfo
from typing import Any

from redis.backoff import NoBackoff
from redis.retry import Retry

from common.messaging.tasks import HINTS_QUEUE, SOLVER_QUEUE, TALLY_QUEUE
from config import environment as env
from config import logs, openapi
from config.redis_url import redis_address
from config.time_zones import time_zone
from faceup_engine.variants import GAMES
from pages import assets

env.refuse_unknown_names()

DATA_DIR = env.data_dir()
_REDIS = redis_address()
REDIS_URL = _REDIS.url if _REDIS else ""
_GIVEN_KEY = env.secret("FACEUP_SECRET_KEY", shortest=50)
SECRET_KEY_FILE = None if _GIVEN_KEY else DATA_DIR / "secret-key"
SECRET_KEY = env.stored_key(SECRET_KEY_FILE) if SECRET_KEY_FILE else _GIVEN_KEY
DEBUG = env.switch("FACEUP_DEBUG", default=False)
_SITE = env.site_url()
ALLOWED_HOSTS = env.hosts("FACEUP_ALLOWED_HOSTS")
if _SITE:
    ALLOWED_HOSTS.append(env.host_of(_SITE))
ALLOWED_HOSTS = ALLOWED_HOSTS or ["localhost", "127.0.0.1", "[::1]"]
HTTPS = env.switch("FACEUP_HTTPS", default=_SITE is not None and _SITE.scheme == "https")
TRUSTED_PROXIES = env.networks("FACEUP_TRUSTED_PROXIES")
METRICS_TOKEN = env.secret("FACEUP_METRICS_TOKEN", shortest=16)
SITE_URL = _SITE.geturl() if _SITE else ""
CSRF_TRUSTED_ORIGINS = [SITE_URL] if SITE_URL else []
HOST_NAME = env.text("FACEUP_HOST_NAME")
HOST_CONTACT = env.text("FACEUP_HOST_CONTACT")
SOURCE_URL = env.link("FACEUP_SOURCE_URL")
INVITATION_ONLY = env.switch("FACEUP_INVITATION_ONLY", default=False)
REFUSED_WORDS = env.word_patterns("FACEUP_REFUSED_WORDS")
OFFERED_GAMES = env.some_of("FACEUP_GAMES", GAMES)  # read only by games.offer
FEATURED_GAMES = env.some_of("FACEUP_FEATURED_GAMES", OFFERED_GAMES or GAMES)
DAILY_SPRINT = env.switch("FACEUP_DAILY_SPRINT", default=False)
RATE_LIMITS = env.switch("FACEUP_RATE_LIMITS", default=True)
HUMAN_MIN_SECONDS = env.seconds("FACEUP_HUMAN_MIN_SECONDS", default=10)
FAIR_PLAY = env.switch("FACEUP_FAIR_PLAY", default=True)
PAR_SECONDS = env.seconds("FACEUP_PAR_SECONDS", default=5)
SOLVER_IDLE_SECONDS = env.seconds("FACEUP_SOLVER_IDLE_SECONDS", default=300)
PAST_WEEK = env.switch("FACEUP_PAST_WEEK", default=True)
CHAT = env.switch("FACEUP_CHAT", default=True)
CHAT_HOSTS = env.servers("FACEUP_CHAT_HOSTS")

INSTALLED_APPS = [
    "operations.apps.ModerationAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.sitemaps",
    "servestatic",
    "django.contrib.staticfiles",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "config",
    "accounts",
    "games",
    "analysis",
    "puzzles",
    "races",
    "leaderboards",
    "clubs",
    "tournaments",
    "chat",
    "fair_play",
    "reports",
    "pages",
    "operations.apps.OperationsConfig",
]
MIDDLEWARE = [
    # These run on the event loop, and never block.
    "config.middleware.metrics.count_responses",
    "config.middleware.headers.add_defaults",
    "config.middleware.static_files.StaticFilesMiddleware",
    "config.middleware.arrivals.note_arrival",
    "config.middleware.disconnects.finish_posts",
    # These run together on the request's thread. The last is sync-only, so Django runs its own
    # middleware in sync mode too; in async mode each of their hooks would switch threads.
    "config.middleware.addresses.normalize",
    "config.middleware.cors.allow_any_origin",
    "config.middleware.addresses.adjust_https_redirect",
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "config.middleware.addresses.check_host",
    "config.middleware.pasted_links.drop_punctuation",
    "config.middleware.devices.note_use",
    "config.middleware.repeats.answer_repeats",
    "config.middleware.cookies.keep_dead_session_cookie",
    "config.middleware.cookies.adopt_session_cookie",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "config.middleware.gate.members_only",
    "django.contrib.messages.middleware.MessageMiddleware",
    "config.middleware.outages.DatabaseOutageMiddleware",
]
# Monitors call a process by its own address, past the proxy and its TLS.
PROBE_PATHS = ("/healthz", "/readyz", "/metrics")
SECURE_REDIRECT_EXEMPT = [f"^{path.removeprefix('/')}/?$" for path in PROBE_PATHS]
SECURE_SSL_REDIRECT = HTTPS
# Not for subdomains, nor preloaded: the rest of the host's domain may not have HTTPS.
SECURE_HSTS_SECONDS = 365 * 24 * 3600 if HTTPS else 0
ROOT_URLCONF = "config.urls"
ASGI_APPLICATION = "config.asgi.application"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "pages.context.site",
            ],
            "builtins": ["django.templatetags.static", "pages.filters"],
        },
    }
]
TIME_ZONE = "UTC"
# Only the pinned tzdata package: a system's own zone files may be years old.
zoneinfo.reset_tzpath([])
DAY_ZONE = time_zone("FACEUP_DAY_ZONE")  # ask games.calendar, which knows of earlier zones too
USE_I18N = False

DATABASES = {"default": env.database(DATA_DIR)}
DIRECT_DATABASE_URL = env.direct_database_url()
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

STATIC_URL = f"/static/{assets.VERSION}/"
STATIC_ROOT = DATA_DIR / "static" / assets.VERSION
SERVESTATIC_IMMUTABLE_FILE_TEST = None if DEBUG else "."

AUTH_USER_MODEL = "accounts.Player"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{validator}Validator"}
    for validator in ("MinimumLength", "CommonPassword")
]
# A guest has nothing but this cookie, and 400 days is as long as browsers keep one.
SESSION_COOKIE_AGE = 400 * 24 * 3600
_INSTALL = env.install_mark(SECRET_KEY, DATABASES["default"])
SESSION_COOKIE_NAME = f"faceup_session_{_INSTALL}"
MESSAGE_COOKIE_NAME = f"faceup_messages_{_INSTALL}"
MESSAGE_STORAGE = "config.messages.MessageStorage"
CSRF_COOKIE_NAME = "faceup_csrf"
CSRF_FAILURE_VIEW = "pages.views.errors.csrf_failure"
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = HTTPS
LOGIN_REDIRECT_URL = "admin:index"
# The admin's sign-out too, since the site's pages clear what the browser kept of the last player.
LOGOUT_REDIRECT_URL = "home"

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["accounts.authentication.TokenOrCookie"],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_PARSER_CLASSES": ["common.http.drf.JsonObjectParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "common.http.drf.AlwaysJson",
    "DEFAULT_METADATA_CLASS": None,
    "EXCEPTION_HANDLER": "common.http.drf.handle_exception",
    "DEFAULT_SCHEMA_CLASS": "common.http.openapi.operations.OperationSchema",
}
SPECTACULAR_SETTINGS = openapi.SETTINGS

_LOCAL_CACHE = {
    "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
    "OPTIONS": {"MAX_ENTRIES": 30_000},  # about 8 MB, as expired keys stay until it is full
}
CACHES: dict[str, Any] = {
    "default": _LOCAL_CACHE,
    "local": _LOCAL_CACHE,
    # For {% cache %}. Its keys hold all that a fragment shows, so each process can keep its own.
    "template_fragments": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "LOCATION": "template_fragments",  # its own store, so it never evicts a rate-limit counter
        "OPTIONS": {"MAX_ENTRIES": 300},
    },
}
CHANNEL_LAYERS: dict[str, Any] = {
    "default": {
        "BACKEND": "channels.layers.InMemoryChannelLayer",
        # A process subscribes once. Either expiry would drop it from its groups, unannounced.
        "CONFIG": {"capacity": 10_000, "expiry": math.inf, "group_expiry": math.inf},
    }
}
CELERY_BROKER_URL = "memory://localhost/"
CELERY_BROKER_TRANSPORT_OPTIONS: dict[str, Any] = {"polling_interval": 0.05}
if _REDIS:
    _FAIL_FAST = {"socket_connect_timeout": 1, "socket_timeout": 2}
    CACHES["default"] = {
        "BACKEND": "django.core.cache.backends.redis.RedisCache",
        "LOCATION": REDIS_URL,
        "OPTIONS": {**_FAIL_FAST, "retry": Retry(NoBackoff(), 1)},
    }
    # RedisChannelLayer drops idle sockets under redis-py 8, and goes deaf after a restart.
    CHANNEL_LAYERS["default"] = {
        "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
        "CONFIG": {"hosts": [REDIS_URL]},
    }
    CELERY_BROKER_URL = _REDIS.bare_url
    CELERY_BROKER_USE_SSL = _REDIS.tls
    CELERY_BROKER_TRANSPORT_OPTIONS = {**_FAIL_FAST, **_REDIS.tuning, "max_retries": 0}

CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_TASK_IGNORE_RESULT = True
CELERY_RESULT_EXPIRES = None
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_TASK_DEFAULT_QUEUE = TALLY_QUEUE
CELERY_TASK_ROUTES = {
    "games.solver.*": {"queue": SOLVER_QUEUE},
    "tournaments.solver.*": {"queue": SOLVER_QUEUE},
    "puzzles.solver.*": {"queue": SOLVER_QUEUE},
    "fair_play.solver.*": {"queue": SOLVER_QUEUE},
    # Someone is waiting for these, so they never queue behind a par or the clean-up.
    "games.make_deals": {"queue": HINTS_QUEUE},
    "tournaments.make_deals": {"queue": HINTS_QUEUE},
    "analysis.hints.*": {"queue": HINTS_QUEUE},
    "operations.clean_up": {"queue": SOLVER_QUEUE},
}
CELERY_BEAT_SCHEDULER = "celery.beat:Scheduler"
CELERY_BEAT_SCHEDULE = {
    task: {"task": task, "schedule": seconds, "options": {"expires": seconds}}
    for task, seconds in {
        "games.solver.prepare_deals": 10,
        "tournaments.solver.prepare_deals": 10,
        "analysis.hints.warm_up": 60,
        "games.expire_attempts": 60,
        "fair_play.sweep": 5,
        "leaderboards.sweep": 10,
        "races.sweep": 5,
        "tournaments.sweep": 10,
        "chat.sweep": 10,
        "fair_play.solver.survey_deals": 60,
        "fair_play.solver.forget_deals": 60,
        "operations.clean_up": 3600,
    }.items()
}

_LOG_LEVEL = env.choice("FACEUP_LOG_LEVEL", ("info", "warning", "error"), default="warning").upper()
_LOG_FORMAT = env.choice(
    "FACEUP_LOG_FORMAT", ("json", "text"), default="text" if os.isatty(2) else "json"
)
LOGGING = logs.configuration(_LOG_LEVEL, _LOG_FORMAT, secrets=[SECRET_KEY, METRICS_TOKEN])
