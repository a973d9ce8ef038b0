"""Any bot, made ready to play on a site."""

import sys
import time
from collections import deque
from itertools import islice

from faceup_client.playing import MOST_ACTIONS, Bot, as_texts
from faceup_client.replies import Attempt
from faceup_lab.bots.loading import warm_up
from faceup_lab.errors import CannotPlay, described, own_traceback


class OnlineBot:
    def __init__(self, name: str, bot: Bot, delay_s: float = 0) -> None:
        self._name, self._bot, self._delay_s = name, bot, delay_s
        self._plan = deque[str]()
        self._plan_is_for = ("", 0)

    def warm_up(self, game: str) -> None:
        warm_up(self._name, game)

    def __call__(self, attempt: Attempt) -> list[str]:
        if not self._delay_s:
            return self._ask(attempt)
        if not (self._plan and self._plan_is_for == (attempt.id, attempt.version)):
            self._plan = deque(self._ask(attempt))
        self._plan_is_for = (attempt.id, attempt.version + 1)
        time.sleep(self._delay_s)
        return [self._plan.popleft()] if self._plan else []

    def _ask(self, attempt: Attempt) -> list[str]:
        try:
            return list(islice(as_texts(self._bot(attempt)), MOST_ACTIONS))
        except (Exception, SystemExit) as error:
            sys.stderr.write(own_traceback(error))
            raise CannotPlay(f"{self._name} raised {described(error)}") from error
