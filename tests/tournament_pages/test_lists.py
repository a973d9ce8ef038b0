from accounts.models import Player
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
