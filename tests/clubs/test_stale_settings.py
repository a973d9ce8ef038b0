"""A Settings page that was left open does only what it said, or refuses."""

import re

import pytest

from tests.clubs.conftest import Club
from tests.pages.reading import text_of
from tests.support.people import Person


class OpenSettings:
    def __init__(self, person, club):
        self.person, self.club = person, club
        self.html = person.page(f"{club.path}/settings").text

    def press(self, label):
        action = re.search(rf'name="do" value="([^"]*)">{label}<', self.html)[1]
        return self._post("change", do=action)

    def save(self, **edits):
        fields = dict(re.findall(r'name="(name|initial-\w+)" value="([^"]*)"', self.html))
        if re.search(r'name="approval"[^>]* checked', self.html):
            fields["approval"] = "on"
        return self._post("settings", **(fields | edits))

    def _post(self, page, **fields):
        reply = self.person.post(f"{self.club.path}/{page}", **fields)
        return text_of(self.person.shown_after(reply))


@pytest.fixture
def club(db):
    return Club(Person())


def hand_over(club, heir):
    club.owner.ok("PUT", club.member(heir), {"role": "owner"})


def test_a_former_owner_cannot_delete_the_club_or_save_once_demoted(club):
    heir, page = club.add(), OpenSettings(club.owner, club)
    hand_over(club, heir)
    assert "Only the club's owner can delete it." in page.press("Yes, delete it")
    assert "You have not left" in page.press("Yes, leave")
    assert club.roles(club.owner, heir) == ["admin", "owner"]
    heir.ok("PUT", club.member(club.owner), {"role": "member"})
    assert "Only the club's owner and admins" in page.save(name="Mine")
    assert heir.get(club.path)["name"] == "The Aces"


def test_saving_keeps_what_the_new_owner_has_changed(club):
    heir, page = club.add(), OpenSettings(club.owner, club)
    hand_over(club, heir)
    heir.ok("PATCH", club.path, {"name": "The Kings"})
    assert "settings are saved" in page.save(approval="")
    assert [heir.get(club.path)[key] for key in ("name", "approval")] == ["The Kings", False]
    page.save(name="The Queens")
    assert [heir.get(club.path)[key] for key in ("name", "approval")] == ["The Queens", False]


def test_an_admin_who_has_become_the_only_member_does_not_delete_the_club_unwarned(club):
    heir = club.add("admin", caller=Person())
    page = OpenSettings(heir, club)
    club.owner.send("DELETE", club.member(club.owner))
    assert "A club always has an owner" in page.press("Yes, step down")
    assert "You have not left" in page.press("Yes, leave")
    assert club.roles(heir) == ["owner"]
    assert "You have left" in OpenSettings(heir, club).press("Yes, leave")


def test_an_owner_leaves_the_club_only_to_the_member_whom_the_page_named(club):
    named, other = club.add(), club.add()
    page = OpenSettings(club.owner, club)
    named.send("DELETE", club.member(named))
    assert "You have not left" in page.press("Yes, leave")
    assert "You have left" in OpenSettings(club.owner, club).press("Yes, leave")
    assert club.roles(club.owner, other) == [None, "owner"]


def test_a_member_whose_role_is_unchanged_leaves(club):
    member = club.add(caller=Person())
    page = OpenSettings(member, club)
    hand_over(club, club.add())
    assert "You have left" in page.press("Yes, leave")
    assert club.roles(member) == [None]
