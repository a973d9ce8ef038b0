from faceup_engine.game import Build, Game, Gap, Passes

KLONDIKE_DRAW_1 = Game(
    slug="klondike-draw-1",
    name="Klondike (draw 1)",
    column_sizes=(1, 2, 3, 4, 5, 6, 7),
    build=Build.ALTERNATE_COLOURS,
    run=Build.ALTERNATE_COLOURS,
    gap=Gap.KING,
    draw_count=1,
    passes=Passes.UNLIMITED,
    foundation_return=True,
    hides_cards=True,
)
