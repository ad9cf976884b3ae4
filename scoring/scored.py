"""A scored game: every figure that a page, a printout or a file shows. They do no arithmetic of their own."""

from collections import defaultdict
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from scoring.boards import Seat, Side, Vulnerability
from scoring.game import Entrant, Game, Line
from scoring.outcomes import Outcome


@dataclass(frozen=True, slots=True)
class Award:
    """What one side earned on one board."""

    points: Fraction
    top: int

    @property
    def percent(self) -> Fraction | None:
        return 100 * self.points / self.top if self.top else None


@dataclass(frozen=True, slots=True)
class ScoredLine:
    line: Line
    ns: Award | None  # None for a side with no score
    ew: Award | None


@dataclass(frozen=True, slots=True)
class ScoredBoard:
    number: int
    session: int
    dealer: Seat
    vulnerability: Vulnerability
    top: int
    lines: tuple[ScoredLine, ...]


@dataclass(frozen=True, slots=True)
class Standing:
    entrant: Entrant
    score: Fraction  # the total that ranks, factored to the most boards played
    percent: Fraction | None
    boards: int
    raw: Fraction  # the plain sum of the boards
    rank: int | None = None  # within the entrant's field; None until it has a score
    tied: bool = False

    @property
    def place(self) -> str:
        return "" if self.rank is None else f"{self.rank}{'=' * self.tied}"


@dataclass(frozen=True, slots=True)
class CardLine:
    """One board of a scorecard, from the entrant's own side."""

    board: ScoredBoard
    line: Line
    side: Side
    opponent: Entrant
    award: Award | None

    @property
    def outcome(self) -> Outcome:
        return self.line.result.of(self.side)


@dataclass(frozen=True)
class ScoredGame:
    game: Game
    standings: tuple[Standing, ...]  # field by field, best first
    boards: tuple[ScoredBoard, ...]
    method_note: str  # how it was scored, in a line fit to print

    @cached_property
    def entrants(self) -> dict[str, Entrant]:
        return {entrant.id: entrant for entrant in self.game.entrants}

    @cached_property
    def fields(self) -> dict[str, list[Standing]]:
        fields = defaultdict(list)
        for standing in self.standings:
            fields[standing.entrant.field].append(standing)
        return dict(fields)

    @cached_property
    def cards(self) -> dict[str, list[CardLine]]:
        """Each entrant's scorecard, by id, in board order."""
        cards: dict[str, list[CardLine]] = {key: [] for key in self.entrants}
        for board in self.boards:
            for scored in board.lines:
                line = scored.line
                cards[line.ns].append(CardLine(board, line, Side.NS, self.entrants[line.ew], scored.ns))
                cards[line.ew].append(CardLine(board, line, Side.EW, self.entrants[line.ns], scored.ew))
        return cards
