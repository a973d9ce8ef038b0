"""Holds the browser's copy of the rules to the engine."""

import json
import random
from dataclasses import replace

from faceup_engine.cards import DECK
from faceup_engine.dealing import deal
from faceup_engine.notation import DRAW
from faceup_engine.refusals import IllegalMove, Reason
from faceup_engine.rules import legal_moves, play, play_line
from faceup_engine.variants import CANFIELD, GAMES
from games.replies import game_json
from pages import assets
from tests.support.deals import SARATOGA, reference
from tests.support.relatives import RELATIVES, part_way

POSITIONS_PER_GAME = 1500
OPEN_RESERVE = replace(CANFIELD, hides_cards=False)
# No table can ask for these, or no game here has the rule.
NOT_PREDICTED = {
    Reason.NO_SUCH_COLUMN,
    Reason.NEEDS_SAME_SUIT,
    Reason.NOTHING_TO_UNDO,
    Reason.AFTER_THE_WIN,
    Reason.HOST_NOT_IN_SIGHT,  # only on a view: test_hidden_cards.py has it
}

COMPARE = """async ([base, game, json]) => {
  const { DECK } = await import(`${base}/js/engine/board.js`);
  const { play, targetsOf, whyIllegal } = await import(`${base}/js/engine/rules.js`);
  const { inWords } = await import(`${base}/js/engine/refusals.js`);
  const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);
  const cases = JSON.parse(json);
  const wrong = cases.filter(({ board, legal, move, after, refused }) => {
    const listed = DECK.flatMap((card) => targetsOf(game, board, card).map((to) => `${card}-${to}`));
    if (!whyIllegal(game, board, "draw")) listed.push("draw");
    return !same(listed.sort(), legal) || !same(play(game, board, move), after)
      || Object.entries(refused).some(([bad, reason]) => inWords(whyIllegal(game, board, bad)) !== reason);
  });
  return [cases.length, wrong.slice(0, 1)];
}"""


COMPLAINTS = """async ([base, games]) => {
  const { whyIllegal } = await import(`${base}/js/engine/rules.js`);
  return games.map((game) => {
    try {
      return whyIllegal(game, { stock: [], waste: [] }, "draw");
    } catch (error) {
      return error.message.replace("The predictor does not understand ", "");
    }
  });
}"""


def start_of(game, dice):
    if game.slug in RELATIVES:
        return part_way(game, dice)
    row = dice.choice([row for row in reference(game.slug).values() if row["best_line"]])
    line = row["best_line"].split()
    return play_line(game, deal(game, row["seed"]), line[: dice.randrange(len(line))])


def cases(game, reasons):
    """Adds those of its refusals to `reasons`."""
    dice = random.Random(game.slug)
    cells = [f"C{number}" for number in range(1, game.cells + 2)]
    targets = ["F", *range(1, len(game.column_sizes) + 1), *cells]
    every_move = [f"{card}-{target}" for card in DECK for target in targets]
    while True:
        board = start_of(game, dice)
        for _ in range(15):
            if not (legal := legal_moves(game, board)):
                break
            move = dice.choice(legal)
            after, _ = play(game, board, move)
            refused = {}
            # Most cards are pinned, and would never show the refusals of a card in hand.
            near_top = dice.choice(
                [card for column in board.tableau for card in column[-4:]] or DECK
            )
            in_hand = [f"{near_top}-{target}" for target in targets]
            for other in [DRAW, *dice.sample(every_move, 8), *in_hand]:
                try:
                    play(game, board, other)
                except IllegalMove as refusal:
                    refused[str(other)] = str(refusal)
                    reasons.add(refusal.reason)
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


def as_sent(game, **changes):
    sent = json.loads(json.dumps(game_json(game)))
    return {**sent, "rules": sent["rules"] | changes}


def test_the_predictor_agrees_with_the_engine_or_refuses_the_game(visit):
    page, base = visit().page, f"/static/{assets.VERSION}"
    page.goto("/daily/saratoga")
    reasons = set()
    for game in [*GAMES.values(), OPEN_RESERVE]:
        distinct = {}
        for board, case in cases(game, reasons):
            distinct[board] = case
            if len(distinct) == POSITIONS_PER_GAME:
                break
        arguments = [base, as_sent(game), json.dumps(list(distinct.values()))]
        assert page.evaluate(COMPARE, arguments) == [POSITIONS_PER_GAME, []], game.name
    assert set(Reason) - reasons <= NOT_PREDICTED

    lacking = as_sent(SARATOGA)
    del lacking["rules"]["foundation_return"]
    strangers = [as_sent(SARATOGA, build="up"), as_sent(SARATOGA, jokers=2), lacking]
    assert page.evaluate(COMPLAINTS, [base, strangers]) == [
        "Saratoga's build: up",
        "Saratoga's jokers: 2",
        "Saratoga's foundation_return: undefined",
    ]
