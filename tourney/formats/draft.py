"""A game as a file words it, before its pair or team numbers are resolved into entrants."""

from dataclasses import dataclass, field

from scoring.boards import Side
from scoring.game import Line, Match
from scoring.outcomes import Result


@dataclass(slots=True)
class DraftLine:
    place: str  # where a message should point: "row 7"
    board: int
    ns: str
    ew: str
    result: Result
    section: str = ""
    session: int = 1
    round: int = 0
    table: int = 0
    names: tuple[tuple[str, ...], tuple[str, ...]] = ((), ())  # who sat N-S and E-W, in a teams event

    def between(self, ns: str, ew: str) -> Line:
        return Line(self.board, ns, ew, self.result, self.round, self.table, self.section, self.session)


@dataclass(frozen=True, slots=True)
class DraftPair:
    """What the file says of one pair. It may say so more than once."""

    place: str
    number: str
    section: str
    side: Side | None
    names: tuple[str, ...]
    member_numbers: tuple[str, ...] = ()
    is_home: bool = False  # `side` is the field that it is ranked in, not just where it sat on one line


@dataclass(slots=True)
class DraftMatch:
    place: str
    match: Match  # its round is the file's, or 0; its boards and line-ups are left to its lines
    session: int = 1
    lines: list[DraftLine] = field(default_factory=list)


@dataclass(slots=True)
class Draft:
    lines: list[DraftLine] = field(default_factory=list)
    pairs: list[DraftPair] = field(default_factory=list)
    byes: list[DraftLine] = field(default_factory=list)  # `ns` is the team that has one
    numbers_are_unique: bool = False  # the file vouches for it; otherwise its lines decide
