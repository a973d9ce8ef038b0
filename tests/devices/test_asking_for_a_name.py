"""A guest is asked for a name where others will first see it."""

import re

import pytest

from accounts.models import Player
from clubs.models import Club
from tests.pages.reading import text_of
from tests.support.people import Person


def is_asked(page):
    return bool(re.search(r'<label id="naming" *>', page.text))


def test_only_those_with_no_name_of_their_own_are_asked(laptop, phone):
    club, race = laptop.ok("POST", "/clubs", {"name": "Home"}), laptop.new_race()
    unnamed, named, registered, locked = (Person() for _ in range(4))
    named.form("name", name="Ben")
    registered.register("Cat")
    Player.objects.filter(pk=locked.id).update(name_locked=True)
    for path in ("/clubs", f"/join/{club['code']}", "/race", f"/race/{race['id']}"):
        asked = [is_asked(each.page(path)) for each in (phone, unnamed, named, registered, locked)]
        assert asked == [True, True, False, False, False], path


@pytest.mark.parametrize("is_guest", [False, True])
def test_a_club_and_its_owners_name_are_taken_together_or_not_at_all(laptop, is_guest):
    owner = Person(is_guest=is_guest)
    taken = owner.post("/clubs", name="Home", player_name="ann")
    assert "Will “ann 2” do?" in text_of(taken)
    assert re.findall(r'name="(?:player_)?name" value="([^"]*)"', taken.text) == ["Home", "ann 2"]
    assert 'id="id_player_name_error"' in owner.post("/clubs", name="A", player_name="Admin").text
    assert 'id="id_name_error"' in owner.post("/clubs", name="W" * 33, player_name="Ben").text
    assert not Club.objects.exists()
    assert not Player.objects.filter(name="Ben").exists()
    assert owner.post("/clubs", name="Home", player_name="Ben").status_code == 302
    assert (Club.objects.get().name, owner.get("/me")["name"]) == ("Home", "Ben")


def test_a_page_left_open_cannot_change_the_name_that_someone_signs_in_with(laptop):
    laptop.register("Ann")
    assert laptop.post("/clubs", name="Home", player_name="Ben").status_code == 302
    assert laptop.get("/me")["name"] == "Ann"
