"""A line as its player's choices, without whatever costs a copier nothing to change.

A choice names a card and what it went onto, and no column, so it means the same in any order and
on a copy of the deal. Draws, loops, shuffles between equal places, the moves that auto-play makes,
and whatever is played once the game could be finished, are not choices.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import repeat
from math import log2
from zlib import crc32

from faceup_engine.board import Board
from faceup_engine.cards import ACE, SUIT, Card
from faceup_engine.game import Game, cards_that_fit_on, hosts_under
from faceup_engine.notation import CardMove, Move, goes_home
from faceup_engine.places import Area
from faceup_engine.rules import boards_along, legal_moves

# Such as "7H>8S", "KD>gap", "7H>cell" or "7H>home".
Choice = str
Choices = Sequence[Choice]


def choices_of(game: Game, start: Board, line: Sequence[Move]) -> list[Choice]:
    made = (_as_choice(game, *each) for each in _moves_that_matter(game, start, tuple(line)))
    choices = [choice for choice in dict.fromkeys(made) if choice]
    while choices and choices[-1].endswith("home"):
        choices.pop()
    return choices


def freedom_of(game: Game, start: Board, line: Sequence[Move]) -> float:
    """How unlikely its choices are, in bits, for someone with no line to follow.

    People make the move that has just opened up, sooner than one that they keep passing over.
    A forced move adds nothing.
    """
    bits, passed_over = 0.0, Counter[Choice]()
    unmade, made, options = choices_of(game, start, line)[::-1], set[Choice](), set[Choice | None]()
    for board, move in _moves_that_matter(game, start, tuple(line)):
        if not unmade:
            break
        options.update(_as_choice(game, board, each) for each in legal_moves(game, board))
        if _as_choice(game, board, move) == unmade[-1]:
            weights = {each: 1 / (1 + passed_over[each]) for each in options - made if each}
            bits += log2(sum(weights.values()) / weights[unmade[-1]])
            passed_over.update(weights.keys())
            made.add(unmade.pop())
            options.clear()
    return bits


def digest_of(game: Game, start: Board, line: Sequence[Move]) -> str:
    """Equal for lines that agree even in their draws, columns and order of safe moves."""
    moves = " ".join(str(move) for _, move in _moves_that_matter(game, start, tuple(line)))
    return f"{crc32(moves.encode()):x}"


def renamed(choices: Choices, cards: Mapping[Card, Card]) -> list[Choice]:
    return [">".join(cards.get(part, part) for part in each.split(">")) for each in choices]


def is_safe_to_send_home(game: Game, board: Board, card: Card) -> bool:
    """Whether no card will need to lie on it. The browser's auto-play uses the same test."""
    fitting = cards_that_fit_on(game.build, board.base or ACE)
    return all(
        (board.steps_from_home(other) <= 0 and not game.foundation_return)
        or (
            board.steps_from_home(other) <= 1
            and all(board.steps_from_home(each) <= 0 for each in fitting[other])
        )
        for other in fitting[card]
    )


@lru_cache(maxsize=4)
def _moves_that_matter(
    game: Game, start: Board, line: tuple[Move, ...]
) -> Sequence[tuple[Board, Move]]:
    """Cached, since one examination asks about the winner's line and the solver's several times."""
    moves = [*_without_loops(game, start, line)]
    while moves and (goes_home(moves[-1][1]) or _can_be_finished(moves[-1][0])):
        moves.pop()
    return moves


def _can_be_finished(board: Board) -> bool:
    """By moves home alone."""
    loose = (*board.tableau, board.waste, board.reserve, *((c,) for c in board.cells if c))
    piles, sent = [[*pile] for pile in loose], Counter[int]()

    def is_next(card: Card) -> bool:
        return board.steps_from_home(card) == sent[SUIT[card]] + 1

    while pile := next((each for each in piles if each and is_next(each[-1])), None):
        sent[SUIT[pile.pop()]] += 1
    return not (board.stock or any(piles))


def _without_loops(game: Game, start: Board, line: Sequence[Move]) -> Iterator[tuple[Board, Move]]:
    boards = boards_along(game, start, line)
    last_seen = {board: moves for moves, board in enumerate(boards)}
    made = last_seen[start]
    while made < len(line):
        yield boards[made], line[made]
        made = last_seen[boards[made + 1]]


def _as_choice(game: Game, board: Board, move: Move) -> Choice | None:
    if not isinstance(move, CardMove) or board.steps_from_home(move.card) <= 0:
        return None
    card, target = move
    if target.area is Area.FOUNDATION:
        return None if is_safe_to_send_home(game, board, card) else f"{card}>home"
    if target.area is Area.CELL:
        return f"{card}>cell"
    column = board.tableau[target.number - 1]
    if not column:
        return None if any(each[:1] == (card,) for each in board.tableau) else f"{card}>gap"
    return None if _lies_on_a_host(game, board, card) else f"{card}>{column[-1]}"


def _lies_on_a_host(game: Game, board: Board, card: Card) -> bool:
    for column, hidden in zip(board.tableau, board.face_down or repeat(0), strict=False):
        if card in column:
            depth = column.index(card)
            hosts = hosts_under(game.build, board.base or ACE)[card]
            return depth > hidden and column[depth - 1] in hosts
    return False
