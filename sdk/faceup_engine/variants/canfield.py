from faceup_engine.game import Build, Dealer, Game, Gap, Passes

CANFIELD = Game(
    slug="canfield",
    name="Canfield",
    column_sizes=(1, 1, 1, 1),
    dealer=Dealer.RESERVE_AND_BASE,
    build=Build.ALTERNATE_COLOURS,
    run=Build.ALTERNATE_COLOURS,
    gap=Gap.RESERVE,
    draw_count=3,
    passes=Passes.UNLIMITED,
    hides_cards=True,
)
