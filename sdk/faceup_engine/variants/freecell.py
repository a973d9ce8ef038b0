from faceup_engine.game import Build, Dealer, Game, Gap

FREECELL = Game(
    slug="freecell",
    name="FreeCell",
    column_sizes=(7, 7, 7, 7, 6, 6, 6, 6),
    dealer=Dealer.MICROSOFT,
    build=Build.ALTERNATE_COLOURS,
    run=Build.ALTERNATE_COLOURS,
    run_needs_room=True,
    gap=Gap.ANYTHING,
    cells=4,
)
