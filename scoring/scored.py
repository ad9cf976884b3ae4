"""A scored game: every figure that a page, a printout or a file shows. They do no arithmetic of their own."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple, Protocol

from scoring.boards import Seat, Side, Vulnerability
from scoring.exact import percentage
from scoring.game import Entrant, Game, Line
from scoring.outcomes import Outcome

if TYPE_CHECKING:
    from scoring.scored_match import KnockoutMatch, Partnership, ScoredMatch, Tally


class Working(Protocol):
    """The figures that a score was made from. They become words only when somebody asks."""

    def explain(self) -> str: ...


class Stated(NamedTuple):
    """A working that is rare or short enough to be put into words at once."""

    text: str

    def explain(self) -> str:
        return self.text


@dataclass(frozen=True, slots=True)
class Award:
    """What one side earned on one board."""

    points: Fraction
    top: int  # 0 where it is in IMPs
    working: Working | None = field(default=None, compare=False)
    ratio: tuple[int, int] = field(init=False, compare=False, repr=False)  # `points`, ready for adding up

    def __post_init__(self) -> None:
        object.__setattr__(self, "ratio", self.points.as_integer_ratio())

    @property
    def percent(self) -> Fraction | None:
        return percentage(self.points, self.top) if self.top else None


class ScoredLine(NamedTuple):
    line: Line
    ns: Award | None  # None for a side with no score
    ew: Award | None
    partners: tuple[Award | None, ...] = ()  # South's and West's, which an artificial score can set apart

    def awards(self, side: Side) -> tuple[Award | None, ...]:
        """Beside `Line.members`."""
        return (self.ns, *self.partners[:1]) if side is Side.NS else (self.ew, *self.partners[1:])


class ScoredBoard(NamedTuple):
    number: int
    session: int
    dealer: Seat
    vulnerability: Vulnerability
    top: int
    lines: tuple[ScoredLine, ...]
    round: int = 0  # only where each round deals the same board numbers again
    pool: str = ""  # of the sections that were compared; each pool has a board of its own
    datum: int | None = None  # North-South's, at Butler. None on a fouled board, which has several


class Record(NamedTuple):
    """An entrant's finished matches."""

    won: int
    drawn: int
    lost: int
    scored: Fraction  # IMPs or board points
    conceded: Fraction

    @property
    def played(self) -> int:
        return self.won + self.drawn + self.lost


class Placing(NamedTuple):
    rank: int
    tied: bool = False

    def __str__(self) -> str:
        return f"{self.rank}=" if self.tied else str(self.rank)


class HeatResult(NamedTuple):
    """How an entrant did in its own heat, scored alone."""

    number: int
    name: str
    id: str  # the entrant's, in that heat
    score: Fraction
    percent: Fraction | None
    rank: int | None
    tied: bool

    @property
    def place(self) -> Placing | None:
        return None if self.rank is None else Placing(self.rank, self.tied)


class Standing(NamedTuple):
    """One entrant's total and places."""

    entrant: Entrant
    score: Fraction  # the total that ranks, factored to the most boards played
    percent: Fraction | None
    boards: int
    raw: Fraction  # the plain sum of the boards
    rank: int | None = None  # within the entrant's field; None until it has a score
    tied: bool = False
    adjustment: Fraction = Fraction(0)  # penalties and carry-over, which `score` includes
    record: Record | None = None
    note: str = ""  # the test that split a tie, or how far a team got in a knockout
    working: Working | None = None
    carry_over: Fraction = Fraction(0)  # the part of `adjustment` that earlier sessions gave
    maximum: Fraction = Fraction(0)  # of `score`, at matchpoints
    session_percent: Fraction | None = None  # without the carry-over, where there is one
    session_score: Fraction | None = None  # this session's own part of `score`, where earlier matches count too
    # By the name of each stratum that it is in, which is "" where there are none. Empty where `rank` says it all.
    section_places: Mapping[str, Placing] = {}  # in its own section and direction
    overall_places: Mapping[str, Placing] = {}  # over every section and direction
    handicap_percent: Fraction | None = None
    handicap_place: Placing | None = None  # within its field
    masterpoints: Fraction | None = None  # an estimate
    knockout_wins: int = 0  # without byes. In other events, `record` has the wins
    short_of: int = 0  # the most boards played, where it has no place for playing fewer than half of them
    heat: HeatResult | None = None  # only where several heats are scored as one field

    @property
    def eligible(self) -> bool:
        return self.entrant.eligible and not self.short_of

    @property
    def own_session_percent(self) -> Fraction | None:
        return self.percent if self.session_percent is None else self.session_percent

    @property
    def place(self) -> str:
        return "" if self.rank is None else str(Placing(self.rank, self.tied))


