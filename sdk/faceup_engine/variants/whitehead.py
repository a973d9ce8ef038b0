from faceup_engine.game import Build, Game, Gap, Passes

WHITEHEAD = Game(
    slug="whitehead",
    name="Whitehead",
    column_sizes=(1, 2, 3, 4, 5, 6, 7),
    build=Build.SAME_COLOUR,
    run=Build.SAME_SUIT,
    gap=Gap.ANYTHING,
    draw_count=1,
    passes=Passes.ONE,
    foundation_return=True,
)
