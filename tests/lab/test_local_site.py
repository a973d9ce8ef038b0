from dataclasses import replace
from random import Random

import pytest

from faceup_client import Client
from faceup_engine import GAMES, Board, deal, legal_moves
from faceup_engine.views import face_down_cards
from faceup_lab.bots.simple import GreedyBot, random_bot
from faceup_lab.evaluation.conditions import Conditions
from faceup_lab.evaluation.local_site import LocalSite
from tests.support.deals import best_line
from tests.support.relatives import HIDDEN


def play(bot, game="saratoga", seed="1", **terms):
    return LocalSite(Conditions(game=game, **terms), seed).play(bot)


def wanderer(shown):
    dice = Random(1)

    def bot(attempt):
        shown.append(attempt)
        rewind = {5: "undo", 9: "restart"}.get(attempt.version)
        return None if attempt.version == 14 else rewind or dice.choice(attempt.legal_moves)

    return bot


@pytest.mark.parametrize("game", GAMES)
def test_a_bot_is_shown_what_a_site_shows_it(site, game):
    online, offline = [], []
    with Client.sign_up(site.url) as client:
        client.play(client.start_practice(game, seed=2), wanderer(online))
    play(wanderer(offline), game, "2")
    varying = {"id": "", "elapsed_ms": 0, "par": None} | ({"seed": None} if game in HIDDEN else {})
    assert len(online) == 15
    assert [replace(each, **varying) for each in offline] == [
        replace(each, **varying) for each in online
    ]


@pytest.mark.parametrize("game", HIDDEN)
def test_nothing_that_it_is_shown_gives_a_hidden_card_away(game):
    shown = []
    play(shown.append, game, "123456")
    secrets = ["123456", *map(repr, face_down_cards(deal(GAMES[game], "123456")))]
    assert [secret for secret in secrets if secret in repr(shown)] == []


def test_a_batch_is_taken_whole_or_not_at_all():
    batches = iter([["Draw"], ["undo", *best_line("saratoga", "1"), "draw"]])
    result = play(lambda _: next(batches))
    assert (result.ending, result.actions, result.moves) == ("illegal_move", ["draw"], 1)
    assert result.reason.endswith('"draw": Nothing may follow the winning move')


@pytest.mark.parametrize(("spare", "ending"), [(0, "won"), (-1, "action_limit")])
def test_the_last_action_allowed_may_win(spare, ending):
    line = best_line("saratoga", "1")
    result = play(lambda attempt: line[attempt.version :], max_actions=len(line) + spare)
    assert (result.ending, len(result.actions)) == (ending, len(line) + spare)


def test_a_bot_that_never_stops_talking_meets_the_limit():
    assert play(lambda _: iter(lambda: "draw", None)).ending == "action_limit"


def test_a_bot_may_give_one_of_the_engines_moves():
    def bot(attempt):
        board = Board.from_json(vars(attempt.board))
        return None if attempt.moves else legal_moves(GAMES["freecell"], board)[0]

    assert play(bot, "freecell").actions == ["6S-C1"]


@pytest.mark.parametrize("game", GAMES)
def test_the_simple_bots_play_any_game_to_an_end_without_undo(game):
    for bot in (random_bot, GreedyBot()):
        result = play(bot, game, undo=False)
        assert (result.ending in ("won", "resigned"), result.moves > 0) == (True, True)
