"""How one game went."""

from dataclasses import dataclass
from enum import StrEnum, auto


class Ending(StrEnum):
    WON = auto()
    RESIGNED = auto()
    ACTION_LIMIT = auto()
    EXCEPTION = auto()
    CRASH = auto()
    ILLEGAL_MOVE = auto()
    TIME_LIMIT = auto()
    PRINTED = auto()

    @property
    def is_failure(self) -> bool:
        return self not in (Ending.WON, Ending.RESIGNED, Ending.ACTION_LIMIT)


@dataclass(frozen=True, kw_only=True, slots=True)
class Result:
    seed: str
    ending: Ending
    reason: str | None
    cards_home: int
    moves: int
    undos: int
    elapsed_ms: float
    actions: list[str]
    output: str = ""
    traceback: str = ""
