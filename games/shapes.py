"""Replies, as the OpenAPI schema describes them."""

from typing import Any

from rest_framework import serializers

from accounts.shapes import Player
from faceup_engine.dealing import deal
from faceup_engine.game import Build, Gap
from faceup_engine.rules import legal_moves
from faceup_engine.variants.saratoga import SARATOGA
from games.models import League, Mode, Status
from protocol.schema import EXAMPLE_ID, Shape, flag, moment, number, one_of, text, texts


class Board(Shape):
    tableau = serializers.ListField(child=texts(), help_text="Columns, each bottom card first.")
    foundations = serializers.DictField(child=number(), help_text="Cards home, by suit.")
    stock = texts("In drawing order.")
    waste = texts("The last card is the one that plays.")


class Rules(Shape):
    column_sizes = serializers.ListField(child=number())
    build = one_of(Build, "Which cards, one rank higher, a card may go on.")
    gap = one_of(Gap, "What may fill an empty column.")
    kings_to_bottom = flag("Whether the deal shifts Kings to the bottom of their column.")
    moves_runs = flag()
    draw_count = number("0 in a game with no stock.")
    foundation_return = flag("Whether a foundation's top card may come back.")


class Game(Shape):
    id = text()
    name = text()
    rules = Rules()


class _OnADeal(Shape):
    game = text()
    seed = text("Null while the deal is live, and for a pasted layout.", allow_null=True)
    par = number("The shortest line found. Null until the search has run.", allow_null=True)


class _OnARatedDeal(_OnADeal):
    par_is_proven = flag("Whether par is the shortest possible.")
    difficulty = number("From 1, the easiest, to 5.", allow_null=True)


class Daily(_OnARatedDeal):
    date = serializers.DateField()
    final_at = moment("When the boards close and the deal stops being live.")
    par_line = texts("Null while the deal is live.", allow_null=True)
    attempt = text("Your latest attempt at it.", allow_null=True)


class _Played(_OnADeal):
    id = text()
    mode = one_of(Mode)
    date = serializers.DateField(allow_null=True, help_text="The daily's, in daily mode.")
    status = one_of(Status)
    moves = number("The length of the line on the table.")
    undos = number()
    elapsed_ms = number("By the server's clock.")
    assisted = flag("Whether it had a hint or a review, or began from a replay.")


class AttemptSummary(_Played, _OnARatedDeal):
    version = number("The actions accepted so far. Send it with the next moves.")
    started_at = moment()
    first = flag("Whether it is the first try at a daily, the one that sets a time.")
    replay = text("Null while the game is in play or the deal is live.", allow_null=True)
    league = one_of(League, "Where it counts, if it is ranked.", allow_null=True)
    notice = text("Why it is not ranked as its player would expect.", allow_null=True)


class Attempt(AttemptSummary):
    stuck = flag("Never true of a position that can be won.")
    legal_moves = texts()
    board = Board()


class AttemptSnapshot(Attempt):
    deal = Board(help_text="The starting board.")
    line = texts("The moves from the deal to the board.")


SolvitaireLayout = type(
    "SolvitaireLayout",
    (serializers.Serializer,),
    {
        "tableau piles": serializers.ListField(child=texts(), help_text="Each bottom card first."),
        "stock": texts("Drawn from its end.", required=False),
    },
)


class TimedAction(Shape):
    action = text()
    ms = number("Since the start.")


class Replay(_Played):
    player = Player()
    deal = Board()
    actions = TimedAction(many=True)


EXAMPLE_DAILY = {
    "game": SARATOGA.slug,
    "date": "2026-12-25",
    "final_at": "2026-12-26T00:30:00.000Z",
    "par": 98,
    "par_is_proven": False,
    "par_line": None,
    "difficulty": 4,
    "seed": None,
    "attempt": None,
}


def example_attempt() -> dict[str, Any]:
    board = deal(SARATOGA, "1")
    return {
        "id": EXAMPLE_ID,
        "game": SARATOGA.slug,
        "mode": "practice",
        "date": None,
        "seed": "1",
        "par": None,
        "par_is_proven": False,
        "difficulty": None,
        "status": "playing",
        "version": 2,
        "moves": 0,
        "undos": 1,
        "started_at": "2026-12-25T09:30:00.000Z",
        "elapsed_ms": 4211,
        "assisted": False,
        "first": False,
        "replay": None,
        "league": None,
        "notice": None,
        "stuck": False,
        "legal_moves": [str(move) for move in legal_moves(SARATOGA, board)],
        "board": board.to_json(),
    }
