from faceup_engine.game import Build, Game, Gap, Passes

KLONDIKE = Game(
    slug="klondike",
    name="Klondike",
    column_sizes=(1, 2, 3, 4, 5, 6, 7),
    build=Build.ALTERNATE_COLOURS,
    run=Build.ALTERNATE_COLOURS,
    gap=Gap.KING,
    draw_count=3,
    passes=Passes.UNLIMITED,
    foundation_return=True,
    hides_cards=True,
)
