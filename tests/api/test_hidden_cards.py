"""No reply, page or export names a card that is out of sight."""

import json

import pytest

from faceup_engine import GAMES, Board, deal, play_line, view
from faceup_engine.views import face_down_cards
from games import calendar
from games.models import Attempt
from tests.conftest import NOON
from tests.support.callers import ready_race
from tests.support.deals import best_line, seeds_with_lines
from tests.support.hidden import all_that_is_said_to, cards_named_in
from tests.support.people import Person
from tests.support.relatives import HIDDEN
from tests.support.scenes import deal_known, known_daily, reserve_known, winning_line_of

KLONDIKE = GAMES["klondike"]
START = deal(KLONDIKE, "1")


def test_practice_is_a_view_until_it_is_over(bot):
    attempt = bot.start("klondike", seed=1)
    assert attempt["board"] == attempt["deal"] == view(KLONDIKE, START).to_json()
    resigned = bot.resign(bot.move(attempt, "draw"))
    assert resigned["board"] == play_line(KLONDIKE, START, "draw").to_json()
    assert bot.get(f"/replays/{resigned['replay']}")["deal"] == START.to_json()
    assert "revealed" not in bot.get(f"/attempts/{attempt['id']}")


def test_a_snapshot_says_where_the_cards_in_sight_were_dealt(bot):
    attempt = bot.move(bot.start("klondike", seed=1), "AC-F", "draw", "draw", "undo")
    revealed = bot.get(f"/attempts/{attempt['id']}")["revealed"]
    assert len(revealed) == 45
    named = {index: card for index, card in enumerate(revealed) if card}
    assert named == {2: START.tableau[2][1], **dict(enumerate(START.stock[:3], 21))}


def daily(player, game, clock):
    known_daily(game, NOON.date())
    return player.start(game, daily="today"), []


def race(player, game, clock):
    reserve_known(game, *seeds_with_lines(game)[:3])
    begun = ready_race(player, Person(), game=game)
    clock.shift(4)
    return player.race_attempt(begun), [begun["id"]]


def tournament(player, game, clock):
    cup = player.new_tournament(game=game, deals=1)
    deal_known(cup["id"])
    player.tournament(cup, "join")
    return player.tournament(cup, "next"), [cup["id"]]


@pytest.mark.usefixtures("bot")
@pytest.mark.parametrize(
    ("game", "begin"),
    [*((game, daily) for game in HIDDEN), ("klondike", race), ("canfield", tournament)],
)
@pytest.mark.slow
def test_nothing_names_a_hidden_card_of_a_live_deal(clock, settings, game, begin):
    settings.RATE_LIMITS = False
    player = Person()
    attempt, ids = begin(player, game, clock)
    stored = Attempt.objects.get(pk=attempt["id"])
    hidden, path = set(face_down_cards(stored.deal.start)), f"/attempts/{attempt['id']}"
    assert not cards_named_in(json.dumps(attempt)) & hidden
    for move in winning_line_of(attempt["id"])[:12]:
        attempt = player.move(attempt, move)
        stored.refresh_from_db()
        hidden_now = set(face_down_cards(Board.from_json(stored.board)))
        conflict = player.refused("POST", f"{path}/moves", {"version": 99, "moves": ["draw"]})
        said = [
            attempt,
            player.get(path),
            conflict,
            player.bad_move(attempt, "draw", "restart", "undo"),
        ]
        assert not cards_named_in(json.dumps(said)) & hidden_now
    ids += [attempt["id"], stored.replay_id]
    said = all_that_is_said_to(player, ids, game)
    assert set(attempt["board"]["waste"]) <= cards_named_in(said)
    assert not cards_named_in(said) & hidden_now

    said = json.dumps(player.resign(attempt))
    assert not cards_named_in(said) & hidden_now
    if stored.deal.is_live(NOON) and begin is daily:
        assert not cards_named_in(all_that_is_said_to(player, ids, game)) & hidden_now
        clock.move_to(calendar.final_at(NOON.date()))
        assert cards_named_in(all_that_is_said_to(player, ids, game)) >= hidden_now


@pytest.mark.usefixtures("bot")
@pytest.mark.parametrize(
    ("live", "pasted_as"),
    [("klondike", "klondike"), ("klondike", "klondike-draw-1"), ("saratoga", "klondike")],
)
def test_a_pasted_copy_of_a_live_deal_stays_closed_in_any_like_game(clock, live, pasted_as):
    known_daily(live, NOON.date())
    player, board = Person(), deal(GAMES[live], "1")
    attempt = player.resign(player.start(pasted_as, layout=board.to_text()))
    for route in ("review", "layout"):
        assert player.refused("GET", f"/attempts/{attempt['id']}/{route}")["code"] == "deal_is_live"
    said = all_that_is_said_to(player, [attempt["id"]], pasted_as)
    assert cards_named_in(said) == {column[-1] for column in board.tableau}
    assert 'id="deal-name">Your own deal<' in player.page(f"/attempts/{attempt['id']}").text


def test_a_batch_may_name_a_card_that_it_turns_up_and_a_wrong_guess_changes_nothing(bot):
    attempt, beneath = bot.start("klondike", seed=1), START.tableau[2][1]
    wrong = bot.bad_move(attempt, "AC-F", f"{START.stock[0]}-F")
    assert (wrong["index"], wrong["reason"]) == (1, "not_in_sight")
    assert bot.bad_move(attempt, f"{beneath}-F")["reason"] == "not_in_sight"
    assert bot.get(f"/attempts/{attempt['id']}")["version"] == 0
    assert bot.move(attempt, *best_line("klondike"))["status"] == "won"
