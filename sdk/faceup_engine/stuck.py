"""A cheap, one-sided check that a position is going nowhere."""

from faceup_engine.board import Board
from faceup_engine.cards import RANK, SUIT, Card
from faceup_engine.game import Game
from faceup_engine.notation import DRAW, FOUNDATION, Move
from faceup_engine.rules import WASTE, column_accepts, goes_home, movable_cards, play

# Past this many ways to shuttle the cards, the answer is "not stuck", which is always safe.
MAX_POSITIONS = 300


def is_stuck(game: Game, board: Board) -> bool:
    """True if every reachable position only turns the stock or shuttles cards about.

    A win needs a card to go higher on a foundation than it is now, so a position
    that can still be won is never called stuck.
    """
    if board.is_won:
        return False
    drawable = _drawable_cards(game, board)
    seen = {frozenset(board.tableau)}
    frontier = [board._replace(stock=(), waste=())]
    while frontier:
        position = frontier.pop()
        shuttles = _shuttles(game, position, board.foundations, drawable)
        if shuttles is None:
            return False
        for move in shuttles:
            after, _ = play(game, position, move)
            if (columns := frozenset(after.tableau)) not in seen:
                seen.add(columns)
                frontier.append(after)
        if len(seen) > MAX_POSITIONS:
            return False
    return True


def _drawable_cards(game: Game, board: Board) -> set[Card]:
    """Every card that drawing alone brings to the top of the waste, in any pass."""
    cards: set[Card] = set()
    waste_sizes = set()
    while (board.stock or board.waste) and len(board.waste) not in waste_sizes:
        waste_sizes.add(len(board.waste))
        cards.update(board.waste[-1:])
        board, _ = play(game, board, DRAW)
    return cards


def _shuttles(
    game: Game, board: Board, heights_at_start: tuple[int, ...], drawable: set[Card]
) -> list[Move] | None:
    """The position's moves if each can be reversed, or None if one makes progress."""
    moves = []
    loose = [(card, WASTE, True) for card in drawable]
    for card, origin, is_alone in (*movable_cards(game, board), *loose):
        targets = [
            number
            for number, column in enumerate(board.tableau, 1)
            if number != origin and column_accepts(game, column, card)
        ]
        if is_alone and goes_home(board, card):
            if RANK[card] > heights_at_start[SUIT[card]]:
                return None
            targets.append(FOUNDATION)
        if targets and not _could_go_back(game, board, card, origin):
            return None
        moves += [Move(card, target) for target in targets]
    return moves


def _could_go_back(game: Game, board: Board, card: Card, origin: int) -> bool:
    if origin in (WASTE, FOUNDATION):
        return origin == FOUNDATION
    column = board.tableau[origin - 1]
    return column_accepts(game, column[: column.index(card)], card)
