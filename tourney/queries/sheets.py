"""The director's view of a section: a row for every line that the plan expects or that has been entered."""

from collections import Counter, defaultdict
from dataclasses import dataclass, replace

from scoring.boards import Side, Vulnerability
from scoring.checks import impossibility, oddity
from scoring.outcomes import NoScore, Result
from tourney.models import Schedule, Section, TravellerLine
from tourney.queries.matches import schedule_of
from tourney.queries.numbers import Numbers
from tourney.queries.plan import tables_of
from tourney.queries.stored import result_of, vulnerability_of

CLASH = "is on this board twice. Check the pair numbers."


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
    clash: bool = False  # one of its pairs has another result on the board

    @property
    def pending(self) -> bool:
        return self.result is not None and NoScore.PENDING in (self.result.ns, self.result.ew)


def rows_of(section: Section, *, board: int | None = None) -> list[Row]:
    """In order of board, round and table."""
    numbers = Numbers(section)
    rows: dict[tuple[int, str], Row] = {}
    for table in tables_of(section):
        for number in table.boards:
            if board in (None, number):
                pairs = numbers.short(table.ns, Side.NS), numbers.short(table.ew, Side.EW)
                rows[number, table.slot] = Row(number, table.slot, table.round, table.table, *pairs)

    schedule = schedule_of(section.session)
    lines = TravellerLine.objects.filter(traveller__section=section).select_related("traveller__board")
    deals = defaultdict(list)
    for line in lines if board is None else lines.filter(traveller__board__number=board):
        deals[line.traveller.board, _deal(line, schedule)].append(line)
    for (stored, _), traveller in deals.items():
        doubts = _doubts(traveller, vulnerability_of(stored), numbers, may_repeat=schedule is not None)
        for line in traveller:
            key = stored.number, line.slot
            if not line.score and key in rows:
                rows[key] = replace(rows[key], version=line.version)
            elif line.score or not schedule:
                pairs = numbers.short(line.ns_id, Side.NS), numbers.short(line.ew_id, Side.EW)
                doubt = doubts[line.pk]
                clash = doubt.endswith(CLASH)
                rows[key] = Row(*key, line.round, line.table, *pairs, result_of(line), line.version, doubt, clash)
    return sorted(rows.values(), key=lambda row: (row.board, row.round, row.table))


def _deal(line: TravellerLine, schedule: Schedule | None) -> object:
    """Tells apart the deals that share a board's number."""
    if schedule is None or schedule.is_multiple:
        return None
    return line.round if schedule.same_deals else (line.round, frozenset((line.ns_id, line.ew_id)))


def _doubts(
    lines: list[TravellerLine], vulnerability: Vulnerability, numbers: Numbers, *, may_repeat: bool
) -> dict[int, str]:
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
        if twice := [entrant for entrant in counted[line] if appearances[entrant] > 1 and not may_repeat]:
            doubts[line.pk] = f"Pair {numbers.full[twice[0]]} {CLASH}"
        elif reason := impossibility(result, vulnerability):
            doubts[line.pk] = reason
        elif (score := result.ns_score) is not None:
            others = scores.copy()
            others.remove(score)
            doubts[line.pk] = oddity(score, others, vulnerability)
    return doubts
