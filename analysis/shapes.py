"""Replies, as the OpenAPI schema describes them."""

from faceup_solver.verdict import Verdict
from protocol.schema import Shape, number, one_of, text, texts


class Pending(Shape):
    status = one_of(["pending"])
    retry_after = number("Seconds until the same call is worth making again.")


class Hint(Shape):
    verdict = one_of(Verdict)
    move = text("If winnable: a move on a winning line.", allow_null=True)
    undo_to = number(
        "If unwinnable: undo until `moves` is this, the last position known to be winnable.",
        allow_null=True,
    )
    version = number("The attempt's version that the hint is for.")


class Stretch(Shape):
    first = number("A move's number, from 1.")
    last = number()
    extra = number("How much longer these moves made the best game that the solver can find.")


class Review(Shape):
    summary = text("The finding, as a sentence.")
    moves = number()
    par = number(allow_null=True)
    over_par = number("For a win. Negative if it beat par.", allow_null=True)
    verdict = one_of(Verdict, "Of the last position.")
    winnable_until = number("A win is known after this many moves.", allow_null=True)
    lost_at = number("The game is proven lost after this many moves.", allow_null=True)
    losing_move = text("Given if `lost_at` is one more than `winnable_until`.", allow_null=True)
    winning_line = texts("A win from `winnable_until`. Null for a won game.", allow_null=True)
    stretches = Stretch(many=True)
