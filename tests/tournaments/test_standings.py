"""Who ranks where, and that it all follows from the log."""

import random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import Player
from accounts.services.players import create_player
from common.errors import Refusal
from games.models import Attempt, LogEntry
from leaderboards.services import moderation
from tests.support.scenes import derived_before_and_after_a_rebuild, winning_line_of
from tests.tournaments.helpers import entered, table
from tournaments.models import Entrant, Result, Tournament
from tournaments.scoring import score_of
from tournaments.selectors import Standings
from tournaments.services import results


@pytest.mark.parametrize(
    ("by", "order"),
    [
        ("time", [(1, "Dev"), (2, "Ben"), (3, "Ann"), (3, "Cat")]),
        ("moves", [(1, "Dev"), (2, "Ann"), (2, "Cat"), (4, "Ben")]),
    ],
)
def test_wins_come_first_and_equal_scores_share_a_rank(people, win, by, order):
    ann, ben, cat, dev = people
    cup = entered(*people, by=by)
    win(ann, cup, 40)
    win(ben, cup, 20, wasted=1)
    win(cat, cup, 40)
    cat.resign(cat.move(cat.tournament(cup, "next"), "draw"))
    for _ in range(2):
        win(dev, cup, 100, wasted=2)
    assert table(ann, cup) == order
    last = cat.standings(cup, "?offset=3&limit=1")
    assert (last["count"], last["next"], last["results"][0]["rank"]) == (4, None, order[3][0])
    assert (last["me"]["rank"], "Cat") in order


def test_any_win_beats_any_number_of_cards_home():
    slowest = 200 * 31 * 24 * 3600 * 1000
    order = [(2, slowest, 104), (1, 0, 52), (1, slowest, 10_000), (0, 0, 10_200), (0, 0, 0)]
    scores = [score_of(*figures) for figures in order]
    assert scores == sorted(set(scores))


def test_every_page_and_own_row_agree_with_a_plain_count(people):
    tournament, pick = Tournament.objects.get(pk=people[0].new_tournament()["id"]), random.Random(1)
    scores = {create_player(bot=False).id: pick.randrange(6) for _ in range(20)}
    for player, score in scores.items():
        tournament.entrants.create(player_id=player, score=score)
    ranks = {who: 1 + sum(s < own for s in scores.values()) for who, own in scores.items()}
    standings = Standings(tournament)
    paged = [row for offset in range(0, 20, 3) for row in standings.page(offset, 3)]
    assert {row.entrant.player_id: row.rank for row in paged} == ranks
    assert {who: row.rank for who, row in standings.of_each(list(scores)).items()} == ranks


def test_a_page_costs_the_same_queries_at_any_size(people, win, django_assert_num_queries):
    for entrants in (people[:1], people):
        cup = entered(*entrants)
        for entrant in entrants:
            win(entrant, cup)
        with django_assert_num_queries(9):
            people[0].standings(cup)


@pytest.mark.both_stacks
def test_a_rebuild_mends_the_totals_and_keeps_what_was_voided(people, win):
    ann, ben, *_ = people
    cup = entered(ann, ben)
    voided = Attempt.objects.get(pk=win(ann, cup, 20)["id"])
    win(ben, cup, 30)
    with pytest.raises(Refusal, match="has ended"):
        results.set_voided(Attempt.objects.get(pk=ben.tournament(cup, "next")["id"]), True)
    results.set_voided(voided, True)
    assert table(ann, cup, "wins", "home") == [(1, "Ben", 1, 52), (2, "Ann", 0, 0)]
    right, rebuilt = derived_before_and_after_a_rebuild()
    assert rebuilt == right

    Entrant.objects.update(wins=9, score=0)
    Result.objects.exclude(status="playing").update(counts=True, moves=1, elapsed_ms=1)
    assert derived_before_and_after_a_rebuild()[1] == right
    results.set_voided(voided, False)
    assert table(ann, cup, "elapsed_ms") == [(1, "Ann", 20_000), (2, "Ben", 30_000)]


def test_a_rebuild_rewrites_no_result_or_total_that_is_right(people, win):
    ann = people[0]
    win(ann, entered(ann))
    with CaptureQueriesContext(connection) as queries:
        assert results.rebuild(Tournament.objects.all()) == 1
    assert [query["sql"] for query in queries if query["sql"].startswith("UPDATE")] == []


@pytest.mark.parametrize("last_action", ["draw", "undo", "nonsense"])
def test_a_win_that_its_log_does_not_bear_out_does_not_count(people, win, last_action):
    ann = people[0]
    cup = entered(ann)
    won = win(ann, cup)
    assert winning_line_of(won["id"])[-1] != last_action
    LogEntry.objects.filter(version=won["version"]).update(action=last_action)
    results.rebuild(Tournament.objects.all())
    assert table(ann, cup, "wins") == [(1, "Ann", 0)]


@pytest.mark.both_stacks
def test_hidden_and_deleted_players_leave_the_standings(people, win):
    ann, ben, cat, _ = people
    moderation.set_hidden(Player.objects.get(pk=cat.id), True)
    cup = entered(ann, ben, cat)
    for seconds, entrant in enumerate((cat, ann, ben), 20):
        win(entrant, cup, seconds)
    moderation.set_hidden(Player.objects.get(pk=ann.id), True)
    assert table(ben, cup) == [(1, "Ben")]
    assert "Ann" not in str(ben.tournament(cup))
    for player in Player.objects.filter(hidden=True):
        moderation.set_hidden(player, False)
    assert table(ben, cup) == [(1, "Cat"), (2, "Ann"), (3, "Ben")]

    assert ann.send("DELETE", "/me").status_code == 204
    assert table(ben, cup) == [(1, "Cat"), (2, "Ben")]
    assert ben.tournament(cup)["creator"] is None
    assert ben.tournament(cup, "next")["status"] == "playing"
