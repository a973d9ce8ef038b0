"""A beam search. It finds wins quickly, but finding none proves nothing."""

import heapq
from collections.abc import Iterator
from functools import lru_cache
from itertools import count
from typing import NamedTuple

from faceup_engine.board import Board
from faceup_engine.cards import DECK, RANK, SUIT, Card, Pile
from faceup_engine.game import Game
from faceup_engine.notation import DRAW, Move, parse_move

MAX_STEPS = 150
CARD_COST = 10
TALON_CARD_COST = 20
MOVE_COST = 2

FOUNDATION = 0


class _Node(NamedTuple):
    columns: tuple[Pile, ...]
    foundations: tuple[int, ...]
    talon: Pile  # the waste, then the stock: drawing only moves the boundary between them
    waste_size: int
    line: tuple[Move, ...]


def find_win(game: Game, board: Board, width: int) -> list[Move] | None:
    start = _Node(board.tableau, board.foundations, board.waste + board.stock, len(board.waste), ())
    beam, seen, order = [start], set(), count()
    for _ in range(MAX_STEPS):
        layer = []
        for node in beam:
            if sum(node.foundations) == len(DECK):
                return list(node.line)
            for child in _children(game, node):
                key = (frozenset(child.columns), child.talon, child.waste_size)
                if key not in seen:
                    seen.add(key)
                    layer.append((_cost(child), next(order), child))
        beam = [child for _, _, child in heapq.nsmallest(width, layer)]
    return None


def _cost(node: _Node) -> int:
    return (
        sum(map(_column_cost, node.columns))
        + TALON_CARD_COST * len(node.talon)
        + MOVE_COST * len(node.line)
    )


@lru_cache(maxsize=1 << 16)
def _column_cost(column: Pile) -> int:
    """A card above a lower one of its suit must move twice; above any lower one, it may."""
    cost = CARD_COST * len(column)
    for depth, card in enumerate(column):
        lower = [below for below in column[:depth] if RANK[below] < RANK[card]]
        if lower:
            blocks_own_suit = any(SUIT[below] == SUIT[card] for below in lower)
            cost += CARD_COST if blocks_own_suit else CARD_COST // 2
    return cost


def _children(game: Game, node: _Node) -> Iterator[_Node]:
    tops = {column[-1]: index for index, column in enumerate(node.columns) if column}
    gap = next((index for index, column in enumerate(node.columns) if not column), None)

    def goes_home(card: Card) -> bool:
        return node.foundations[SUIT[card]] == RANK[card] - 1

    def targets(card: Card, is_alone: bool, may_fill_gap: bool) -> list[int]:
        found = sorted(tops[host] + 1 for host in game.hosts[card] if host in tops)
        if may_fill_gap and gap is not None and game.fills_gap(card):
            found.append(gap + 1)
        return [FOUNDATION, *found] if is_alone and goes_home(card) else found

    def from_column(index: int, depth: int, target: int) -> _Node:
        column = node.columns[index]
        rest = (*node.columns[:index], column[:depth], *node.columns[index + 1 :])
        return _put(node._replace(columns=rest), column[depth:], target)

    # Whatever could lie on such a card can go home itself, so nothing is lost by playing it.
    safe_rank = min(node.foundations) + 2
    for card, index in tops.items():
        if RANK[card] <= safe_rank and goes_home(card):
            yield from_column(index, len(node.columns[index]) - 1, FOUNDATION)
            return

    for index, column in enumerate(node.columns):
        for depth in reversed(range(len(column))):
            card = column[depth]
            for target in targets(card, depth == len(column) - 1, may_fill_gap=depth > 0):
                yield from_column(index, depth, target)
            if not (game.moves_runs and depth and column[depth - 1] in game.hosts[card]):
                break

    for draws, size in _waste_sizes(len(node.talon), node.waste_size, game.draw_count):
        card = node.talon[size - 1]
        for target in targets(card, is_alone=True, may_fill_gap=True):
            talon = node.talon[: size - 1] + node.talon[size:]
            line = node.line + (DRAW,) * draws
            yield _put(
                _Node(node.columns, node.foundations, talon, size - 1, line), (card,), target
            )


def _put(node: _Node, cards: Pile, target: int) -> _Node:
    columns, foundations = list(node.columns), list(node.foundations)
    if target == FOUNDATION:
        foundations[SUIT[cards[0]]] += 1
    else:
        columns[target - 1] += cards
    line = (*node.line, parse_move(f"{cards[0]}-{target or 'F'}"))
    return _Node(tuple(columns), tuple(foundations), node.talon, node.waste_size, line)


@lru_cache(maxsize=1024)
def _waste_sizes(talon_size: int, waste_size: int, draw_count: int) -> list[tuple[int, int]]:
    """Each size of waste that drawing can reach, after the number of draws that it takes."""
    draws_to: dict[int, int] = {}
    while waste_size not in draws_to:
        draws_to[waste_size] = len(draws_to)
        waste_size = 0 if waste_size == talon_size else min(waste_size + draw_count, talon_size)
    return [(draws, size) for size, draws in draws_to.items() if size]
