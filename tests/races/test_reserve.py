"""Rated races find a deal in reserve, whatever other races do."""

import pytest

from faceup_engine.notation import parse_line
from faceup_solver.certify import Certificate
from games.models import Deal, Reserve
from games.services import deals
from races.models import Race
from tests.support.callers import Caller, ready_race
from tests.support.deals import reference

pytestmark = pytest.mark.both_stacks


def reserved():
    return list(Reserve.objects.order_by("pk").values_list("deal__seed", "deal__live_until"))


@pytest.fixture
def searches(monkeypatch):
    """The deals found on the spot, which are reference deals here, to save a second on each."""
    rows, found = reference("saratoga"), []

    def search(game, kind):
        known = Deal.objects.values_list("seed", flat=True)
        found.append(next(seed for seed in rows if rows[seed]["best_line"] and seed not in known))
        return Certificate(found[-1], parse_line(rows[found[-1]]["best_line"]))

    monkeypatch.setattr(deals, "certify_in_child", search)
    return found


def house_race(ann, _):
    return ann.new_race(opponent="house-easy")


def quick_match(ann, ben):
    ben.quick()
    return ann.quick()


@pytest.mark.parametrize("count_down", [house_race, ready_race, quick_match])
def test_a_deal_that_nobody_saw_goes_back(searches, ann, ben, count_down):
    before = reserved()
    for _ in range(len(before) + 1):
        race = count_down(ann, ben)
        assert race["status"] == "countdown"
        ann.race(race, "leave")
        assert (reserved(), searches) == (before, [])
    assert not Race.objects.exclude(deal=None).exists()


def test_unrated_races_leave_the_last_deals_to_rated_ones(clock, searches, ann, ben):
    def play(race):
        assert race["status"] == "countdown"
        clock.shift(603)
        return race

    kept = reserved()[-deals.KEPT_FOR_RATED :]
    while reserved() != kept:
        play(house_race(ann, ben))
    ann.race(play(house_race(ann, ben)), "rematch")
    invited = play(ready_race(ann, ben))
    ann.race(invited, "rematch")
    play(ben.race(invited, "rematch"))
    assert (reserved(), len(searches)) == (kept, 4)
    play(quick_match(Caller(), Caller()))
    assert (reserved(), len(searches)) == (kept[1:], 4)
    assert Race.objects.values("deal").distinct().count() == Race.objects.count()
