"""Symmetries that shrink the search for a schedule.

A Howell looks the same when every moving pair, round and set goes up by one, so only its first round need be found.
Shorter cycles, and two cycles at once, do the like for schedules that no first round unfolds into.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

MOST_PAIRS_WITHOUT_SYMMETRY = 10
MOST_TO_PLACE = 30  # meetings that no symmetry supplies; with more, a schedule is seldom found


class Shift(NamedTuple):
    """What each pair becomes, and what each round or set becomes."""

    pairs: tuple[int, ...]
    rounds: tuple[int, ...]


@dataclass(frozen=True)
class Symmetry:
    pairs: int
    rounds: int
    cycles: tuple[int, int]  # their lengths; a second of 1 makes it plainly cyclic
    still_pairs: int = 0  # the last so many are left as they are
    still_rounds: int = 0  # likewise, and as many sets

    @property
    def order(self) -> int:
        return self.cycles[0] * self.cycles[1]

    def shifts(self) -> list[Shift]:
        return [
            Shift(self._moved(self.pairs, self.still_pairs, by), self._moved(self.rounds, self.still_rounds, by))
            for by in product(*map(range, self.cycles))
        ]

    def _moved(self, count: int, still: int, by: tuple[int, ...]) -> tuple[int, ...]:
        long, short = self.cycles
        moving = (
            item - item % self.order + (item // short + by[0]) % long * short + (item + by[1]) % short
            for item in range(count - still)
        )
        return (*moving, *range(count - still, count))


def symmetries(pairs: int, rounds: int) -> Iterator[Symmetry]:
    """For an even field. The strongest come first, being the quickest to search and the most regular to play."""
    tables = pairs // 2
    for order in range(rounds, 0, -1):
        if tables * rounds > MOST_TO_PLACE * order and pairs > MOST_PAIRS_WITHOUT_SYMMETRY:
            return
        for short in range(1, order + 1):
            if order % (short * short):
                continue
            cycles = (order // short, short)
            if rounds % order == 0:
                # Still pairs cannot meet one another, and each meets whole cycles of the others.
                for still in reversed(range(pairs % order, min(tables, pairs - rounds) + 1 if order > 1 else 1, order)):
                    yield Symmetry(pairs, rounds, cycles, still_pairs=still)
            elif pairs % order == 0:
                yield Symmetry(pairs, rounds, cycles, still_rounds=rounds % order)
