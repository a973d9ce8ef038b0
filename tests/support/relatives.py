"""The first two games' relatives, which have walks on file."""

from faceup_engine import GAMES, deal, play_line
from tests.support.deals import reference

RELATIVES = dict([*GAMES.items()][2:])
HIDDEN = {slug: game for slug, game in GAMES.items() if game.hides_cards}


def walks(slug):
    """Deals and long legal lines, from a separate implementation of the rules."""
    return [row for row in reference(slug).values() if "walk" in row]


def part_way(game, dice):
    row = dice.choice(walks(game.slug))
    line = row["walk"].split()
    return play_line(game, deal(game, row["seed"]), line[: dice.randint(0, len(line))])
