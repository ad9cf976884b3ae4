"""What happened on a board at one table.

Each side has its own `Outcome`, seen from that side: a table score, a weighted score, an artificial award, or no
score. A `Result` is the two outcomes, with the contract and the lead where they are known. In Double Trouble it may
have a second contract, and its score is then the sum of the two.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum
from fractions import Fraction

from scoring.boards import Side, Vulnerability
from scoring.contracts import Play


@dataclass(frozen=True, slots=True)
class TableScore:
    """An ordinary score, such as 420 or -50."""

    points: int

    @property
    def parts(self) -> tuple[tuple[int, int], ...]:
        return ((self.points, 1),)

    def __neg__(self) -> "TableScore":
        return TableScore(-self.points)


@dataclass(frozen=True, slots=True)
class Weighted:
    """Scores with weights that add up to 1 (Law 12C1c)."""

    parts: tuple[tuple[int, Fraction], ...]

    def __neg__(self) -> "Weighted":
        return Weighted(tuple((-points, weight) for points, weight in self.parts))


@dataclass(frozen=True, slots=True)
class Artificial:
    """A share of the top (Law 12C2). A variable award may follow the pair's own percentage instead."""

    percent: Fraction
    variable: bool = False

    @property
    def sign(self) -> int:
        """1 above average, -1 below it, and 0 for average itself."""
        return (self.percent > 50) - (self.percent < 50)


class NoScore(Enum):
    """Counts neither for the pair nor in its maximum. A pending board (a late play) still expects a result."""

    NOT_PLAYED = "NP"
    PENDING = "LP"


_PENDING = NoScore.PENDING  # an enum's members are slow to look up, and every line of a game is asked
Compared = TableScore | Weighted
Outcome = TableScore | Weighted | Artificial | NoScore

AVERAGE_PLUS = Artificial(Fraction(60), variable=True)
AVERAGE = Artificial(Fraction(50), variable=True)
AVERAGE_MINUS = Artificial(Fraction(40), variable=True)
AVERAGES = {average.sign: average for average in (AVERAGE_PLUS, AVERAGE, AVERAGE_MINUS)}


@dataclass(frozen=True, slots=True)
class Result:
    """Both sides' outcomes."""

    ns: Outcome
    ew: Outcome
    play: Play | None = None
    lead: str = ""  # suit, then rank: "HK", "DT"
    play2: Play | None = None  # with the other deck. Never without `play`, to which the lead belongs

    @classmethod
    def of_score(cls, ns_score: int, play: Play | None = None, lead: str = "") -> "Result":
        return cls(TableScore(ns_score), TableScore(-ns_score), play, lead)

    @classmethod
    def of_plays(cls, plays: Sequence[Play], vulnerability: Vulnerability, lead: str = "") -> "Result":
        """None for a passed-out board, one for an ordinary board, or two."""
        return cls.of_score(sum(play.ns_score(vulnerability) for play in plays), lead=lead).with_plays(plays)

    @property
    def plays(self) -> tuple[Play, ...]:
        return tuple(filter(None, (self.play, self.play2)))

    @property
    def sole_play(self) -> Play | None:
        """The contract, unless it is only half of the story."""
        return None if self.play2 else self.play

    def with_plays(self, plays: Sequence[Play]) -> "Result":
        play, play2, *_ = *plays, None, None
        return replace(self, play=play, play2=play2)

    def of(self, side: Side) -> Outcome:
        return self.ns if side is Side.NS else self.ew

    @property
    def pending(self) -> bool:
        return self.ns is _PENDING or self.ew is _PENDING

    @property
    def ns_score(self) -> int | None:
        """North-South's score when the two sides share one ordinary result, else None."""
        ns, ew = self.ns, self.ew
        if isinstance(ns, TableScore) and isinstance(ew, TableScore) and ns.points == -ew.points:
            return ns.points
        return None


NOT_PLAYED = Result(NoScore.NOT_PLAYED, NoScore.NOT_PLAYED)
