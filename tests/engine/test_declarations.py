"""A declaration that is not understood fails loudly, and never plays as something else."""

from dataclasses import dataclass, fields, replace

import pytest

from faceup_engine import GAMES, BadDeclaration, Build, Game, Gap, Passes, deal, parse_layout
from faceup_engine.variants import CANFIELD, FREECELL, KLONDIKE
from faceup_solver.search import solve
from tests.support.deals import BAKERS, SARATOGA


@pytest.mark.parametrize(
    ("game", "change", "complaint"),
    [
        (BAKERS, {"build": "same-suit"}, "build cannot be 'same-suit'"),
        (BAKERS, {"gap": Build.ANY_SUIT}, "gap cannot be"),
        (BAKERS, {"run": True}, "run cannot be True"),
        (BAKERS, {"dealer": "by-hand"}, "dealer cannot be"),
        (BAKERS, {"column_sizes": [4] * 13}, "column_sizes cannot be"),
        (BAKERS, {"column_sizes": (2,) * 26}, "1 to 13 columns"),
        (BAKERS, {"column_sizes": (52, 0)}, "each column is dealt a card"),
        (BAKERS, {"column_sizes": (5,) * 13}, "fits in one deck"),
        (BAKERS, {"column_sizes": (4,) * 12}, "cards left over"),
        (BAKERS, {"draw_count": 1, "passes": Passes.ONE}, "cards left over"),
        (BAKERS, {"run_needs_room": True}, "only a run can need room"),
        (BAKERS, {"cells": 10}, "at most 9 cells"),
        (SARATOGA, {"passes": Passes.NONE}, "a stock has passes"),
        (SARATOGA, {"draw_count": -3}, "not negative"),
        (SARATOGA, {"gap": Gap.RESERVE}, "a reserve that fills gaps is dealt"),
        (CANFIELD, {"gap": Gap.KING}, "Aces are low"),
    ],
)
def test_the_engine_refuses_what_makes_no_sense(game, change, complaint):
    with pytest.raises(BadDeclaration, match=complaint):
        replace(game, **change)


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_clients_are_told_every_rule(game):
    told = game.rules_json()
    for field in fields(Game)[2:]:
        value = getattr(game, field.name)
        assert told[field.name] == (list(value) if isinstance(value, tuple) else value)


@dataclass(frozen=True, kw_only=True)
class WithANewRule(Game):
    jokers: int = 2


@pytest.mark.parametrize(
    "game",
    [
        replace(CANFIELD, gap=Gap.ANYTHING),
        replace(SARATOGA, run=Build.SAME_SUIT),
        WithANewRule(**{field.name: getattr(BAKERS, field.name) for field in fields(Game)}),
    ],
    ids=lambda game: game.slug,
)
def test_the_solver_refuses_rules_that_its_pruning_is_not_sound_for(game):
    with pytest.raises(BadDeclaration, match="The solver does not understand"):
        solve(game, deal(game, 1), 1)


@pytest.mark.parametrize("game", [FREECELL, KLONDIKE], ids=lambda game: game.slug)
def test_a_layout_gets_its_cells_and_face_down_cards_from_the_game(game):
    assert parse_layout(game, deal(game, 1).to_text()) == deal(game, 1)


def test_board_text_has_every_card():
    assert deal(CANFIELD, 1).to_text().splitlines()[1:4] == [
        "Foundations: C-0 D-K H-0 S-0",
        "Reserve: 9D 3D 4S TD AD JH 7S 4C TC 7H TH 5C 7C",
        "QS",
    ]
    assert deal(KLONDIKE, 1).to_text().splitlines()[3] == "<TC> <6H> AC"
