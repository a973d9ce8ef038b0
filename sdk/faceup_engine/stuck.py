"""A cheap, one-sided check that a position is going nowhere."""

from faceup_engine.board import Board
from faceup_engine.cards import ACE, FACE_DOWN, Card
from faceup_engine.game import Game, hosts_under
from faceup_engine.notation import DRAW
from faceup_engine.openings import card_moves
from faceup_engine.places import FOUNDATION, Area
from faceup_engine.rules import can_draw, play
from faceup_engine.steps import Carried

# Past this many ways to shuttle the cards, the answer is "not stuck", which is always safe.
MAX_POSITIONS = 300


def is_stuck(game: Game, board: Board) -> bool:
    """True if every reachable position only turns the stock or shuttles cards about.

    A win needs a card to go higher on a foundation than it is now, so a position
    that can still be won is never called stuck.
    """
    if board.is_won or (game.hides_cards and _could_play_unseen_card(board)):
        return False
    drawable = None
    frontier = [board]
    seen = {_shape(board)}
    while frontier:
        position = frontier.pop()
        for move in card_moves(game, position):
            if move.target == FOUNDATION and board.steps_from_home(move.card) > 0:
                return False
            after, step = play(game, position, move)
            assert isinstance(step, Carried)
            if not _could_go_back(game, after, step):
                return False
            if (shape := _shape(after)) not in seen:
                seen.add(shape)
                frontier.append(after)
        drawable = _drawable_cards(game, board) if drawable is None else drawable
        if len(seen) > MAX_POSITIONS or any(_plays(game, position, card) for card in drawable):
            return False
    return True


def _could_play_unseen_card(board: Board) -> bool:
    """To call a face-down stock useless would be to tell what is not in it."""
    tops = [pile[-1] for pile in (*board.tableau, board.reserve) if pile]
    return bool(board.stock) or FACE_DOWN in (*tops, *board.waste)


def _shape(board: Board) -> object:
    """No rule tells columns apart, or cells."""
    return frozenset(board.tableau), frozenset(board.cells)


def _drawable_cards(game: Game, board: Board) -> set[Card]:
    """Every card that drawing alone brings to the top of the waste, in any pass."""
    cards: set[Card] = set()
    waste_sizes = set()
    while can_draw(game, board) and len(board.waste) not in waste_sizes:
        waste_sizes.add(len(board.waste))
        board, _ = play(game, board, DRAW)
        cards.update(board.waste[-1:])
    return cards


def _plays(game: Game, board: Board, card: Card) -> bool:
    return board.steps_from_home(card) == 1 or any(
        _accepts(game, board, index, card) for index in range(len(board.tableau))
    )


def _could_go_back(game: Game, after: Board, step: Carried) -> bool:
    if step.source.area is not Area.COLUMN:
        return step.source.area in (Area.FOUNDATION, Area.CELL)
    has_uncovered = step.turned_up or step.refilled
    return not has_uncovered and _accepts(game, after, step.source.number - 1, step.card)


def _accepts(game: Game, board: Board, index: int, card: Card) -> bool:
    if column := board.tableau[index]:
        return column[-1] in hosts_under(game.build, board.base or ACE)[card]
    return game.fills_gap(card)
