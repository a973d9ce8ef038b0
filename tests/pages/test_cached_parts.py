"""Cached parts of pages are never stale, and never another player's."""

from datetime import timedelta

from django.core.cache import caches

from accounts.models import Player
from accounts.services.players import create_player
from leaderboards.services.moderation import set_hidden, set_voided
from tests.conftest import NOON
from tests.pages.reading import text_of
from tests.support.people import Person
from tests.support.scenes import stock_up, win_daily
from tests.support.snapshots import built_once


def test_a_change_shows_at_once_and_a_row_is_marked_for_its_player_alone(clock, db):
    built_once(stock_up, 1)
    ann, ben = Person(), Person()
    win_daily(Player.objects.get(pk=ann.id), "saratoga", NOON.date(), 60)
    for name in ("Ann", "<b>Annie"):
        ann.ok("PATCH", "/me", {"name": name})
        shown = name.replace("<", "&lt;").replace(">", "&gt;")
        for path in ("/", "/leaderboards/saratoga"):
            assert f"<bdi>{shown}</bdi>" in ben.page(path).text
        assert 'class="mine"' in ann.page("/leaderboards/saratoga").text
        assert 'class="mine"' not in ben.page("/leaderboards/saratoga").text
    assert "Won in 1:00" in text_of(ann.page("/"))
    assert "Won in" not in text_of(ben.page("/"))


def test_after_any_change_a_page_is_the_same_as_with_no_cache(clock, db, settings):
    built_once(stock_up, 2)
    ann, ben, stranger = Person(), Person(), Person(is_guest=False)
    player, board = Player.objects.get(pk=ann.id), f"/leaderboards/saratoga?period={NOON.date()}"
    paths = ("/", board, f"{board}&by=moves", "/leaderboards/saratoga?period=all")
    cached = settings.CACHES
    uncached = cached | {
        "template_fragments": {"BACKEND": "django.core.cache.backends.dummy.DummyCache"}
    }

    def pages(with_caches):
        settings.CACHES = with_caches
        return [reader.page(path).text for reader in (ann, ben, stranger) for path in paths]

    club = ann.ok("POST", "/clubs", {"name": "The Aces"})
    changes = [
        lambda: win_daily(player, "saratoga", NOON.date(), 60),
        lambda: ben.start(daily="today"),
        lambda: win_daily(create_player(bot=False), "saratoga", NOON.date(), 50),
        lambda: ann.ok("PATCH", f"/clubs/{club['id']}", {"name": "The Kings"}),
        lambda: set_hidden(player, True),
        lambda: set_hidden(player, False),
        lambda: clock.shift(timedelta(days=1)),
        lambda: set_voided(player.attempts.get(), True),
    ]
    before = pages(cached)
    for change in changes:
        change()
        after = pages(cached)
        assert after != before
        assert after == pages(uncached)
        before = after


def test_endless_addresses_cannot_fill_the_cache(clock, db, client, monkeypatch):
    built_once(stock_up, 1)
    win_daily(create_player(bot=False), "saratoga", NOON.date(), 60)
    stored = set()
    monkeypatch.setattr(caches["template_fragments"], "set", lambda key, *_: stored.add(key))
    caches["template_fragments"].clear()
    for number in range(3):
        assert f"from={number}x" in client.get(f"/leaderboards/saratoga?from={number}x").text
    assert len(stored) == 1
