from django.core.cache import caches

from common.http.ratelimit import Limit


def test_a_past_windows_counter_is_dropped_and_live_ones_kept(clock, settings):
    settings.RATE_LIMITS = True
    caches["local"].clear()
    short, long = Limit("short", 5, 10), Limit("long", 5, 3600)
    short.spend("ann")
    long.spend("ann")
    clock.shift(10)
    short.spend("ann")
    assert (short.spent("ann"), long.spent("ann")) == (1, 1)
    clock.shift(-10)
    assert short.spent("ann") == 0
