"""Shuffling and dealing."""

import random

from scoring.cards.deal import PACK, Deal, Hand

# A seeded generator can be predicted from a few of its deals, so this one asks the operating system.
_UNPREDICTABLE = random.SystemRandom()


def random_deal(chance: random.Random = _UNPREDICTABLE) -> Deal:
    pack = chance.sample(PACK, len(PACK))
    return Deal(tuple(Hand(frozenset(pack[seat::4])) for seat in range(4)))
