from faceup_engine.game import Build, Dealer, Game, Gap

GOOD_MEASURE = Game(
    slug="good-measure",
    name="Good Measure",
    column_sizes=(5,) * 10,
    dealer=Dealer.TWO_ACES_HOME,
    build=Build.ANY_SUIT,
    gap=Gap.NOTHING,
)
