from django.conf import settings
from django.core.cache import caches

from common.http.ratelimit import Limit


def test_djangos_own_middleware_is_used_and_no_check_is_silenced():
    stock = {name.rpartition(".")[2] for name in settings.MIDDLEWARE if name.startswith("django.")}
    needed = ("Security", "Session", "CsrfView", "Authentication", "Message", "XFrameOptions")
    assert stock >= {f"{name}Middleware" for name in needed}
    assert settings.SESSION_ENGINE == "django.contrib.sessions.backends.db"
    assert settings.SILENCED_SYSTEM_CHECKS == []


def test_pages_and_the_api_have_the_security_headers(client, db):
    for path in ("/about", "/api/v1/games", "/nowhere"):
        headers = client.get(path).headers
        assert headers["X-Frame-Options"] == "DENY"
        assert headers["X-Content-Type-Options"] == "nosniff"
        assert headers["Referrer-Policy"] == headers["Cross-Origin-Opener-Policy"] == "same-origin"
        assert "default-src 'none'" in headers["Content-Security-Policy"]


def test_template_fragments_are_bounded_and_evict_no_rate_limit_counter(settings):
    settings.RATE_LIMITS = True
    limit, fragments = Limit("tests of eviction", 5, 10**9), caches["template_fragments"]
    limit.spend("ann")
    keys = [f"fragment-{number}" for number in range(1000)]
    fragments.set_many(dict.fromkeys(keys, "<p>"))
    assert 0 < len(fragments.get_many(keys)) <= 300
    fragments.clear()
    assert limit.spent("ann") == 1
