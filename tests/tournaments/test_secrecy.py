"""A tournament's deals are secret until its end, whichever route is asked."""

import json

import pytest

from faceup_engine.layout_forms import to_solvitaire_json
from games.models import Attempt, Deal
from tests.api.routes import PREFIX, ROUTES
from tests.support.people import Person
from tests.support.scenes import winning_line_of
from tests.tournaments.helpers import entered
from tournaments.services import results

PAGES = [
    *("/", "/profile", "/tournaments", "/attempts/{id}", "/replay/{id}"),
    *(f"/tournaments/{{id}}{page}" for page in ("", "/edit", "/play", "/standings", "/screen")),
]


def all_that_is_said_to(person, ids):
    """Every page and reading route that takes no id, or one of these."""
    paths = [PREFIX + route.path for route in ROUTES if route.method == "GET"] + PAGES
    paths = [path for path in paths if "{" not in path.replace("{id}", "")]
    said = []
    for path in sorted({path.format(id=each) for path in paths for each in ids}):
        reply = person.page(path)
        is_download = reply.streaming and reply.status_code == 200
        said.append(person.download(path.removeprefix(PREFIX)) if is_download else reply.text)
    return "".join("".join(said).split())


def cards_of(deal):
    return json.dumps(deal.board["tableau"], separators=(",", ":"))


@pytest.mark.usefixtures("db")
def test_nothing_tells_of_a_deal_before_its_turn_or_of_its_solution_before_the_end(
    clock, monkeypatch
):
    monkeypatch.setattr("analysis.services.questions.PATIENCE_S", 0)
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
