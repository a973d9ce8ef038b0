"""Reads puzzles and tries, at a cost that does not grow with their number."""

from datetime import date
from typing import NamedTuple

from django.db.models import Exists, OuterRef, QuerySet

from common.errors import Code, Refusal
from faceup_engine.game import Game
from faceup_engine.variants import GAMES
from games import calendar
from games.offer import offered, require_offered
from puzzles.models import Puzzle, Record, Try

# Only the newest are handed out. An older one keeps its link.
IN_USE = 300


class Candidate(NamedTuple):
    id: str
    game: str
    rating: float


def games_with_puzzles() -> dict[str, Game]:
    return {slug: game for slug, game in offered().items() if not game.hides_cards}


def require_puzzles(game: str | None = None) -> None:
    if game:
        require_offered(game)
    if game and GAMES[game].hides_cards:
        message = f"{GAMES[game].name} has no puzzles, because some of its cards lie face down."
        raise Refusal(Code.NOT_FOUND, message)
    if not games_with_puzzles():
        message = "This site has no puzzles, because it offers no game with every card face up."
        raise Refusal(Code.NOT_FOUND, message)


def puzzle_with_id(puzzle_id: str) -> Puzzle:
    if puzzle := Puzzle.objects.filter(pk=puzzle_id).first():
        return puzzle
    raise Refusal(Code.NOT_FOUND, "There is no such puzzle.")


def puzzle_of(day: date) -> Puzzle | None:
    return Puzzle.objects.filter(date=day).first()


def record_of(player_id: str) -> Record:
    """A newcomer's is not stored yet."""
    return Record.objects.filter(pk=player_id).first() or Record(player_id=player_id)


def unanswered(player_id: str, game: str | None, *, in_run: bool) -> Try | None:
    waiting = Try.objects.filter(player=player_id, answered_at=None).select_related("puzzle")
    games = [game] if game else games_with_puzzles()
    for each in waiting.order_by("pk"):
        if each.puzzle.game in games and (each.place_in_run is not None) == in_run:
            return each
    return None


def run_so_far(player_id: str) -> Try | None:
    """The last puzzle that they solved in a run that is still going."""
    in_runs = Try.objects.filter(player=player_id, place_in_run__isnull=False)
    last = in_runs.exclude(answered_at=None).order_by("-pk").first()
    return last if last and last.solved else None


def latest_games(player_id: str, count: int) -> list[str]:
    tries = Try.objects.filter(player=player_id).order_by("-pk")
    return list(tries.values_list("puzzle__game", flat=True)[:count])


def new_to(player_id: str, game: str | None) -> list[Candidate]:
    """Today's puzzle is kept for those who ask for it."""
    tried = Try.objects.filter(player=player_id, puzzle=OuterRef("pk"))
    return _candidates(_in_use(game).filter(~Exists(tried)).exclude(date=calendar.today()))


def unused_by_people() -> list[Candidate]:
    """Those that no person has been given, and that have not been a puzzle of the day."""
    tried = Try.objects.filter(puzzle=OuterRef("pk"), player__bot=False)
    # With `date=None`, SQLite would go through every puzzle that has no date.
    dated = Puzzle.objects.filter(pk=OuterRef("pk"), date__isnull=False)
    return _candidates(_in_use(None).filter(~Exists(tried), ~Exists(dated)))


def _in_use(game: str | None) -> QuerySet[Puzzle]:
    puzzles = Puzzle.objects.filter(game=game) if game else Puzzle.objects.all()
    return Puzzle.objects.filter(pk__in=puzzles.order_by("-created_at").values("pk")[:IN_USE])


def _candidates(puzzles: QuerySet[Puzzle]) -> list[Candidate]:
    games = games_with_puzzles()
    return [Candidate(*row) for row in puzzles.values_list("pk", "game", "mu") if row[1] in games]
