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


class Colour(StrEnum):
    """The back of one of Double Trouble's two decks."""

    BLUE = "blue"
    RED = "red"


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
    colour: Colour | None = None  # of a bid in Double Trouble

    def __str__(self) -> str:
        return str(self.action)

    @property
    def label(self) -> str:
        if not isinstance(self.action, Bid):
            return str(self)
        return f"{self.action.level}{f' {self.colour} ' if self.colour else ''}{self.action.strain.symbol}"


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
