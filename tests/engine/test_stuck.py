import pytest

from faceup_engine.dealing import deal
from faceup_engine.rules import play
from faceup_engine.stuck import is_stuck
from faceup_engine.variants import GAMES
from tests.support.deals import BAKERS, SARATOGA, position, reference, winning_lines

WALLS = ("5C KC", "5D KD", "5H KH", "5S KS", "6C JC", "6D JS")


def saratoga(*columns, **rest):
    return position(SARATOGA, *columns, *WALLS[: 7 - len(columns)], **rest)


def test_part_of_a_run_can_be_the_way_on():
    # 8S can only shuttle between the red nines, but doing so frees 9H for its foundation.
    assert not is_stuck(SARATOGA, saratoga("2C 9H 8S", "3C 9D", home=(0, 0, 8, 0)))
    assert is_stuck(SARATOGA, saratoga("2C 9H 8S", "3C 9D", home=(0, 0, 1, 0)))


def test_a_card_back_from_a_foundation_can_be_the_way_on():
    assert not is_stuck(SARATOGA, saratoga("9C 4S", "AD 2C", home=(0, 0, 3, 0)))
    assert is_stuck(SARATOGA, saratoga("9C 4S", "AD 8C", home=(0, 0, 3, 0)))


@pytest.mark.parametrize(
    ("waste", "stock", "stuck"),
    [
        ("", "AC 3D 3H AD 3S 3C", True),
        ("", "3D 3H AC AD 3S 3C", False),
        ("3D", "3H 3S AC 3C 8D", False),  # reached only in the shifted first pass
        ("3D", "3H AC 3S 3C 8D", False),  # reached only after the redeal
        ("3D", "AC 3H 3S AD 8D", True),
        ("", "3D 3H 3S 3C AC", False),  # the last card is always reached
    ],
)
def test_every_pass_of_the_stock_is_considered(waste, stock, stuck):
    assert is_stuck(SARATOGA, saratoga("8C", waste=waste, stock=stock)) is stuck


def test_shuttling_is_not_progress():
    assert is_stuck(BAKERS, position(BAKERS, "2C 9H 8S", "3C 9D"))
    assert not is_stuck(BAKERS, position(BAKERS, "2C 7H 8S", "3C 9D"))


def test_thousands_of_ways_to_shuttle_are_still_stuck():
    def pairs(wall, host, guest):
        return [f"{wall}{suit} {host}{suit} {guest}{suit}" for suit in "CD"] + [
            f"{wall}{suit} {host}{suit}" for suit in "HS"
        ]

    columns = (*pairs(*"K98"), *pairs(*"J65"), *pairs(*"Q32"))
    assert is_stuck(BAKERS, position(BAKERS, *columns))
    assert not is_stuck(BAKERS, position(BAKERS, *columns, home=(1, 0, 0, 0)))


@pytest.mark.parametrize("slug", GAMES)
def test_no_position_on_a_winning_line_is_stuck(slug):
    game = (GAMES)[slug]
    for seed, row in reference(slug).items():
        for line in winning_lines(row):
            board = deal(game, seed)
            for move in line:
                board, _ = play(game, board, move)
                assert not is_stuck(game, board)
