import re
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import Player
from accounts.profile import export_json
from common.clock import now
from pages.views.tournament_cards import cards
from tests.pages.reading import text_of
from tournaments.selectors import all_tournaments


def test_cards_name_winners_and_places_in_three_queries(people, clock, django_assert_num_queries):
    ann, bo, cy = people
    tied, empty = ann.organise(), ann.organise(name="Empty")
    attempts = [each.begin(tied) for each in people]
    clock.shift(60)
    ann.win(attempts[0])
    bo.win(attempts[1])
    assert "Play on" in cy.page("/tournaments").text
    clock.shift(1200)
    page = cy.page("/tournaments").text
    assert "Won by <b><bdi>Ann &lt;b&gt;</bdi></b> and 1 more" in page
    assert "3rd of 3" in page
    assert "Empty" not in page
    assert "Nobody entered" in ann.page("/tournaments").text

    viewer = Player.objects.get(pk=bo.id)
    with django_assert_num_queries(3):
        shown = cards(
            all_tournaments().filter(pk__in=[tied, empty]).order_by("name"), viewer, now()
        )
    assert [(card.entrants, card.co_winners, card.place) for card in shown] == [
        (0, 0, None),
        (3, 1, 1),
    ]


def test_results_come_before_what_was_cancelled_or_never_entered(people, clock):
    ann = people[0]
    club = ann.ok("POST", "/clubs", {"name": "Aces"})["id"]
    ann.begin(ann.organise(name="Played", club=club))
    clock.shift(1200)
    ann.organise(name="Empty", club=club)
    clock.shift(1200)
    ann.ok("POST", f"/tournaments/{ann.organise(name='Called off', club=club)}/cancel")
    for path in ("/tournaments", f"/clubs/{club}", f"/clubs/{club}/tournaments"):
        page = ann.page(path).text
        assert 0 < page.find(">Played<") < page.find(">Empty<") < page.find("Cancelled"), path


@pytest.mark.both_stacks
def test_a_repeating_tournament_is_listed_once(people, clock):
    ann = people[0]
    club = ann.ok("POST", "/clubs", {"name": "Aces"})["id"]
    rounds = [ann.organise(name="Nightly", club=club, repeat="daily")]

    def listed(path):
        return re.findall(r'href="/tournaments/(\w+)"[^>]*>\s*<bdi>Nightly', ann.page(path).text)

    for _ in range(2):
        ann.begin(rounds[-1])
        clock.shift(timedelta(days=1))
        rounds.append(ann.get(f"/tournaments?club={club}")["results"][0]["id"])
    paths = ("/tournaments", f"/clubs/{club}/tournaments")
    assert [*map(listed, paths)] == [rounds[-1:]] * 2
    assert listed(f"/clubs/{club}") == []
    season = all_tournaments().get(pk=rounds[0]).season_id
    ann.ok("POST", f"/seasons/{season}/cancel")
    assert [*map(listed, paths)] == [rounds[1:2]] * 2


def test_the_sites_own_is_listed_once_and_leads_back_to_its_results(people, clock):
    def weekly_open():
        page = bo.page("/tournaments").text
        (only,) = re.findall(r'href="/tournaments/(\w+)"[^>]*>\s*<bdi>Weekly Open', page)
        return only

    ann, bo, _ = people
    first = weekly_open()
    assert "the one before" not in bo.page(f"/tournaments/{first}").text
    bo.ok("POST", f"/tournaments/{first}/join")
    for _ in range(2):
        clock.shift(timedelta(days=7))
        lobby = ann.page(f"/tournaments/{weekly_open()}").text
        assert f'href="/tournaments/{first}">Results of the one before' in lobby


def test_a_near_tie_is_parted_on_the_podium_in_the_grid_and_when_shared(people, clock):
    cup = people[0].organise(deals=1)
    attempts = [each.begin(cup) for each in people]
    for person, attempt, seconds in zip(people, attempts, (61.25, 0.5, 14), strict=True):
        clock.shift(seconds)
        person.win(attempt)
    clock.shift(1200)
    page = people[2].page(f"/tournaments/{cup}")
    shared = re.search(r'data-text="([^"]*)', page.text)[1]
    for text in (text_of(page), shared):
        assert re.findall(r"1 win in ([:.\d]*\d)", text)[:3] == ["1:01.250", "1:01.750", "1:15"]
    for offset, row in enumerate(("Ann <b> 1 1:01.250 ", "Bo 1 1:01.750 ", "Cy 1 1:15 ")):
        grid = people[2].page(f"/tournaments/{cup}/standings?limit=1&offset={offset}")
        assert row in text_of(grid)


def test_the_list_and_the_export_take_no_more_queries_for_more_tournaments(people):
    ann = people[0]
    club = ann.ok("POST", "/clubs", {"name": "Aces"})["id"]

    def queries_with(*names):
        for name in names:
            ann.ok("POST", f"/tournaments/{ann.organise(name=name, club=club)}/join")
        ann.ok("GET", "/tournaments")
        player = Player.objects.get(pk=ann.id)
        with CaptureQueriesContext(connection) as queries:
            listed = ann.ok("GET", "/tournaments")["results"]
            exported = list(export_json(player, now())["tournament_entries"])
        assert sum(each["entrants"] for each in listed if each["can_manage"]) == len(exported)
        return len(queries)

    assert queries_with("One") == queries_with("Two", "Three", "Four")
