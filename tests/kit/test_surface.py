"""Bots are written against these names, so one may be added here but never taken away."""

from importlib import import_module

import pytest

from tests.support.tools import ROOT

PUBLIC = {
    "faceup_client": """
        Action Advice Analysis Attempt AttemptOver AttemptSummary BadLayout BadNotation BadReply
        Board Bot Client Club ClubName CsrfFailed Daily DealIsLive Entry Evidence FaceUpError
        FairPlay Forbidden Hint IllegalMove InvalidRequest JoinedClub LimitReached LiveStandings
        LossReason Member MethodNotAllowed MoveVerdict NoMoreDeals NotAuthenticated NotFound
        NotStarted Player Profile Puzzle PuzzleOutcome Race RaceFull RaceStarted Racer RateLimited
        Refusal Replay Review Season SeasonStanding SelfDecision ServerError Standing TooLarge
        Tournament TournamentGame TournamentOver TournamentStanding TournamentStarted Unavailable
        Unreachable VersionConflict Win
    """,
    "faceup_engine": """
        Area BadDeclaration BadLayout BadNotation BadSeed Board BoardJson Build Card CardMove
        Carried DECK DRAW Dealer Drew FACE_DOWN FOUNDATION GAMES Game Gap IS_RED IllegalMove
        Knowledge LossCode LossReason Move Passes Place RANK RANKS Reason Redealt SUIT SUITS Step
        deal format_line is_stuck legal_moves parse_layout parse_line parse_move play play_line
        take_back view why_lost
    """,
    "faceup_gym": "SolitaireEnv policy_bot",
    "faceup_lab": "Audit Fault TournamentAudit",
    "faceup_sdk": "__version__",
    "faceup_solver": """
        Analysis Cause Chance MoveVerdict Review Solution SolverFailed Stretch Verdict analyse
        chances plan review solve
    """,
}


@pytest.mark.parametrize("package", PUBLIC)
def test_the_public_names(package):
    module = import_module(package)
    assert sorted(module.__all__) == PUBLIC[package].split()
    assert all(hasattr(module, name) for name in module.__all__)
    assert not hasattr(module, "no_such_name")


def test_every_package_of_the_kit_is_listed_and_marked_as_typed():
    for file in (ROOT / "sdk").glob("*/__init__.py"):
        assert file.parent.name in PUBLIC
        assert file.with_name("py.typed").exists()
