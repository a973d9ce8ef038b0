"""What the games add up to: each bot's score, and each pair's comparison."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from statistics import fmean

from faceup_lab.evaluation.losses import Losses
from faceup_lab.evaluation.results import Ending, Result
from faceup_lab.evaluation.significance import SIGNIFICANCE, holm, sign_test, wilson_interval


class Score:
    def __init__(self, bot: str) -> None:
        self.bot = bot
        self.games: list[Result] = []
        self.endings = Counter[Ending]()
        self.first_with: dict[Ending, Result] = {}
        self.printed = 0
        self.first_printed: Result | None = None
        self.losses: Losses | None = None

    def add(self, game: Result) -> None:
        """Only examples are kept whole, or a long run would fill the memory."""
        self.games.append(replace(game, actions=[], reason=None, output="", traceback=""))
        self.endings[game.ending] += 1
        self.first_with.setdefault(game.ending, game)
        if game.output:
            self.printed += 1
            self.first_printed = self.first_printed or game

    @property
    def played(self) -> int:
        return len(self.games)

    @property
    def won(self) -> int:
        return self.endings[Ending.WON]

    @property
    def failed(self) -> int:
        return sum(count for ending, count in self.endings.items() if ending.is_failure)

    @property
    def win_rate(self) -> float:
        return self.won / self.played

    @property
    def interval(self) -> tuple[float, float]:
        return wilson_interval(self.won, self.played)

    @property
    def winning_lengths(self) -> list[int]:
        return [game.moves for game in self.games if game.ending is Ending.WON]

    @property
    def moves_per_win(self) -> float | None:
        return fmean(self.winning_lengths) if self.won else None

    @property
    def cards_home(self) -> float:
        return fmean(game.cards_home for game in self.games)

    @property
    def ms_per_game(self) -> float:
        return fmean(game.elapsed_ms for game in self.games)

    def counts(self) -> dict[str, object]:
        return {"bot": self.bot, "played": self.played, "won": self.won, "failed": self.failed}


@dataclass(frozen=True)
class Split:
    """The seeds on which each of two bots did better."""

    one: list[str]
    other: list[str]
    p_value: float

    @property
    def could_be_chance(self) -> bool:
        return self.p_value >= SIGNIFICANCE

    def swapped(self) -> "Split":
        return Split(self.other, self.one, self.p_value)


@dataclass(frozen=True)
class Comparison:
    one: Score
    other: Score
    wins: Split
    moves: Split
    """Of the deals that both won."""

    @property
    def both_won(self) -> int:
        return self.one.won - len(self.wins.one)

    def swapped(self) -> "Comparison":
        return Comparison(self.other, self.one, self.wins.swapped(), self.moves.swapped())


def compare(scores: Sequence[Score]) -> list[Comparison]:
    pairs = list(combinations(scores, 2))
    games = [list(zip(one.games, other.games, strict=True)) for one, other in pairs]
    wins = _splits([[(a.seed, _won(a) - _won(b)) for a, b in each] for each in games])
    moves = _splits(
        [[(a.seed, b.moves - a.moves) for a, b in each if _won(a) and _won(b)] for each in games]
    )
    return [Comparison(*pair, *splits) for pair, *splits in zip(pairs, wins, moves, strict=True)]


def _won(game: Result) -> bool:
    return game.ending is Ending.WON


def _splits(leads: list[list[tuple[str, int]]]) -> list[Split]:
    """From each pair's seeds, with the first bot's lead on each."""
    sides = [
        ([seed for seed, lead in each if lead > 0], [seed for seed, lead in each if lead < 0])
        for each in leads
    ]
    p_values = holm([sign_test(len(one), len(other)) for one, other in sides])
    return [Split(*side, p_value) for side, p_value in zip(sides, p_values, strict=True)]
