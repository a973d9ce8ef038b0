from rest_framework.request import Request
from rest_framework.views import APIView

from accounts.authentication import caller
from common import clock
from common.errors import Code
from common.http.admission import time_move
from common.http.priorities import with_priority
from common.http.ratelimit import address_of
from common.http.replies import Ok
from common.http.schema import operation
from games import inputs, replies
from games.api import examples
from games.replies import AttemptJson
from games.services import play


@with_priority(None)  # moves skip the admission queue
class Moves(APIView):
    @operation(
        "makeMoves",
        "Make a batch of moves",
        [
            Code.BAD_NOTATION,
            Code.NOT_FOUND,
            Code.VERSION_CONFLICT,
            Code.ATTEMPT_OVER,
            Code.ILLEGAL_MOVE,
            Code.RATE_LIMITED,
        ],
        body=inputs.Batch,
        example_bodies={"A draw, taken back": {"version": 0, "moves": ["draw", "undo"]}},
        example_reply=examples.ATTEMPT,
    )
    def post(self, request: Request, id: str) -> Ok[AttemptJson]:
        """The batch is applied whole or not at all, and is stored before the reply is sent.
        Its moves are timed from when the request arrived.

        If a reply is lost, send the same request again: what was applied is skipped.
        """
        sent = inputs.Batch.read(request.data)
        batch = play.Batch(
            caller(request),
            id,
            sent["version"],
            sent["moves"],
            arrived_at=request.arrived_at,  # type: ignore[attr-defined]
            address=address_of(request),
        )
        with time_move():
            attempt = play.make_moves(batch)
        return Ok(replies.attempt_json(attempt, clock.now()))
