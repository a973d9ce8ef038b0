"""The first two games' relatives, hosted or not. They use every rule that can be declared."""

from dataclasses import replace

from faceup_engine import GAMES, Build, Dealer, Gap, deal, play_line
from faceup_engine.variants import FREECELL, GOOD_MEASURE, WHITEHEAD
from tests.support.deals import reference

KLONDIKE = replace(GAMES["saratoga"], slug="klondike", name="Klondike", hides_cards=True)
DRAW_ONE = replace(KLONDIKE, slug="klondike-draw-1", draw_count=1)
THUMB_AND_POUCH = replace(
    WHITEHEAD,
    slug="thumb-and-pouch",
    name="Thumb and Pouch",
    build=Build.OTHER_SUIT,
    run=Build.OTHER_SUIT,
    hides_cards=True,
)
CANFIELD = replace(
    KLONDIKE,
    slug="canfield",
    name="Canfield",
    column_sizes=(1, 1, 1, 1),
    dealer=Dealer.RESERVE_AND_BASE,
    gap=Gap.RESERVE,
    foundation_return=False,
)
RELATIVES = {
    game.slug: game
    for game in (GOOD_MEASURE, FREECELL, WHITEHEAD, KLONDIKE, DRAW_ONE, THUMB_AND_POUCH, CANFIELD)
}


def walks(slug):
    """Deals and long legal lines, from a separate implementation of the rules."""
    return [row for row in reference(slug).values() if "walk" in row]


def part_way(game, dice):
    row = dice.choice(walks(game.slug))
    line = row["walk"].split()
    return play_line(game, deal(game, row["seed"]), line[: dice.randint(0, len(line))])
