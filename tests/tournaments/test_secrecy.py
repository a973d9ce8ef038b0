"""A tournament's deals are secret until its end, whichever route is asked."""

import json

import pytest

from faceup_engine.layout_forms import to_solvitaire_json
from games.models import Attempt, Deal
from tests.support import hidden
from tests.support.people import Person
from tests.support.scenes import winning_line_of
from tests.tournaments.helpers import entered
from tournaments.services import results


def all_that_is_said_to(person, ids):
    return "".join(hidden.all_that_is_said_to(person, ids).split())


def cards_of(deal):
    return json.dumps(deal.board["tableau"], separators=(",", ":"))


@pytest.mark.usefixtures("db")
def test_nothing_tells_of_a_deal_before_its_turn_or_of_its_solution_before_the_end(
    clock, monkeypatch
):
    monkeypatch.setattr("analysis.services.questions.MAX_WAIT_S", 0)
    creator, rival = Person(), Person()
    cup = entered(creator, rival, starts_at="2030-03-13T12:01:00Z")
    first, second = Deal.objects.order_by("in_tournament__number")
    Deal.objects.filter(pk=first.pk).update(seed="firstsecretseed", par=90)
    Deal.objects.filter(pk=second.pk).update(seed="secondsecretseed", par=90)
    said = all_that_is_said_to(creator, [cup["id"]])
    assert [
        text for text in (cards_of(first), cards_of(second), "secretseed") if text in said
    ] == []

    clock.shift(60)
    won = rival.tournament(cup, "next")
    clock.shift(30)
    line = winning_line_of(won["id"])
    rival.move(won, *line)
    results.sweep()
    replay = Attempt.objects.get(pk=won["id"]).replay_id
    ids, moves = [cup["id"], won["id"], replay], json.dumps(line[:9], separators=(",", ":"))[1:-1]
    secrets = [cards_of(first), cards_of(second), "secretseed", moves]
    said = all_that_is_said_to(creator, ids)
    assert [text for text in secrets if text in said] == []
    assert replay not in all_that_is_said_to(rival, ids[:2])

    own = creator.tournament(cup, "next")
    said = all_that_is_said_to(creator, [own["id"]])
    assert [text for text in secrets if text in said] == [cards_of(first)]
    pasted = creator.start(layout=to_solvitaire_json(first.start))
    for path in (f"/attempts/{own['id']}/hint", f"/attempts/{pasted['id']}/hint"):
        assert creator.refused("POST", path)["code"] == "deal_is_live"
    assert creator.refused("POST", f"/replays/{replay}/practice", {})["status"] in (403, 404)

    clock.shift(1200)
    said = all_that_is_said_to(creator, ids)
    assert all(text in said for text in (cards_of(first), "firstsecretseed", moves))
