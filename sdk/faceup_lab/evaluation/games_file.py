"""Every game of a run as JSON Lines: writing them, and checking them for `faceup verify`."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from typing import TextIO

from faceup_engine.seed_ranges import Seeds
from faceup_engine.variants import GAMES
from faceup_lab.checks import Fault, Record, choice, field, quoted
from faceup_lab.evaluation.conditions import Conditions
from faceup_lab.evaluation.local_site import LocalSite, Refused
from faceup_lab.evaluation.results import Ending, Result
from faceup_lab.evaluation.scores import Score
from faceup_sdk import __version__


def write_start(file: TextIO, conditions: Conditions, seeds: Seeds, bots: Iterable[str]) -> None:
    start = {"type": "eval", "version": __version__, "seeds": str(seeds), "bots": list(bots)}
    _write(file, [start | asdict(conditions)])


def write_games(file: TextIO, games: dict[str, Result]) -> None:
    _write(file, ({"type": "game", "bot": bot, **asdict(game)} for bot, game in games.items()))


def write_totals(file: TextIO, scores: Sequence[Score], is_complete: bool) -> None:
    totals = [score.counts() for score in scores]
    _write(file, [{"type": "totals", "complete": is_complete, "bots": totals}])


def _write(file: TextIO, records: Iterable[Record]) -> None:
    file.write("".join(json.dumps(record) + "\n" for record in records))
    file.flush()


class EvalAudit:
    """Made from the first record, and then given each of the others in order."""

    def __init__(self, start: Record) -> None:
        self.conditions = Conditions(
            game=choice(start, "game", list(GAMES)),
            undo=field(start, "undo", bool),
            max_actions=field(start, "max_actions", int),
            may_print=field(start, "may_print", bool),
        )
        try:
            self.seeds = Seeds(field(start, "seeds", str))
        except ValueError as error:
            raise Fault(str(error)) from None
        bots = field(start, "bots", list)
        if not bots or any(type(bot) is not str for bot in bots):
            raise Fault(f'"bots" should be a list of names, not {quoted(bots)}')
        self.scores = [Score(bot) for bot in bots]
        self.is_complete: bool | None = None
        self._due = ((score, seed) for seed in self.seeds for score in self.scores)

    def check(self, record: Record) -> None:
        if self.is_complete is not None:
            raise Fault("nothing may follow the totals")
        if choice(record, "type", ["game", "totals"]) == "totals":
            return self._check_totals(record)
        if (due := next(self._due, None)) is None:
            raise Fault("every bot has played every seed, and this is one game more")
        score, seed = due
        found = field(record, "bot", str), field(record, "seed", str)
        game = f"{quoted(score.bot)} on seed {seed}"
        if found != (score.bot, seed):
            raise Fault(f"{game} comes next, not {quoted(found[0])} on {quoted(found[1])}")
        try:
            return score.add(self._replayed(seed, record))
        except (Fault, Refused) as fault:
            raise Fault(f"{game}: {fault}") from None

    def finish(self) -> None:
        if self.is_complete is None:
            raise Fault("the file ends before its totals")

    def _replayed(self, seed: str, record: Record) -> Result:
        actions, site = field(record, "actions", list), LocalSite(self.conditions, seed)
        if any(type(action) is not str for action in actions):
            raise Fault("an action is text")
        if len(actions) > self.conditions.max_actions:
            raise Fault(
                f"it has {len(actions)} actions, and the limit is {self.conditions.max_actions}"
            )
        site.apply(actions)
        result = site.result(Ending(choice(record, "ending", list(Ending))))
        # A bot can still fail once its last card is home.
        if not result.ending.is_failure and site.is_won != (result.ending is Ending.WON):
            raise Fault(f'"ending" is "{result.ending}", but {result.cards_home} cards are home')
        if result.ending is Ending.ACTION_LIMIT and len(actions) < self.conditions.max_actions:
            raise Fault(f'"ending" is "{result.ending}", but it has only {len(actions)} actions')
        if result.ending is Ending.PRINTED and self.conditions.may_print:
            raise Fault(f'"ending" is "{result.ending}", but this run allows printing')
        for figure in ("cards_home", "moves", "undos"):
            if (given := field(record, figure, int)) != (true := getattr(result, figure)):
                raise Fault(f'"{figure}" is {quoted(given)}, but the actions give {true}')
        return result

    def _check_totals(self, totals: Record) -> None:
        self.is_complete = field(totals, "complete", bool)
        if (due := next(self._due, None)) and (self.is_complete or due[0] is not self.scores[0]):
            raise Fault(f"the game of {quoted(due[0].bot)} on seed {due[1]} is missing")
        given = field(totals, "bots", list)
        if len(given) != len(self.scores):
            raise Fault(f"the totals are of {len(given)} bots, and {len(self.scores)} played")
        for total, score in zip(given, self.scores, strict=True):
            if total != score.counts():
                raise Fault(f"{quoted(total)} should be {quoted(score.counts())}")
