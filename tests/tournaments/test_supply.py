"""Which deals the workers make, and when. The search itself is stood in for by reference deals."""

from itertools import islice

import pytest

from faceup_engine.notation import parse_line
from faceup_solver.verdict import Certificate
from games.models import Deal
from games.services import supply as search
from tests.support.backlog import own_backlog
from tests.support.deals import reference
from tournaments.models import Tournament
from tournaments.services import supply


@pytest.fixture(autouse=True)
def certify(monkeypatch):
    rows = reference("saratoga").items()
    known = (
        Certificate(seed, parse_line(row["best_line"])) for seed, row in rows if row["best_line"]
    )
    monkeypatch.setattr(supply, "_BATCH", 4)
    monkeypatch.setattr(search, "certify", lambda game, kind, count: list(islice(known, count)))


def made(*cups):
    return [Tournament.objects.get(pk=cup["id"]).deals.count() for cup in cups]


@pytest.mark.both_stacks
def test_reviews_wait_only_for_deals_that_somebody_is_about_to_need(people, monkeypatch):
    ann, work_off = people[0], own_backlog(monkeypatch)
    later, now, unentered = (
        ann.new_tournament(deals=5, starts_at=start) for start in ("2030-03-14T12:00Z", None, None)
    )
    for cup in (later, now):
        ann.tournament(cup, "join")
    supply.make_urgent()
    assert made(now) == [0], "nothing is searched on the thread that gives hints"
    for _ in range(3):
        supply.make_urgent()
        work_off()
    assert made(later, now, unentered) == [0, 4, 0]
    supply.make_ahead()
    assert made(later, now, unentered) == [5, 5, 0]
    assert not Tournament.objects.filter(awaits_deals=True).exists()


def test_only_deals_of_the_difficulty_are_kept(people, monkeypatch):
    levels = iter([1, 4, 5, 2, 2, 2, 2, 2, 2, 2, 4])
    monkeypatch.setattr(search, "difficulty_in_child", lambda game, board: next(levels))
    people[0].tournament(people[0].new_tournament(difficulty=4), "join")
    supply.make_ahead()
    assert ([deal.difficulty for deal in Deal.objects.all()], list(levels)) == ([4, 4], [])


def test_deals_of_a_game_that_was_changed_during_the_search_are_dropped(people, monkeypatch):
    ann, certify = people[0], search.certify
    cup = ann.new_tournament(starts_at="2030-03-13T12:00:30Z")
    ann.tournament(cup, "join")

    def overtaken(*arguments):
        ann.ok("PATCH", f"/tournaments/{cup['id']}", {"game": "bakers-dozen"})
        return certify(*arguments)

    monkeypatch.setattr(search, "certify", overtaken)
    work_off = own_backlog(monkeypatch)
    supply.make_urgent()
    work_off()
    assert (made(cup), Tournament.objects.get().awaits_deals) == ([0], True)
