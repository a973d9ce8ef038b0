from faceup_engine.game import Build, Game, Gap, Passes

THUMB_AND_POUCH = Game(
    slug="thumb-and-pouch",
    name="Thumb and Pouch",
    column_sizes=(1, 2, 3, 4, 5, 6, 7),
    build=Build.OTHER_SUIT,
    run=Build.OTHER_SUIT,
    gap=Gap.ANYTHING,
    draw_count=1,
    passes=Passes.ONE,
    foundation_return=True,
    hides_cards=True,
)
