"""Holds the browser's copy of the rules to the engine."""

import json
import random

import pytest

from faceup_engine.cards import DECK
from faceup_engine.dealing import deal
from faceup_engine.notation import DRAW, Move, parse_line
from faceup_engine.rules import IllegalMove, legal_moves, play, play_line
from faceup_engine.variants import GAMES
from games.replies import game_json
from pages import assets
from tests.support.deals import reference

POSITIONS_PER_GAME = 6000

COMPARE = """async ([base, game, json]) => {
  const { DECK, play, targetsOf, whyIllegal } = await import(`${base}/js/engine/rules.js`);
  const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);
  const cases = JSON.parse(json);
  const wrong = cases.filter(({ board, legal, move, after, refused }) => {
    const listed = DECK.flatMap((card) => targetsOf(game, board, card).map((to) => `${card}-${to}`));
    if (!whyIllegal(game, board, "draw")) listed.push("draw");
    return !same(listed.sort(), legal) || !same(play(game, board, move), after)
      || Object.entries(refused).some(([bad, reason]) => whyIllegal(game, board, bad) !== reason);
  });
  return [cases.length, wrong.slice(0, 1)];
}"""


def cases(game):
    dice = random.Random(game.slug)
    wins = [
        (seed, row["best_line"]) for seed, row in reference(game.slug).items() if row["best_line"]
    ]
    every_move = [DRAW, *(Move(c, t) for c in DECK for t in range(len(game.column_sizes) + 1))]
    while True:
        seed, text = dice.choice(wins)
        line = parse_line(text)
        board = play_line(game, deal(game, seed), line[: dice.randrange(len(line))])
        for _ in range(15):
            if not (legal := legal_moves(game, board)):
                break
            move = dice.choice(legal)
            after, _ = play(game, board, move)
            refused = {}
            for other in dice.sample(every_move, 8):
                try:
                    play(game, board, other)
                except IllegalMove as reason:
                    refused[str(other)] = str(reason)
            yield (
                board,
                {
                    "board": board.to_json(),
                    "legal": sorted(map(str, legal)),
                    "move": str(move),
                    "after": after.to_json(),
                    "refused": refused,
                },
            )
            board = after


@pytest.mark.parametrize("slug", GAMES)
def test_moves_boards_and_reasons_match_the_engine(visit, slug):
    distinct = {}
    for board, case in cases(GAMES[slug]):
        distinct[board] = case
        if len(distinct) == POSITIONS_PER_GAME:
            break
    page = visit().page
    page.goto("/offline")
    game = json.loads(json.dumps(game_json(GAMES[slug])))
    arguments = [f"/static/{assets.VERSION}", game, json.dumps(list(distinct.values()))]
    assert page.evaluate(COMPARE, arguments) == [POSITIONS_PER_GAME, []]
