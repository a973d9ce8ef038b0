from rest_framework.request import Request
from rest_framework.views import APIView

from accounts.authentication import caller
from accounts.cookies import browser_of
from common import clock
from common.errors import Code, invalid
from common.http.paging import PageJson, PageQuery, page_json
from common.http.priorities import Priority, with_priority
from common.http.ratelimit import address_of
from common.http.replies import Created, Ok
from common.http.schema import operation
from faceup_engine.variants import GAMES
from games import calendar, inputs, replies, selectors
from games.api import examples
from games.replies import AttemptJson, AttemptSnapshotJson, AttemptSummaryJson
from games.services import attempts, pauses


class Attempts(APIView):
    @operation("listAttempts", "Page through your attempts, newest first", query=PageQuery)
    def get(self, request: Request) -> Ok[PageJson[AttemptSummaryJson]]:
        query, mine = PageQuery.read_url(request), selectors.attempts_of(caller(request))
        shown, now = mine[query["offset"] : query["offset"] + query["limit"]], clock.now()
        return Ok(page_json(request, query, mine.count(), replies.attempt_summaries(shown, now)))

    @operation(
        "startAttempt",
        "Start a game, and its clock",
        [Code.BAD_LAYOUT, Code.DEAL_IS_LIVE, Code.NOT_FOUND, Code.RATE_LIMITED],
        body=inputs.NewAttempt,
        example_bodies={
            "A numbered deal": {"game": "saratoga", "seed": "1"},
            "Today's daily": {"game": "saratoga", "daily": "today"},
            "A hard deal": {"game": "bakers-dozen", "difficulty": 4},
            "Your own": {"game": "saratoga", "layout": examples.BOARD.to_text()},
        },
        example_reply=examples.NEW_ATTEMPT,
        begins_transaction=True,
    )
    def post(self, request: Request) -> Ok[AttemptSnapshotJson] | Created[AttemptSnapshotJson]:
        """Give at most one of `daily`, `seed`, `layout` and `difficulty`.

        With none, the deal is a random winnable one. A daily attempt that is still in play
        is returned instead of a new one, with 200.
        """
        wanted, player = inputs.NewAttempt.read(request.data), caller(request)
        game = GAMES[wanted.pop("game")]
        which = {name: value for name, value in wanted.items() if value is not None}
        if len(which) > 1:
            raise invalid([*which][-1], f"Give only one of {' and '.join(which)}.")
        address, browser = address_of(request), browser_of(request)
        if "daily" not in which:
            attempt = attempts.start_practice(
                player, game, **which, address=address, browser=browser
            )
            is_new = True
        elif day := calendar.parse_day(which["daily"], calendar.today()):
            attempt, is_new = attempts.start_daily(player, game, day, address, browser)
        else:
            raise invalid("daily", calendar.DAY_FORMS)
        snapshot = replies.attempt_snapshot(attempt, clock.now())
        return Created(snapshot) if is_new else Ok(snapshot)


@with_priority(Priority.PLAY)
class AttemptDetail(APIView):
    @operation("getAttempt", "Get an attempt", [Code.NOT_FOUND])
    def get(self, request: Request, id: str) -> Ok[AttemptSnapshotJson]:
        attempt = selectors.own_attempt(caller(request), id)
        return Ok(replies.attempt_snapshot(attempt, clock.now()))


_PAUSE_ERRORS = [Code.NOT_FOUND, Code.FORBIDDEN, Code.ATTEMPT_OVER, Code.RATE_LIMITED]


@with_priority(Priority.PLAY)
class Pause(APIView):
    @operation(
        "pause",
        "Stop a practice game's clock",
        [*_PAUSE_ERRORS, Code.VERSION_CONFLICT, Code.LIMIT_REACHED],
        body=inputs.PauseRequest,
        example_bodies={"At once": {}, "Unless a move gets there first": {"version": 2}},
    )
    def post(self, request: Request, id: str) -> Ok[AttemptJson]:
        """Pausing twice is no error. A game that has been paused sets no best time."""
        version = inputs.PauseRequest.read(request.data)["version"]
        return Ok(replies.attempt_json(pauses.pause(caller(request), id, version), clock.now()))


@with_priority(Priority.PLAY)
class Resume(APIView):
    @operation(
        "resume",
        "Restart a paused game's clock",
        _PAUSE_ERRORS,
        body=inputs.ResumeRequest,
        example_bodies={"Now": {}, "Play went on before this could be sent": {"paused_ms": 60000}},
    )
    def post(self, request: Request, id: str) -> Ok[AttemptJson]:
        """Resume before you move: a move restarts the clock too, but its pause counts as play.

        Resuming a game that is not paused is no error.
        """
        paused_ms = inputs.ResumeRequest.read(request.data)["paused_ms"]
        return Ok(replies.attempt_json(pauses.resume(caller(request), id, paused_ms), clock.now()))


@with_priority(Priority.PLAY)
class Resign(APIView):
    @operation("resign", "Resign", [Code.NOT_FOUND, Code.ATTEMPT_OVER])
    def post(self, request: Request, id: str) -> Ok[AttemptJson]:
        """Resigning twice is no error."""
        return Ok(replies.attempt_json(attempts.resign(caller(request), id), clock.now()))
