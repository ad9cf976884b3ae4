"""A pairs game as a file words it, before its pair numbers are resolved into entrants."""

from dataclasses import dataclass, field

from scoring.boards import Side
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
class Draft:
    lines: list[DraftLine] = field(default_factory=list)
    pairs: list[DraftPair] = field(default_factory=list)
    numbers_are_unique: bool = False  # the file vouches for it; otherwise its lines decide
