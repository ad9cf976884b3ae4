"""A section's plan, laid out to be read."""

from dataclasses import dataclass

from scoring.boards import Side
from scoring.display import number_ranges
from tourney.models import Match, Section, TravellerLine
from tourney.models.plan import slot_name
from tourney.queries.numbers import Numbers


@dataclass(frozen=True, slots=True)
class Table:
    """Who should play which boards at one table in one round."""

    slot: str
    round: int
    table: int
    ns: int
    ew: int
    boards: list[int]


def tables_of(section: Section) -> list[Table]:
    """From the movement, or where there is none, from the matches."""
    seatings = section.seatings.values_list("round", "table", "ns", "ew", "boards")
    tables = [Table(slot_name(*seating[:2]), *seating) for seating in seatings]
    for match in () if tables else Match.objects.filter(round__section=section).select_related("round"):
        if match.away_id:
            round, teams = match.round.number, (match.home_id, match.away_id)
            tables.append(Table(match.slot(home=True), round, match.home_table, *teams, match.boards))
            if section.session.event.is_teams:
                tables.append(Table(match.slot(home=False), round, match.away_table, teams[1], teams[0], match.boards))
    return tables


def round_in_play(section: Section) -> int:
    """The latest with a result at the table; 0 before there is any. An award may have been given ahead."""
    lines = TravellerLine.objects.filter(traveller__section=section, reason="").exclude(score="")
    return max(lines.values_list("round", flat=True), default=0)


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
