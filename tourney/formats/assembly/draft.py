"""A game as a file words it, before its pair or team numbers are resolved into entrants."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import TYPE_CHECKING, NamedTuple

from scoring.boards import Side
from scoring.game import Both, Line, Published
from scoring.outcomes import Result

if TYPE_CHECKING:
    from scoring.cards.calls import Auction
    from scoring.cards.deal import Card
    from scoring.match import Match


@dataclass(slots=True, eq=False, repr=False)
class DraftLine:
    """One table's result, with the numbers that the file gives."""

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
    version: str = ""
    reason: str = ""
    partners: tuple[str, ...] = ()  # South and West, in an individual
    vps: Both | None = None  # as published for its match of Swiss pairs, North-South's first
    auction: "Auction | None" = None
    cards: "tuple[Card, ...]" = ()
    points: tuple[float, float] | None = None  # the file's own matchpoints, percentages or IMPs, North-South's first

    @property
    def everyone(self) -> tuple[str, ...]:
        return (self.ns, self.ew, *self.partners)

    def between(self, ns: str, ew: str, *partners: str) -> Line:
        details = self.round, self.table, self.section, self.session, self.version, self.reason
        return Line(self.board, ns, ew, self.result, *details, partners, (), self.auction, self.cards)


class DraftPair(NamedTuple):
    """What the file says of one pair. It may say so more than once."""

    place: str
    number: str
    section: str
    side: Side | None
    names: tuple[str, ...]
    member_numbers: tuple[str, ...] = ()
    is_home: bool = False  # `side` is the field that it is ranked in, not just where it sat on one line
    session: int = 1
    published: Published | None = None


class Detail(StrEnum):
    STRATUM = "stratum"
    HANDICAP = "handicap"
    PENALTY = "penalty"
    CARRY_OVER = "carry-over"
    ADJUSTMENT = "adjustment"  # USEBIO's: signed, and at 2 matchpoints for a win


@dataclass(slots=True, eq=False, repr=False)
class DraftDetail:
    """Something about an entrant besides its names, as it was typed."""

    place: str
    entrant: str
    section: str
    side: Side
    session: int
    kind: Detail
    value: str
    reason: str = ""


@dataclass(slots=True, eq=False, repr=False)
class DraftMatch:
    """A match and the lines that belong to it."""

    place: str
    match: "Match"  # its round is the file's, or 0; its boards and line-ups are left to its lines
    session: int = 1
    lines: list[DraftLine] = field(default_factory=list)
    section: str = ""


@dataclass(slots=True, eq=False, repr=False)
class Draft:
    """All that a reader has found."""

    lines: list[DraftLine] = field(default_factory=list)
    pairs: list[DraftPair] = field(default_factory=list)
    details: list[DraftDetail] = field(default_factory=list)
    boardless: list[DraftMatch] = field(default_factory=list)  # byes, and Swiss pairs' matches with only their VPs
    numbers_are_unique: bool = False  # the file vouches for it; otherwise its lines decide

    @property
    def individual(self) -> bool:
        return bool(self.lines and self.lines[0].partners)
