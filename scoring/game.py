"""A game as it was played: the one value that both the file readers and the database produce.

An entrant is whoever is ranked. A field is a group ranked together: "NS" and "EW" where there are two winners,
else "all". A line is one table's result on one board.
"""

import dataclasses
import datetime
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from fractions import Fraction
from typing import TYPE_CHECKING, NamedTuple

from scoring import boards
from scoring.boards import Side, Vulnerability
from scoring.event_types import EventType
from scoring.outcomes import Result
from scoring.rules import DEFAULT_RULES, Rules

if TYPE_CHECKING:
    from scoring.cards.calls import Auction
    from scoring.cards.deal import Card
    from scoring.cards.records import HandRecord
    from scoring.links import SessionGame, StageLink
    from scoring.match import Match
    from scoring.scored_match import ScoredMatch

ALL = "all"
FIELD_LABELS = {"NS": "North-South", "EW": "East-West", ALL: "All pairs"}


class Method(StrEnum):
    MATCHPOINTS = "matchpoints"
    BUTLER = "butler"
    CROSS_IMPS = "cross-imps"
    IMPS = "imps"
    BOARD_A_MATCH = "board-a-match"
    AGGREGATE = "aggregate"  # total points

    @property
    def for_teams(self) -> bool:
        return self in (Method.IMPS, Method.BOARD_A_MATCH, Method.AGGREGATE)

    @property
    def in_imps(self) -> bool:
        return self in _IN_IMPS

    @property
    def by_margin(self) -> bool:
        """What one side wins the other loses. Otherwise a board has a top, which depends on `Rules.win`."""
        return self.in_imps or self is Method.AGGREGATE


_IN_IMPS = {Method.BUTLER, Method.CROSS_IMPS, Method.IMPS}


@dataclass(frozen=True, slots=True)
class Stratum:
    """It holds its own entrants and those of every stratum below it."""

    name: str
    limit: int | None = None  # the most masterpoints that its players may hold


class Published(NamedTuple):
    """What another program made of an entrant, as its file has it. It is shown beside ours, and never scored."""

    score: Fraction | None = None
    percent: Fraction | None = None
    rank: int | None = None


@dataclass(frozen=True, slots=True)
class Entrant:
    """A pair, a team or an individual."""

    id: str  # unique in the game
    names: tuple[str, ...] = ()
    field: str = ALL
    section: str = ""
    member_numbers: tuple[str, ...] = ()  # beside `names`; never shown to the public
    team_name: str | None = None  # None unless it is a team, whose name may be empty
    stratum: str = ""  # one of the game's; any other counts as the top one
    handicap: Fraction | None = None  # percentage points to add
    eligible: bool = True  # False for one that is scored but not ranked, such as a standby pair
    note: str = ""  # a substitute or a withdrawal, in a sentence for its scorecard
    published: Published | None = dataclasses.field(default=None, compare=False)
    individual: bool = False  # one player, with a new partner each round
    ranked_if_short: bool = False  # the director gives it a place even with under half of the boards
    names_cut_at: int = dataclasses.field(default=0, compare=False)  # the most characters that a table's device keeps

    @property
    def label(self) -> str:
        if self.team_name is not None:
            return self.team_name or next(iter(self.names), f"Team {self.id}")
        return " & ".join(self.names) or f"{'Player' if self.individual else 'Pair'} {self.id}"


class Line(NamedTuple):
    board: int
    ns: str
    ew: str
    result: Result
    round: int = 0  # 0 where it is not known, as for `table`
    table: int = 0
    section: str = ""
    session: int = 1
    version: str = ""  # of a fouled board: only lines of one version are compared
    reason: str = ""  # for a ruling
    partners: tuple[str, ...] = ()  # in an individual, South and West; `ns` and `ew` are then North and East
    absent: tuple[str, ...] = ()  # individuals who had left, and get no part of their side's artificial score
    auction: "Auction | None" = None
    cards: "tuple[Card, ...]" = ()  # in the order played, from the opening lead to any claim
    half: int = 1  # 2 at the third and fourth tables of a match between teams of eight

    def entrant(self, side: Side) -> str:
        return self.ns if side is Side.NS else self.ew

    def members(self, side: Side) -> tuple[str, ...]:
        """The one pair or team on that side, or its two individuals."""
        return (self.ns, *self.partners[:1]) if side is Side.NS else (self.ew, *self.partners[1:])

    @property
    def everyone(self) -> tuple[str, ...]:
        return (self.ns, self.ew, *self.partners)

    @property
    def key(self) -> "LineKey":
        return self.session, self.board, self.ns, self.ew

    @property
    def versus(self) -> str:
        return versus(self.ns, self.ew, *self.partners)


