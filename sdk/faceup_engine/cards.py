"""Cards are two-letter strings, rank then suit, such as "TD"."""

Card = str
Pile = tuple[Card, ...]

RANKS = "A23456789TJQK"
SUITS = "CDHS"
ACE, KING = 1, len(RANKS)
FACE_DOWN: Card = "??"
DECK: Pile = tuple(rank + suit for suit in SUITS for rank in RANKS)

RANK = {card: RANKS.index(card[0]) + 1 for card in DECK}
SUIT = {card: SUITS.index(card[1]) for card in DECK}
IS_RED = {card: card[1] in "DH" for card in DECK}


def card_of(rank: int, suit: int) -> Card:
    return RANKS[rank - 1] + SUITS[suit]


def height_of(card: Card, base: int) -> int:
    """Its place on a foundation, from 1. Ranks count up from `base`, and wrap from King to Ace."""
    return (RANK[card] - base) % KING + 1


def card_at(height: int, suit: int, base: int) -> Card:
    return card_of((base + height - 2) % KING + 1, suit)
