"""How a file's game goes on from an earlier session or an earlier stage."""

import datetime
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction

from scoring.game import Game


@dataclass(frozen=True, slots=True)
class SessionGame:
    """One session of an event, and how it goes on from the one before."""

    game: Game  # with its own date, deals and ids, and no score from the session before
    carry: str  # "none", "full" or "half"
    earlier_ids: Mapping[str, str]  # each entrant's id in the session before


@dataclass(frozen=True, slots=True)
class Qualified:
    """An entrant of a stage's first session, and who it was in the last session of an earlier stage."""

    id: str
    group: int  # which of the earlier stages, since two may have one title
    title: str
    date: datetime.date
    was: str
    score: Fraction


@dataclass(frozen=True, slots=True)
class StageLink:
    carry: str  # a `stages.CarryRule`
    cap: int | None = None
    qualified: tuple[Qualified, ...] = ()
