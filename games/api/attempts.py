from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import caller
from common import clock
from common.errors import Code, invalid
from faceup_engine.dealing import deal
from faceup_engine.variants import GAMES
from games import calendar, inputs, limits, replies, selectors, shapes
from games.services import attempts
from protocol.paging import PageQuery, next_url
from protocol.ratelimit import address_of
from protocol.schema import list_of, operation

_EXAMPLE = shapes.example_attempt()


class Attempts(APIView):
    @operation(
        "listAttempts",
        "Page through your attempts, newest first",
        {200: list_of(shapes.AttemptSummary, counted=True)},
        query=PageQuery,
    )
    def get(self, request: Request) -> Response:
        query, mine = PageQuery.read_url(request), selectors.attempts_of(caller(request))
        count, end, now = mine.count(), query["offset"] + query["limit"], clock.now()
        results = [replies.attempt_summary(each, now) for each in mine[query["offset"] : end]]
        return Response({"count": count, "next": next_url(request, end, count), "results": results})

    @operation(
        "startAttempt",
        "Start a game, and its clock",
        {200: shapes.AttemptSnapshot, 201: shapes.AttemptSnapshot},
        [Code.BAD_LAYOUT, Code.DEAL_IS_LIVE, Code.NOT_FOUND, Code.RATE_LIMITED],
        body=inputs.NewAttempt,
        sends={
            "A numbered deal": {"game": "saratoga", "seed": "1"},
            "Today's daily": {"game": "saratoga", "daily": "today"},
            "A hard deal": {"game": "bakers-dozen", "difficulty": 4},
            "Your own": {"game": "saratoga", "layout": deal(GAMES["saratoga"], "1").to_text()},
        },
        gets={**_EXAMPLE, "version": 0, "undos": 0, "deal": _EXAMPLE["board"], "line": []},
    )
    def post(self, request: Request) -> Response:
        """Give at most one of `daily`, `seed`, `layout` and `difficulty`.

        With none, the deal is a random winnable one. A daily attempt that is still in play
        is returned instead of a new one, with 200.
        """
        wanted, player = inputs.NewAttempt.read(request.data), caller(request)
        game = GAMES[wanted.pop("game")]
        which = {name: value for name, value in wanted.items() if value is not None}
        if len(which) > 1:
            raise invalid([*which][-1], f"Give only one of {' and '.join(which)}.")
        limits.spend_new_attempt(player.id, address_of(request))
        if "daily" not in which:
            attempt, is_new = attempts.start_practice(player, game, **which), True
        elif day := calendar.parse_day(which["daily"], clock.now().date()):
            attempt, is_new = attempts.start_daily(player, game, day)
        else:
            raise invalid("daily", calendar.DAY_FORMS)
        return Response(replies.attempt_snapshot(attempt, clock.now()), 201 if is_new else 200)


class AttemptDetail(APIView):
    @operation("getAttempt", "Get an attempt", {200: shapes.AttemptSnapshot}, [Code.NOT_FOUND])
    def get(self, request: Request, id: str) -> Response:
        attempt = selectors.own_attempt(caller(request), id)
        return Response(replies.attempt_snapshot(attempt, clock.now()))


class Resign(APIView):
    @operation("resign", "Resign", {200: shapes.Attempt}, [Code.NOT_FOUND, Code.ATTEMPT_OVER])
    def post(self, request: Request, id: str) -> Response:
        """Resigning twice is no error."""
        return Response(replies.attempt_json(attempts.resign(caller(request), id), clock.now()))
