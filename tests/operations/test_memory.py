from django.core.cache import caches

from config.server import memory


def test_lapsed_counters_are_dropped_and_live_ones_kept(clock):
    cache = caches["local"]
    cache.clear()
    cache.set("lapses", 1, timeout=10)
    cache.set("lasts", 2, timeout=100)
    cache.set("stays", 3, timeout=None)
    clock.shift(50)
    memory.drop_lapsed_counters()
    assert len(cache._cache) == 2
    assert cache.get_many(["lasts", "stays"]) == {"lasts": 2, "stays": 3}
