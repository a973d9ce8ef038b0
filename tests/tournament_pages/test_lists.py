from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import Player
from accounts.profile import export_json
from common.clock import now
from pages.views.tournament_cards import cards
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
    ann.organise(name="Weekly", club=club, repeat="weekly", starts_at="2030-03-15T19:00Z")
    for _ in range(3):
        coming = ann.ok("GET", f"/tournaments?club={club}")["results"][0]
        ann.ok("POST", f"/tournaments/{coming['id']}/cancel")
    for path in ("/tournaments", f"/clubs/{club}", f"/clubs/{club}/tournaments"):
        page = ann.page(path).text
        assert 0 < page.find(">Played<") < page.find(">Empty<") < page.find("Cancelled"), path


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
