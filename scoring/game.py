"""A game as it was played: the one value that both the file readers and the database produce.

An entrant is whoever is ranked. A field is a group ranked together: "NS" and "EW" where there are two winners,
else "all". A line is one table's result on one board.
"""

import datetime
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from scoring import boards
from scoring.boards import Side, Vulnerability
from scoring.outcomes import Result
from scoring.rules import DEFAULT_RULES, Rules

ALL = "all"
FIELD_LABELS = {"NS": "North-South", "EW": "East-West", ALL: "All pairs"}


class Method(StrEnum):
    MATCHPOINTS = "matchpoints"


@dataclass(frozen=True, slots=True)
class Entrant:
    id: str  # unique in the game
    names: tuple[str, ...] = ()
    field: str = ALL
    section: str = ""
    member_numbers: tuple[str, ...] = ()  # beside `names`; never shown to the public

    @property
    def label(self) -> str:
        return " & ".join(self.names) or f"Pair {self.id}"


@dataclass(frozen=True, slots=True)
class Line:
    board: int
    ns: str
    ew: str
    result: Result
    round: int = 0  # 0 where it is not known, as for `table`
    table: int = 0
    section: str = ""
    session: int = 1

    def entrant(self, side: Side) -> str:
        return self.ns if side is Side.NS else self.ew


@dataclass(frozen=True, slots=True)
class Game:
    entrants: tuple[Entrant, ...]
    lines: tuple[Line, ...]
    title: str = ""
    club: str = ""
    date: datetime.date | None = None
    method: Method = Method.MATCHPOINTS
    rules: Rules = DEFAULT_RULES
    markings: Mapping[int, Vulnerability] = field(default_factory=dict)  # boards marked against Law 2

    def vulnerability(self, board: int) -> Vulnerability:
        return self.markings.get(board) or boards.vulnerability(board)
