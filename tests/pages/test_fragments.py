"""Parts of pages are rendered once, and are never stale or another's."""

from django import template

from accounts.models import Player
from pages import fragments
from tests.conftest import NOON
from tests.pages.reading import text_of
from tests.support.people import Person
from tests.support.scenes import stock_up, win_daily
from tests.support.snapshots import built_once

OPTIONAL = {"with_cards", "as_field", "label", "is_pinned"}


def test_each_part_is_given_all_that_it_reads(clock, db, monkeypatch):
    missed = set()

    class Watchful(template.Context):
        def __getitem__(self, name):
            missed.update({name} - self.flatten().keys())
            return super().__getitem__(name)

    built_once(stock_up, 1)
    me = Person()
    me.ok("POST", "/clubs", {"name": "The Aces"})
    win_daily(Player.objects.get(pk=me.id), "saratoga", NOON.date(), 60)
    monkeypatch.setattr(fragments, "_shelf", fragments._Shelf())
    monkeypatch.setattr(template, "Context", Watchful)
    clock.shift(86_400)
    for path in ("/", "/leaderboards/saratoga?period=2030-03-13", "/play/saratoga", "/nowhere"):
        me.page(path)
    assert missed == OPTIONAL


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


def test_endless_addresses_cannot_fill_the_memory(db, client, monkeypatch):
    monkeypatch.setattr(fragments, "_MOST_CHARACTERS", 100_000)
    for number in range(30):
        assert (
            f"from={number}x" in client.get(f"/leaderboards/saratoga?from={number}{'x' * 999}").text
        )
    assert sum(map(len, fragments._shelf.values())) < 150_000
