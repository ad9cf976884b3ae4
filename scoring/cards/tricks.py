"""Who wins a trick (Law 44)."""

from collections.abc import Sequence

from scoring.cards.deal import Card
from scoring.contracts import Strain


def winning_card(trick: Sequence[Card], trumps: Strain) -> Card:
    """The trick is in the order played."""
    return max(trick, key=lambda card: (card.suit is trumps, card.suit is trick[0].suit, card.rank))
