"""A form that does several things does all of them, or none."""

import pytest

from clubs.models import Club
from tournaments.models import Tournament

EVERYTHING = {
    **{"name": "Friday", "game": "saratoga", "deals": 2, "duration_s": 1200, "repeat": "weekly"},
    **{"new_club": "The family", "new_club_approval": False, "player_name": "Mum", "join": True},
}


@pytest.mark.parametrize(
    "slip",
    [
        {"starts_at": "2030-03-01T19:00Z"},
        {"name": " "},
        {"new_club": "x" * 33},
        {"player_name": "Ben"},
    ],
)
def test_a_refused_tournament_founds_no_club_and_changes_no_name(people, slip):
    ann = people[0]
    assert [ann.refused("POST", "/tournaments", EVERYTHING | slip)["field"]] == list(slip)
    assert (Club.objects.count(), Tournament.objects.count()) == (0, 0)
    assert ann.get("/me")["name"] == "Ann"

    made = ann.ok("POST", "/tournaments", EVERYTHING)
    assert (made["creator"]["name"], made["entry"]["status"]) == ("Mum", "entered")
    assert list(Club.objects.values_list("name", "approval")) == [("The family", False)]


def test_entering_under_a_new_name_does_both_or_neither(people):
    ann, ben, *_ = people
    cup = ann.new_tournament()
    join = f"/tournaments/{cup['id']}/join"
    taken = ben.refused("POST", join, {"player_name": "Cat"})
    assert (taken["field"], taken["suggestion"]) == ("player_name", "Cat 2")
    assert ben.tournament(cup)["entry"] is None
    assert ben.ok("POST", join, {"player_name": "Benny"})["entry"]
    ann.tournament(cup, "cancel")
    assert ben.refused("POST", join, {"player_name": "Benjamin"})["code"] == "tournament_over"
    assert ben.get("/me")["name"] == "Benny"