LineKey = tuple[int, int, str, str]  # the session, the board, North-South and East-West
Points = tuple[float, float]  # what another program gave North-South and East-West on a line, in its own units


def versus(ns: str, ew: str, south: str = "", west: str = "") -> str:
    """Who met: "1 v 2", or in an individual "1 & 3 v 2 & 4"."""
    return f"{ns} & {south} v {ew} & {west}" if south else f"{ns} v {ew}"


class Seating(NamedTuple):
    """Who should play which boards at one table in one round, as a file plans it. Nothing is scored from it."""

    round: int
    table: int
    ns: str
    ew: str
    boards: tuple[int, ...]
    section: str = ""
    erased: tuple[int, ...] = ()  # the boards whose results the table has taken back


Both = tuple[Fraction, Fraction]  # the home side's figure, then the away side's
NOTHING: Both = (Fraction(0), Fraction(0))


@dataclass(frozen=True, slots=True)
class Adjustment:
    """Added to an entrant's total, in the units that rank. A penalty is negative."""

    entrant: str
    points: Fraction
    reason: str = ""
    carry_over: bool = False
    session: int = 1
    out_of: Fraction = Fraction(0)  # what a carry-over of matchpoints adds to the maximum behind the percentage
    earlier: bool = False  # it stands for the adjustments of the sessions in `Game.earlier`
    # The percentage of a top that `points` was worked out from, if any. Among other heats, the top is higher.
    of_top: Fraction = field(default=Fraction(0), compare=False)


@dataclass(frozen=True, slots=True)
class Game:
    """Who played, what happened, and the rules by which it is to be scored."""

    entrants: tuple[Entrant, ...]
    lines: tuple[Line, ...]
    title: str = ""
    club: str = ""
    date: datetime.date | None = None
    method: Method = Method.MATCHPOINTS
    rules: Rules = DEFAULT_RULES
    markings: Mapping[int, Vulnerability] = field(default_factory=dict)  # boards marked against Law 2
    matches: "tuple[Match, ...]" = ()
    adjustments: tuple[Adjustment, ...] = ()
    knockout: bool = False
    swiss: bool = field(default=False, compare=False)  # known to be drawn so; it is reported, and changes no score
    same_deals: bool = True  # False where each match deals its own boards
    pools: Mapping[str, str] = field(default_factory=dict)  # by section: those with the same value are compared
    strata: tuple[Stratum, ...] = ()  # from the top
    rankings: Mapping[str, str] = field(default_factory=dict)  # by section: those with one value share their places
    maximum: int = 0  # what a session's matchpoints are factored to, at 1 for a win; 0 for the most open to any pair
    tables_beside: int = 0  # of limited games at the same time, which add to an open game's ACBL masterpoints
    seatings: tuple[Seating, ...] = ()  # a file's own movement, with the results that are still to come
    deals: "Mapping[int, HandRecord]" = field(default_factory=dict)  # by board number
    club_number: str = ""  # with its federation
    published_points: Mapping[LineKey, Points] = field(default_factory=dict, compare=False)  # shown, never scored
    earlier: "tuple[ScoredMatch, ...]" = ()  # the results of the sessions before, which count in the standings
    goes_on: bool = False  # a later session has these matches among its `earlier`, and gives the event's awards
    # Only a file has these: see `series`.
    session_deals: "Mapping[int, Mapping[int, HandRecord]]" = field(default_factory=dict)  # if each has its own
    session_dates: tuple[datetime.date, ...] = field(default=(), compare=False)  # from session 1, if it has several
    sessions: "tuple[SessionGame, ...]" = field(default=(), compare=False)  # as a club held them, if several
    stage: "StageLink | None" = field(default=None, compare=False)  # its carry-over is already among the figures

    @property
    def type(self) -> EventType:
        """Scoring does not depend on how matches were drawn, so a game has the type of a file that lists them."""
        if self.method.for_teams:
            return EventType.KNOCKOUT if self.knockout else EventType.IMPORTED_TEAMS
        if self.matches or self.earlier:
            return EventType.IMPORTED_SWISS_PAIRS
        return EventType.INDIVIDUAL if self.entrants and self.entrants[0].individual else EventType.PAIRS

    def ranked_with(self, entrant: Entrant) -> str:
        """Names the section, or the linked sections, in which it has its section place."""
        return self.rankings.get(entrant.section) or entrant.section

    def vulnerability(self, board: int) -> Vulnerability:
        return self.markings.get(board) or boards.vulnerability(board)
