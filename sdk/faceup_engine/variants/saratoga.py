from faceup_engine.game import Build, Game, Gap

SARATOGA = Game(
    slug="saratoga",
    name="Saratoga",
    column_sizes=(1, 2, 3, 4, 5, 6, 7),
    build=Build.ALTERNATE_COLOURS,
    gap=Gap.KING,
    moves_runs=True,
    draw_count=3,
    foundation_return=True,
)
