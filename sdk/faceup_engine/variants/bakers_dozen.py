from faceup_engine.game import Build, Dealer, Game, Gap

BAKERS_DOZEN = Game(
    slug="bakers-dozen",
    name="Baker's Dozen",
    column_sizes=(4,) * 13,
    dealer=Dealer.KINGS_TO_BOTTOM,
    build=Build.ANY_SUIT,
    gap=Gap.NOTHING,
)
