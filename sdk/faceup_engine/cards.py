"""Cards are two-letter strings, rank then suit, such as "TD"."""

Card = str
Pile = tuple[Card, ...]

RANKS = "A23456789TJQK"
SUITS = "CDHS"
KING = len(RANKS)
DECK: Pile = tuple(rank + suit for suit in SUITS for rank in RANKS)

RANK = {card: RANKS.index(card[0]) + 1 for card in DECK}
SUIT = {card: SUITS.index(card[1]) for card in DECK}
IS_RED = {card: card[1] in "DH" for card in DECK}


def card_of(rank: int, suit: int) -> Card:
    return RANKS[rank - 1] + SUITS[suit]
