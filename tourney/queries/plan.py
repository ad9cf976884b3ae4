"""A section's plan, laid out to be read."""

from dataclasses import dataclass

from scoring.boards import Side
from scoring.display import number_ranges
from tourney.models import Section
from tourney.queries.numbers import Numbers


@dataclass(frozen=True)
class Cell:
    ns: str
    ew: str
    boards: str


@dataclass(frozen=True)
class Plan:
    section: Section
    entrants: int
    rounds: list[int]
    tables: dict[int, list[Cell | None]]  # a cell for each round; None while the table is idle


def plan_of(section: Section) -> Plan:
    numbers = Numbers(section)
    cells = {
        (seating.table, seating.round): Cell(
            numbers.short(seating.ns_id, Side.NS), numbers.short(seating.ew_id, Side.EW), number_ranges(seating.boards)
        )
        for seating in section.seatings.all()
    }
    rounds = sorted({round for _, round in cells})
    tables = {table: [cells.get((table, round)) for round in rounds] for table in sorted({at for at, _ in cells})}
    return Plan(section, len(numbers.full), rounds, tables)
