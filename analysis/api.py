from django.urls import path
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import asker, caller
from analysis import shapes
from analysis.services import questions
from common import clock
from common.errors import Code
from games import selectors
from protocol.ratelimit import address_of
from protocol.schema import operation

_ERRORS = [Code.DEAL_IS_LIVE, Code.NOT_FOUND, Code.RATE_LIMITED]
_RETRY_AFTER_S = 1
_EXAMPLE_REVIEW = {
    "summary": "Move 9 lost the game.",
    "moves": 14,
    "par": 98,
    "over_par": None,
    "verdict": "unwinnable",
    "winnable_until": 8,
    "lost_at": 9,
    "losing_move": "8S-5",
    "winning_line": ["draw", "AS-F", "…"],
    "stretches": [{"first": 1, "last": 5, "extra": 0}, {"first": 6, "last": 8, "extra": 2}],
}


def _answer_or_wait(answer: questions.Answer | None) -> Response:
    if answer is None:
        pending = {"status": "pending", "retry_after": _RETRY_AFTER_S}
        return Response(pending, 202, headers={"Retry-After": str(_RETRY_AFTER_S)})
    return Response(answer)


class Hint(APIView):
    @operation(
        "getHint",
        "Ask for a move that wins",
        {200: shapes.Hint, 202: shapes.Pending},
        [*_ERRORS, Code.ATTEMPT_OVER],
        gets={"verdict": "winnable", "move": "8S-5", "undo_to": None, "version": 14},
    )
    def post(self, request: Request, id: str) -> Response:
        """Following hints alone always finishes the game. It marks the attempt assisted."""
        attempt = selectors.own_attempt(caller(request), id)
        return _answer_or_wait(questions.ask_hint(attempt, address_of(request)))


class Review(APIView):
    @operation(
        "reviewAttempt",
        "See where a game was lost, and how far it was from par",
        {200: shapes.Review, 202: shapes.Pending},
        _ERRORS,
        gets=_EXAMPLE_REVIEW,
    )
    def get(self, request: Request, id: str) -> Response:
        """Of the line now on the table. It marks an attempt that is in play as assisted."""
        attempt = selectors.own_attempt(caller(request), id)
        return _answer_or_wait(
            questions.ask_review(attempt, attempt.player_id, address_of(request))
        )


class ReplayReview(APIView):
    permission_classes = (AllowAny,)

    @operation(
        "reviewReplay",
        "Review anyone's finished game",
        {200: shapes.Review, 202: shapes.Pending},
        _ERRORS,
        gets=_EXAMPLE_REVIEW,
    )
    def get(self, request: Request, id: str) -> Response:
        attempt = selectors.replayed_attempt(id, clock.now())
        return _answer_or_wait(questions.ask_review(attempt, asker(request), address_of(request)))


urlpatterns = [
    path("attempts/<id:id>/hint", Hint.as_view()),
    path("attempts/<id:id>/review", Review.as_view()),
    path("replays/<id:id>/review", ReplayReview.as_view()),
]
