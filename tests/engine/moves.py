from faceup_engine import DECK, DRAW, FOUNDATION, CardMove, IllegalMove, Place, play

TARGETS = [FOUNDATION, *map(Place.column, range(1, 15)), *map(Place.cell, range(1, 6))]
EVERY_MOVE = [DRAW, *(CardMove(card, target) for card in DECK for target in TARGETS)]


def refusal_of(game, board, move):
    try:
        play(game, board, move)
    except IllegalMove as refusal:
        return refusal.reason, refusal.parameters
    return None
