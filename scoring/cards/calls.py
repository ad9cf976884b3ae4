"""The calls of an auction."""

from dataclasses import dataclass
from enum import StrEnum

from scoring.boards import Seat
from scoring.contracts import Strain
from scoring.errors import ScoringError


class Action(StrEnum):
    PASS = "Pass"
    DOUBLE = "X"
    REDOUBLE = "XX"


@dataclass(frozen=True, slots=True)
class Bid:
    level: int
    strain: Strain

    def __str__(self) -> str:
        return f"{self.level}{self.strain}"


@dataclass(frozen=True, slots=True)
class Call:
    action: Bid | Action
    alerted: bool = False
    note: str = ""  # what it was said to mean

    def __str__(self) -> str:
        return str(self.action)

    @property
    def label(self) -> str:
        return f"{self.action.level}{self.action.strain.symbol}" if isinstance(self.action, Bid) else str(self)


@dataclass(frozen=True, slots=True)
class Auction:
    """As it was recorded, so it may be unfinished or illegal."""

    dealer: Seat
    calls: tuple[Call, ...]


_SPELLINGS: dict[str, Bid | Action] = {
    **dict.fromkeys(("P", "PASS"), Action.PASS),
    **dict.fromkeys(("X", "D", "DBL", "DOUBLE"), Action.DOUBLE),
    **dict.fromkeys(("XX", "R", "RDBL", "REDOUBLE"), Action.REDOUBLE),
    **{
        f"{level}{name}": Bid(level, strain)
        for level in range(1, 8)
        for strain in Strain
        for name in (strain, strain[0])
    },
}


def parse_call(text: str) -> Call:
    """A closing ! is an alert."""
    if action := _SPELLINGS.get(text.strip().upper().rstrip("!")):
        return Call(action, "!" in text)
    raise ScoringError(f"“{text[:20]}” is not a call. Write it like 1NT, 4S, Pass, X or XX.")