class CardLine(NamedTuple):
    """One board of a scorecard, from the entrant's own side."""

    board: ScoredBoard
    line: Line
    side: Side
    opponent: Entrant
    award: Award | None
    partner: Entrant | None = None  # in an individual, as is the next
    other_opponent: Entrant | None = None

    @property
    def opponents(self) -> tuple[Entrant, ...]:
        return (self.opponent, self.other_opponent) if self.other_opponent else (self.opponent,)

    @property
    def outcome(self) -> Outcome:
        return self.line.result.of(self.side)


class Meeting(NamedTuple):
    """A match from one entrant's side."""

    scored: "ScoredMatch"
    opponent: str | None
    own: "Tally"
    other: "Tally"


def meetings_of(game: Game, matches: Iterable["ScoredMatch"]) -> dict[str, list[Meeting]]:
    meetings: dict[str, list[Meeting]] = {entrant.id: [] for entrant in game.entrants}
    for scored in matches:
        match = scored.match
        meetings[match.home].append(Meeting(scored, match.away, scored.home, scored.away))
        if match.away is not None:
            meetings[match.away].append(Meeting(scored, match.home, scored.away, scored.home))
    return meetings


@dataclass(frozen=True)
class ScoredGame:
    """A game with its standings, and the awards on every board."""

    game: Game
    standings: tuple[Standing, ...]  # field by field, best first
    boards: tuple[ScoredBoard, ...]
    method_note: str  # how it was scored, in a line fit to print
    matches: "tuple[ScoredMatch, ...]" = ()  # in the order of the game's
    knockout_matches: "tuple[KnockoutMatch, ...]" = ()
    partnerships: "tuple[Partnership, ...]" = ()

    @property
    def in_heats(self) -> bool:
        return bool(self.standings and self.standings[0].heat)

    @cached_property
    def meetings(self) -> dict[str, list[Meeting]]:
        return meetings_of(self.game, self.matches)

    @property
    def event_matches(self) -> "tuple[ScoredMatch, ...]":
        """All that the standings count: the earlier sessions' matches, then this one's."""
        return (*self.game.earlier, *self.matches)

    @cached_property
    def event_meetings(self) -> dict[str, list[Meeting]]:
        return meetings_of(self.game, self.event_matches) if self.game.earlier else self.meetings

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
                if line.partners:
                    self._add_individuals(cards, board, scored)
                    continue
                cards[line.ns].append(CardLine(board, line, Side.NS, self.entrants[line.ew], scored.ns))
                cards[line.ew].append(CardLine(board, line, Side.EW, self.entrants[line.ns], scored.ew))
        return cards

    def _add_individuals(self, cards: dict[str, list[CardLine]], board: ScoredBoard, scored: ScoredLine) -> None:
        ns, ew = ([self.entrants[key] for key in scored.line.members(side)] for side in Side)
        for side, own, (left, right) in ((Side.NS, ns, ew), (Side.EW, ew, ns)):
            for player, partner, award in zip(own, reversed(own), scored.awards(side), strict=True):
                if player.id not in scored.line.absent:
                    cards[player.id].append(CardLine(board, scored.line, side, left, award, partner, right))
