"""A host withdraws Saratoga from a site on which it is being played, and then brings it back."""

from datetime import timedelta

import pytest
from django.core.cache import cache

from common import clock as server_clock
from games.models import Attempt, Daily, Deal, Reserve
from games.services import par_searches, preparation, supply
from operations.gauges import ServiceGauges
from operations.services import cleanup, probing
from tests.conftest import NOON
from tests.pages.reading import picker_on, text_of
from tests.support import scenes
from tests.support.callers import Caller, ready_race
from tests.support.people import Person
from tests.support.snapshots import built_once
from tests.tournaments.helpers import club_of, entered
from tournaments.models import Tournament

pytestmark = pytest.mark.both_stacks

WITHDRAWN = "This site does not offer Saratoga at present."
OTHERS = ["bakers-dozen", "freecell"]


@pytest.fixture(autouse=True)
def _stocked(clock, db):
    cache.clear()
    built_once(scenes.stock_up, 1)


def is_refused(caller, path, body=None, method="POST"):
    error = caller.refused(method, path, body)
    return (error["code"], error["message"].startswith(WITHDRAWN)) == ("not_found", True)


def finish(player, attempt):
    return player.move(attempt, *scenes.winning_line_of(attempt["id"]))["status"]


def test_nothing_new_begins_but_what_is_under_way_ends_and_is_kept(clock, settings):
    ann, ben = Person(), Caller(bot=False)
    daily, given_up = ann.start(daily="today"), ann.resign(ann.start(seed=1))
    race, lobby, cup = ready_race(ann, ben), ben.new_race(), entered(ann)
    settings.OFFERED_GAMES = OTHERS[::-1]

    for path in ("/games", "/queues"):
        assert [each.get("id") or each["game"] for each in ann.get(path)["results"]] == OTHERS
    for path, terms in (
        *(("/attempts", terms) for terms in ({}, {"seed": 1}, {"daily": "today"})),
        *(("/races", terms) for terms in ({}, {"opponent": "ghost"}, {"opponent": "house-easy"})),
        ("/races/quick", {}),
        ("/tournaments", {"name": "Friday", "deals": 1, "duration_s": 60}),
    ):
        assert is_refused(ben, path, {"game": "saratoga", **terms}), (path, terms)
    assert is_refused(ann, f"/replays/{given_up['replay']}/practice")
    assert ben.race(lobby)["status"] == "cancelled"
    assert WITHDRAWN in text_of(ann.page("/play/saratoga"))
    assert "Saratoga" not in text_of(Person().page("/"))

    clock.shift(30)
    assert daily["id"] in ann.page("/daily/saratoga").text
    assert ann.start(daily="today")["id"] == daily["id"]
    for attempt in (daily, ann.race_attempt(race), ann.tournament(cup, "next")):
        assert finish(ann, attempt) == "won"
    over = ben.race(race, "leave")
    assert (over["status"], over["can_rematch"]) == ("finished", False)
    assert is_refused(ann, f"/races/{race['id']}/rematch")

    clock.shift(timedelta(days=1))
    scenes.derived_before_and_after_a_rebuild()
    kept = Attempt.objects.count(), Reserve.objects.count()
    cleanup.clean_up(), cleanup.clean_up()
    assert (Attempt.objects.count(), Reserve.objects.count()) == kept
    assert ann.get("/me")["statistics"]["saratoga"]["won"] == 3
    assert ann.get("/leaderboards/saratoga/all")["me"]["rank"] == 1
    assert daily["id"] in ann.download("/me/export")
    assert "?game=saratoga" in ann.page("/profile").text
    assert ann.page(f"/replay/{given_up['replay']}").status_code == 200
    for path in ("/leaderboards/", "/ladder/", "/archive/", "/rules/", "/profile?game="):
        page = ann.page(f"{path}saratoga")
        assert picker_on(page) == (["Baker's Dozen", "FreeCell"], "")
        assert (WITHDRAWN in page.text, "/daily/saratoga" in page.text) == (True, False), path

    settings.OFFERED_GAMES = []
    assert ann.start()["status"] == "playing"
    assert ann.race(race, "rematch")["status"] == "waiting"


def test_the_solver_does_nothing_for_it_and_no_probe_misses_it(bot, settings, monkeypatch):
    Daily.objects.filter(game="saratoga").delete()
    Reserve.objects.filter(deal__game="saratoga").delete()
    Deal.objects.filter(game="saratoga").update(par_due=NOON)
    settings.OFFERED_GAMES, asked = OTHERS, set()
    monkeypatch.setattr(supply, "certify", lambda game, *_: pytest.fail(game.slug))
    monkeypatch.setattr(supply, "publish_ahead", lambda game: asked.add(game.slug) or False)
    monkeypatch.setattr(par_searches, "set_par", lambda deal, _: pytest.fail(deal.game))
    monkeypatch.setattr(preparation, "_spare_time", preparation.SpareTime())
    preparation.work_a_while()
    assert asked == set(OTHERS)
    assert is_refused(bot, "/dailies/saratoga/today", method="GET")
    probing.expect_first_deals()
    assert not probing.awaits_first_deals(NOON)
    assert probing.readiness(NOON)["dailies"]
    samples = [sample for gauge in ServiceGauges().collect() for sample in gauge.samples]
    assert {each.labels["game"] for each in samples if "game" in each.labels} == set(OTHERS)


def test_the_sites_tournaments_pass_it_over_and_a_clubs_series_rests(clock, settings):
    def coming(**which):
        ann.get("/tournaments")
        return Tournament.objects.filter(ends_at__gt=server_clock.now(), **which)

    ann = Caller(bot=False)
    settings.OFFERED_GAMES, settings.DAILY_SPRINT = ["saratoga"], True
    cup = ann.new_tournament(club=club_of(ann), repeat="daily", starts_at="2030-03-13T19:00Z")
    sprint = coming(name="Daily Sprint", league="humans").get()
    ann.tournament({"id": sprint.id}, "join")
    settings.OFFERED_GAMES = OTHERS
    assert [*coming(is_listed=True, game="saratoga")] == [sprint]
    assert is_refused(ann, f"/tournaments/{cup['id']}/join")
    assert is_refused(ann, f"/tournaments/{cup['id']}", {"deals": 9}, "PATCH")
    turns = set()
    for _ in range(2):
        clock.shift(timedelta(days=1))
        turns |= {each.game for each in coming(name="Daily Sprint")}
    assert (turns, coming(is_listed=False).count()) == (set(OTHERS), 0)
    settings.OFFERED_GAMES = []
    assert coming(is_listed=False).get().starts_at == NOON + timedelta(days=2, hours=7)
