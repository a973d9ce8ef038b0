"""Positions to solve, and an answer to compare with that knows only the engine."""

from collections import deque
from itertools import zip_longest

from faceup_engine.board import Board
from faceup_engine.cards import ACE, KING, RANK, SUIT, SUITS, card_at, card_of
from faceup_engine.rules import legal_moves, play


class TooLarge(Exception):
    pass


def position(game, *columns, stock="", waste=""):
    """Whatever is not named is home."""
    tableau = [tuple(column.split()) for column in columns]
    tableau += [()] * (len(game.column_sizes) - len(tableau))
    cards = " ".join([*columns, stock, waste]).split()
    heights = tuple(KING - sum(card[1] == suit for card in cards) for suit in SUITS)
    assert sorted(cards) == sorted(cards_above(heights))
    return Board(
        tuple(tableau), heights, (*stock.split(),), (*waste.split(),), (None,) * game.cells
    )


def cards_above(heights):
    return [
        card_of(rank, suit)
        for suit, height in enumerate(heights)
        for rank in range(height + 1, KING + 1)
    ]


def random_endgame(game, random, size):
    """Uneven foundations, some ready-made runs, and a talon caught in the middle of a pass."""
    heights = [KING] * 4
    for suit in random.choices(range(4), [random.random() + 0.2 for _ in SUITS], k=size):
        heights[suit] = max(heights[suit] - 1, 0)
    cards = cards_above(heights)
    random.shuffle(cards)
    talon = [cards.pop() for _ in range(random.randint(0, size // 2) if game.draw_count else 0)]
    cells = [cards.pop() if cards and random.random() < 0.6 else None for _ in range(game.cells)]
    spare = max(0, len(cards) - len(game.column_sizes))
    reserve = [
        cards.pop() for _ in range(random.randint(0, min(spare, 5)) if game.has_reserve else 0)
    ]
    if random.random() < 0.3:
        cards.sort(key=lambda card: RANK[card] != KING)
    columns = [[] for _ in game.column_sizes]
    used = columns[: random.randint(min(2, len(columns)), len(columns))]
    for column in columns if reserve else ():
        column.append(cards.pop())
    for card in cards:
        hosts = [column for column in used if column and column[-1] in game.hosts[card]]
        random.choice(hosts if hosts and random.random() < 0.4 else used).append(card)
    drawn = random.randint(0, len(talon))
    board = Board(
        tuple(map(tuple, columns)), tuple(heights), (*talon[drawn:],), (*talon[:drawn],), (*cells,)
    )
    if game.hides_cards:
        counts = (random.randrange(max(1, len(column))) for column in columns)
        board = board._replace(face_down=tuple(counts))
    if game.has_reserve:
        board = with_base(board._replace(reserve=tuple(reserve)), random.randint(ACE, KING))
    return board


def with_base(board, base):
    def shifted(pile):
        return tuple(card_at(RANK[card], SUIT[card], base) for card in pile)

    piles = {name: shifted(getattr(board, name)) for name in ("stock", "waste", "reserve")}
    return board._replace(tableau=tuple(map(shifted, board.tableau)), base=base, **piles)


def fewest_moves(game, board, most_positions):
    """Tries every legal move, breadth first. None if there is no win."""
    frontier, seen = deque([(board, 0)]), set()
    while frontier:
        board, moves = frontier.popleft()
        if board.is_won:
            return moves
        for move in legal_moves(game, board):
            after, _ = play(game, board, move)
            columns = frozenset(zip_longest(after.tableau, after.face_down))
            key = (columns, frozenset(after.cells), after.stock, after.waste, after.reserve)
            if key not in seen:
                seen.add(key)
                frontier.append((after, moves + 1))
        if len(seen) > most_positions:
            raise TooLarge
    return None
