from faceup_engine.game import Build, Game, Gap

BAKERS_DOZEN = Game(
    slug="bakers-dozen",
    name="Baker's Dozen",
    column_sizes=(4,) * 13,
    kings_to_bottom=True,
    build=Build.ANY_SUIT,
    gap=Gap.NOTHING,
)
