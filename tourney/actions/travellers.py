"""One board's lines in one section, for a ruling or a mishap to work on."""

from collections.abc import Iterable, Iterator
from itertools import count

from scoring.boards import Side, Vulnerability
from scoring.display import result_label
from scoring.game import versus
from scoring.outcomes import AVERAGE_PLUS, NOT_PLAYED, NoScore, Outcome, Result
from tourney.errors import TourneyError
from tourney.models import Section, TravellerLine
from tourney.queries.numbers import Numbers
from tourney.queries.orphans import orphans, played, scored
from tourney.queries.plan import tables_of
from tourney.queries.stored import result_fields, result_of, vulnerability_of


class Lines:
    """Every line that the plan expects is here, whether or not it has been stored."""

    def __init__(self, section: Section, board: int) -> None:
        traveller = section.travellers.select_related("board").filter(board__number=board).first()
        if traveller is None:
            raise TourneyError(f"Board {board} is not in play here.")
        self.board, self.traveller, self.numbers = board, traveller, Numbers(section).full
        self.planned = [table for table in tables_of(section) if board in table.boards]
        self._lines = {line.slot: line for line in traveller.lines.all()}
        for table in self.planned:
            line = self._lines.setdefault(table.slot, TravellerLine(traveller=traveller, slot=table.slot, version=0))
            if not line.score:
                line.round, line.table = table.round, table.table
                line.seat(*table.everyone)

    def __iter__(self) -> Iterator[TravellerLine]:
        return iter(sorted(self._lines.values(), key=lambda line: (line.round, line.table, line.slot)))

    @property
    def vulnerability(self) -> Vulnerability:
        return vulnerability_of(self.traveller.board)

    def at(self, slot: str) -> TravellerLine:
        if slot not in self._lines:
            raise TourneyError(f"Board {self.board} has no such line. Choose the table again.")
        return self._lines[slot]

    def versus(self, line: TravellerLine) -> str:
        return versus(*(self.numbers[key] for key in line.everyone))

    def add(self, ns: int, ew: int, *, round: int, table: int) -> TravellerLine:
        slot = next(slot for number in count(1) if (slot := f"added-{number}") not in self._lines)
        where = {"ns_id": ns, "ew_id": ew, "round": round, "table": table}
        return self._lines.setdefault(slot, TravellerLine(traveller=self.traveller, slot=slot, version=0, **where))

    def write(self, line: TravellerLine, result: Result | None, reason: str = "", absent: Iterable[int] = ()) -> None:
        for name, value in result_fields(result).items():
            setattr(line, name, value)
        line.reason, line.absent = reason[:300], sorted(absent)
        line.version += 1
        line.save()

    def settle(self, newest: TravellerLine | None = None) -> list[str]:
        """Makes the board count once for each pair, by Law 15B, and says what that took.

        A pair's first play stands and its second is cancelled. `newest` is the line that has just been put right.
        """
        notes = self._cancel_repeats(newest) if newest else []
        real = played(self)
        for line in self:
            if (result := result_of(line)) and NoScore.NOT_PLAYED in (result.ns, result.ew):
                sides = ((line.ns_id, result.ns), (line.ew_id, result.ew))
                ns, ew = (NoScore.NOT_PLAYED if key in real else outcome for key, outcome in sides)
                if (ns, ew) != (result.ns, result.ew):
                    self.write(line, Result(ns, ew), line.reason)
        for table, side in orphans(self.planned, self):
            line = self._lines[table.slot]
            if line.score:
                line = self.add(table.ns, table.ew, round=table.round, table=table.table)
            self.write(line, one_sided(side, AVERAGE_PLUS), "Their opponents played this board at another table.")
            stranded = self.numbers[table.ns if side is Side.NS else table.ew]
            notes.append(f"{stranded} cannot play board {self.board} and is not at fault, so gets average-plus.")
        for line in self:
            if not line.score and {line.ns_id, line.ew_id} <= scored(self):
                self.write(line, NOT_PLAYED, "Both pairs played this board at other tables.")
        return notes

    def _cancel_repeats(self, newest: TravellerLine) -> list[str]:
        pairs = {newest.ns_id, newest.ew_id}
        others = {line for key, line in played(one for one in self if one is not newest).items() if key in pairs}
        notes = []
        for line in [newest] if any(other.round < newest.round for other in others) else others:
            result = result_of(line)
            first = played(one for one in self if one is not line)
            twice = " and ".join(self.numbers[key] for key in (line.ns_id, line.ew_id) if key in first)
            reason = f"{result_label(result) if result else ''} is cancelled: {twice} had already played this board."
            # Whoever has not played it is left with average-plus, since `settle` takes it from those who have.
            self.write(line, one_sided(Side.EW if line.ns_id in first else Side.NS, AVERAGE_PLUS), reason)
            notes.append(f"Board {self.board}, {self.versus(line)}: {reason}")
            notes += [
                f"{self.numbers[key]} gets average-plus on board {self.board}."
                for key in (line.ns_id, line.ew_id)
                if key not in first
            ]
        return notes


def one_sided(side: Side, outcome: Outcome) -> Result:
    return Result(outcome, NoScore.NOT_PLAYED) if side is Side.NS else Result(NoScore.NOT_PLAYED, outcome)
