from django.urls import path
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.views import APIView

from accounts.authentication import caller
from common.errors import Code
from common.http.priorities import Priority, with_priority
from common.http.replies import Ok
from common.http.schema import operation
from games import calendar
from puzzles import inputs, selectors
from puzzles.replies import PuzzleJson, PuzzleOutcomeJson, outcome_json, puzzle_json
from puzzles.services import choosing, tries


class NextPuzzle(APIView):
    @operation(
        "nextPuzzle",
        "Get a puzzle that is new to you, and near your rating",
        [Code.NOT_FOUND, Code.RATE_LIMITED],
        body=inputs.NextPuzzle,
        example_bodies={"Of one game": {"game": "freecell"}, "In a run": {"run": True}},
    )
    def post(self, request: Request) -> Ok[PuzzleJson]:
        """Until you answer it, you get the same one again. While one is being made, the reply
        is `unavailable`.
        """
        wanted = inputs.NextPuzzle.read(request.data)
        puzzle = choosing.next_puzzle(caller(request), wanted.get("game"), in_run=wanted["run"])
        return Ok(puzzle_json(puzzle))


class DailyPuzzle(APIView):
    permission_classes = (AllowAny,)

    @operation("getDailyPuzzle", "Get the puzzle of the day", [Code.NOT_FOUND])
    def get(self, request: Request) -> Ok[PuzzleJson]:
        return Ok(puzzle_json(choosing.daily_puzzle(calendar.today())))


class PuzzleDetail(APIView):
    permission_classes = (AllowAny,)

    @operation("getPuzzle", "Get a puzzle", [Code.NOT_FOUND])
    def get(self, request: Request, id: str) -> Ok[PuzzleJson]:
        return Ok(puzzle_json(selectors.puzzle_with_id(id)))


@with_priority(Priority.PLAY)
class Tries(APIView):
    @operation(
        "tryPuzzle",
        "Answer a puzzle, and see its solution",
        [Code.BAD_NOTATION, Code.NOT_FOUND, Code.ILLEGAL_MOVE, Code.RATE_LIMITED],
        body=inputs.PuzzleLine,
        example_bodies={"Asking for the solution": {"moves": []}},
    )
    def post(self, request: Request, id: str) -> Ok[PuzzleOutcomeJson]:
        """Any legal line that gets the card home in time is right. Only your first try is rated,
        so this is safe to repeat. A line that is refused is no try.
        """
        moves = inputs.PuzzleLine.read(request.data)["moves"]
        puzzle = selectors.puzzle_with_id(id)
        return Ok(outcome_json(puzzle, tries.answer(caller(request), puzzle, moves)))


urlpatterns = [
    path("puzzles/next", NextPuzzle.as_view()),
    path("puzzles/daily", DailyPuzzle.as_view()),
    path("puzzles/<id:id>", PuzzleDetail.as_view()),
    path("puzzles/<id:id>/tries", Tries.as_view()),
]
