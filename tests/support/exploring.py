"""Stands in for a site, to a bot."""

from types import SimpleNamespace

from faceup_engine import deal, view
from faceup_engine.notation import parse_action
from faceup_engine.replay import replay


def play_from_views(game, seed, bot, log=()):
    """The last position with its line, and every action."""
    actions = [*map(parse_action, log)]
    while not (now := replay(game, deal(game, seed), actions)).board.is_won:
        shown = SimpleNamespace(**view(game, now.board).to_json())
        state = {"version": len(actions), "moves": len(now.line), "board": shown}
        if not (moves := bot(SimpleNamespace(id=seed, game=game.slug, **state))):
            break
        actions += map(parse_action, moves)
        assert len(actions) < 20_000
    return now, actions
