from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import caller
from common import clock
from common.errors import Code
from games import inputs, limits, replies, shapes
from games.services import play
from protocol.schema import operation

_EXAMPLE = shapes.example_attempt()


class Moves(APIView):
    @operation(
        "makeMoves",
        "Make a batch of moves",
        {200: shapes.Attempt},
        [
            Code.BAD_NOTATION,
            Code.NOT_FOUND,
            Code.VERSION_CONFLICT,
            Code.ATTEMPT_OVER,
            Code.ILLEGAL_MOVE,
            Code.RATE_LIMITED,
        ],
        body=inputs.Batch,
        sends={"A draw, taken back": {"version": 0, "moves": ["draw", "undo"]}},
        gets=_EXAMPLE,
    )
    def post(self, request: Request, id: str) -> Response:
        """The batch is applied whole or not at all, and is stored before the reply is sent.

        If a reply is lost, send the same request again: what was applied is skipped.
        """
        batch, player = inputs.Batch.read(request.data), caller(request)
        limits.spend_moves(player.id, len(batch["moves"]))
        attempt = play.act(player, id, batch["version"], batch["moves"])
        return Response(replies.attempt_json(attempt, clock.now()))
