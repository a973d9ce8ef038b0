"""Why a move is refused: a reason with parameters, and the one table that puts it in words."""

from enum import StrEnum, auto


class Reason(StrEnum):
    NO_STOCK = auto()
    NOTHING_TO_DRAW = auto()
    NO_MORE_PASSES = auto()
    NOT_IN_SIGHT = auto()
    IN_STOCK = auto()
    COVERED_IN_WASTE = auto()
    COVERED_IN_RESERVE = auto()
    COVERED_IN_COLUMN = auto()
    COVERED_ON_FOUNDATION = auto()
    NOT_A_RUN = auto()
    RUN_NEEDS_ONE_SUIT = auto()
    STAYS_HOME = auto()
    ALREADY_HOME = auto()
    NOT_NEXT = auto()
    RUN_TO_FOUNDATION = auto()
    NO_SUCH_COLUMN = auto()
    ALREADY_IN_COLUMN = auto()
    GAP_STAYS_EMPTY = auto()
    GAP_NEEDS_KING = auto()
    HOST_NOT_IN_SIGHT = auto()
    HOST_IS_ACE = auto()
    HOST_IS_BASE = auto()
    WRONG_RANK = auto()
    NEEDS_OTHER_COLOUR = auto()
    NEEDS_SAME_COLOUR = auto()
    NEEDS_OTHER_SUIT = auto()
    NEEDS_SAME_SUIT = auto()
    NO_ROOM = auto()
    NO_SUCH_CELL = auto()
    CELL_TAKEN = auto()
    NOT_FOR_CELL = auto()
    NOTHING_TO_UNDO = auto()
    AFTER_THE_WIN = auto()


# The browser fills these in too, so they use nothing but plain {names}.
SENTENCES = {
    Reason.NO_STOCK: "{game} has no stock to draw from",
    Reason.NOTHING_TO_DRAW: "There is nothing to draw: the stock and the waste are both empty",
    Reason.NO_MORE_PASSES: "There is nothing to draw: {game} has one pass through the stock",
    Reason.NOT_IN_SIGHT: "{card} cannot move: it is not in sight",
    Reason.IN_STOCK: "{card} cannot move: it is still in the stock",
    Reason.COVERED_IN_WASTE: "{card} cannot move: only the waste's top card plays",
    Reason.COVERED_IN_RESERVE: "{card} cannot move: only the reserve's top card plays",
    Reason.COVERED_IN_COLUMN: "{card} cannot move: only a column's exposed card moves",
    Reason.COVERED_ON_FOUNDATION: "{card} cannot move: only a foundation's top card comes back",
    Reason.NOT_A_RUN: "{card} cannot move: the cards on it do not form a run with it",
    Reason.RUN_NEEDS_ONE_SUIT: "{card} cannot move: cards move together only in one suit",
    Reason.STAYS_HOME: "{card} cannot move: a card on a foundation stays there",
    Reason.ALREADY_HOME: "{card} is already on its foundation",
    Reason.NOT_NEXT: "{card} cannot go to its foundation: {next} comes next",
    Reason.RUN_TO_FOUNDATION: "{card} cannot go to its foundation: {cover} is in the way",
    Reason.NO_SUCH_COLUMN: "There is no column {number}: {game} has {count}",
    Reason.ALREADY_IN_COLUMN: "{card} is already on column {number}",
    Reason.GAP_STAYS_EMPTY: "{card} cannot go on an empty column: empty columns stay empty",
    Reason.GAP_NEEDS_KING: "{card} cannot go on an empty column: only a King fills one",
    Reason.HOST_NOT_IN_SIGHT: "The card there has yet to turn up",
    Reason.HOST_IS_ACE: "{card} cannot go on {host}: nothing goes on an Ace",
    Reason.HOST_IS_BASE: "{card} cannot go on {host}: nothing goes on a card of the base rank",
    Reason.WRONG_RANK: "{card} cannot go on {host}: a card goes on one rank higher",
    Reason.NEEDS_OTHER_COLOUR: "{card} cannot go on {host}: colours must alternate",
    Reason.NEEDS_SAME_COLOUR: "{card} cannot go on {host}: colours must match",
    Reason.NEEDS_OTHER_SUIT: "{card} cannot go on {host}: suits must differ",
    Reason.NEEDS_SAME_SUIT: "{card} cannot go on {host}: suits must match",
    Reason.NO_ROOM: "{card} cannot move: its run has {size} cards, and there is room for {room}",
    Reason.NO_SUCH_CELL: "There is no cell {number}: {game} has {count}",
    Reason.CELL_TAKEN: "{card} cannot go in cell {number}: {other} is there",
    Reason.NOT_FOR_CELL: "{card} cannot go in a cell: only a column's exposed card can",
    Reason.NOTHING_TO_UNDO: "There is no move to undo",
    Reason.AFTER_THE_WIN: "Nothing may follow the winning move",
}

Parameters = dict[str, str | int]


class IllegalMove(ValueError):
    """As text, it tells a player why."""

    def __init__(self, reason: Reason, parameters: Parameters | None = None) -> None:
        self.reason, self.parameters = reason, parameters or {}
        super().__init__(self.reason, self.parameters)

    def __str__(self) -> str:
        return SENTENCES[self.reason].format_map(self.parameters)
