"""A board's hand record: its deal, and what each declarer can make with all the cards on view."""

from collections.abc import Mapping
from dataclasses import dataclass

from scoring.boards import Seat
from scoring.cards.deal import Deal
from scoring.contracts import BOOK, Strain

CELLS = tuple((seat, strain) for seat in Seat for strain in Strain)


@dataclass(frozen=True, slots=True)
class DoubleDummy:
    cells: tuple[int | None, ...]  # beside `CELLS`; None where the tricks are not known

    @classmethod
    def as_published(cls, tricks: Mapping[tuple[Seat, Strain], int]) -> "DoubleDummy":
        """Some programs work out only the contracts that make, and write one filler in every other cell.

        A true table seldom has only one figure below seven, and can be worked out again if it does.
        """
        low = [count for count in tricks.values() if count <= BOOK]
        filler = low[0] if len(set(low)) == 1 and len(low) > 4 else None
        return cls(tuple(None if tricks.get(cell) == filler else tricks.get(cell) for cell in CELLS))

    @property
    def complete(self) -> bool:
        return None not in self.cells

    def tricks(self, declarer: Seat, strain: Strain) -> int | None:
        return self.cells[CELLS.index((declarer, strain))]


@dataclass(frozen=True, slots=True)
class HandRecord:
    deal: Deal
    dealer: Seat
    double_dummy: DoubleDummy | None = None
