import pytest

from faceup_engine.dealing import BadSeed, clean_seed, deal
from faceup_engine.rules import legal_moves, play, play_line
from faceup_engine.variants import FREECELL, GAMES
from tests.support.deals import reference, winning_lines
from tests.support.relatives import RELATIVES, walks


def count_sequences(game, board, length):
    moves = legal_moves(game, board)
    if length == 1:
        return len(moves)
    return sum(count_sequences(game, play(game, board, move)[0], length - 1) for move in moves)


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_layouts_lines_and_move_trees_are_as_in_other_implementations(game):
    for seed, row in reference(game.slug).items():
        board = deal(game, seed)
        assert board.to_json() == row["board"], seed
        for line in winning_lines(row):
            assert play_line(game, board, line).is_won, seed
        for length, count in enumerate(row.get("move_tree") or [], 1):
            assert count_sequences(game, board, length) == count, seed


@pytest.mark.parametrize("game", RELATIVES.values(), ids=RELATIVES)
def test_every_rule_that_can_be_declared_plays_as_in_another_implementation(game):
    assert walks(game.slug)
    for row in walks(game.slug):
        board = deal(game, row["seed"])
        for move, choices in zip(row["walk"].split(), row["choices"], strict=True):
            assert len(legal_moves(game, board)) == choices
            board, _ = play(game, board, move)
        assert board.to_json() == row["after_walk"]


def test_only_microsofts_own_numbers_are_dealt_its_way():
    assert deal(FREECELL, 1).tableau[0] == ("JD", "KD", "2S", "4C", "3S", "6D", "6S")
    # Its generator would give each pair one deal.
    assert deal(FREECELL, 2**31 + 1) != deal(FREECELL, 1)
    assert deal(FREECELL, 2**31) != deal(FREECELL, 0)


@pytest.mark.parametrize(
    ("raw", "seed"), [(" My-Deal\n", "my-deal"), (7, "7"), ("007", "7"), ("0", "0"), ("0a", "0a")]
)
def test_seeds_are_tidied(raw, seed):
    assert clean_seed(raw) == seed


@pytest.mark.parametrize("raw", ["", " ", "a" * 65, "a b", "é", "٣", "a\0", "\u212a"])
def test_bad_seeds(raw):
    with pytest.raises(BadSeed):
        clean_seed(raw)
