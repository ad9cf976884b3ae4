"""The director's view of a section: a row for every line that the plan expects or that has been entered."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from scoring.boards import Side, Vulnerability
from scoring.checks import impossibility, oddity
from scoring.outcomes import NoScore, Result
from tourney.models import Section, TravellerLine
from tourney.models.plan import slot_name
from tourney.queries.numbers import Numbers
from tourney.queries.stored import result_of, vulnerability_of


@dataclass(frozen=True, slots=True)
class Row:
    board: int
    slot: str
    round: int
    table: int
    ns: str
    ew: str
    result: Result | None = None
    version: int = 0  # 0 until something has been entered
    doubt: str = ""

    @property
    def pending(self) -> bool:
        return self.result is not None and NoScore.PENDING in (self.result.ns, self.result.ew)


def rows_of(section: Section, *, board: int | None = None) -> list[Row]:
    """In order of board, round and table."""
    numbers = Numbers(section)
    rows: dict[tuple[int, str], Row] = {}
    for round, table, ns, ew, boards in section.seatings.values_list("round", "table", "ns", "ew", "boards"):
        for number in boards:
            if board in (None, number):
                pairs = numbers.short(ns, Side.NS), numbers.short(ew, Side.EW)
                rows[number, slot_name(round, table)] = Row(number, slot_name(round, table), round, table, *pairs)

    lines = TravellerLine.objects.filter(traveller__section=section).select_related("traveller__board")
    travellers = defaultdict(list)
    for line in lines if board is None else lines.filter(traveller__board__number=board):
        travellers[line.traveller.board].append(line)
    for stored, traveller in travellers.items():
        doubts = _doubts(traveller, vulnerability_of(stored), numbers)
        for line in traveller:
            key = stored.number, line.slot
            pairs = numbers.short(line.ns_id, Side.NS), numbers.short(line.ew_id, Side.EW)
            if not line.score and key in rows:
                pairs = rows[key].ns, rows[key].ew
            rows[key] = Row(*key, line.round, line.table, *pairs, result_of(line), line.version, doubts[line.pk])
    return sorted(rows.values(), key=lambda row: (row.board, row.round, row.table))


def _doubts(lines: list[TravellerLine], vulnerability: Vulnerability, numbers: Numbers) -> dict[int, str]:
    results = {line: result for line in lines if (result := result_of(line))}
    counted = {
        line: [
            entrant
            for entrant, outcome in ((line.ns_id, result.ns), (line.ew_id, result.ew))
            if outcome is not NoScore.NOT_PLAYED
        ]
        for line, result in results.items()
    }
    appearances = Counter(entrant for entrants in counted.values() for entrant in entrants)
    scores = [score for result in results.values() if (score := result.ns_score) is not None]
    doubts: dict[int, str] = defaultdict(str)
    for line, result in results.items():
        if twice := [entrant for entrant in counted[line] if appearances[entrant] > 1]:
            doubts[line.pk] = f"Pair {numbers.full[twice[0]]} is on this board twice. Check the pair numbers."
        elif reason := impossibility(result, vulnerability):
            doubts[line.pk] = reason
        elif (score := result.ns_score) is not None:
            others = scores.copy()
            others.remove(score)
            doubts[line.pk] = oddity(score, others, vulnerability)
    return doubts
