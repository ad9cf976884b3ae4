"""A match as it was played, between two teams or two Swiss pairs. A plain pairs game never loads this."""

import datetime
from dataclasses import dataclass, field
from fractions import Fraction

from scoring.boards import Side
from scoring.game import NOTHING, Both, Line


@dataclass(frozen=True, slots=True)
class LineUp:
    """The two of a team who sat in one direction for one stanza of a match."""

    team: str
    side: Side
    names: tuple[str, ...]
    stanza: int = 1
    half: int = 1


@dataclass(frozen=True, slots=True)
class Match:
    """Two entrants over some boards, or one segment of a knockout match. Its lines are among the game's."""

    round: int
    home: str
    away: str | None  # None for a bye
    boards: tuple[int, ...] = ()
    length: int = 0  # how many boards, where their numbers are not known
    result: Both | None = None  # IMPs or board points, typed in place of the boards
    awarded: Both | None = None  # VPs set by the director, whatever the result, or else given by a file
    carry_over: Both = NOTHING  # IMPs or board points
    penalty: Both = NOTHING  # IMPs or board points, taken from that side alone
    share: Fraction = Fraction(1)  # of the VPs: a half, in a three-way played over one round
    three_way: bool = False
    span: int = 1  # the rounds that it takes: 2 for a three-way played over two
    tables: tuple[int, int] = (0, 0)  # where each side's North-South sit; 0 where that is not known
    position: int = 0  # from the top of its round in a bracket
    segment: int = 1
    date: datetime.date | None = None
    lineups: tuple[LineUp, ...] = ()
    published: Both | None = field(default=None, compare=False)  # the VPs that another program gave
    awarded_by_director: bool = False  # as for a whole match, so `share` applies. A file gives VPs as they count
    awarded_for: Both | None = None  # the margins that a file's VPs were given for: they stand only while those do
    conceded: tuple[bool, bool] = (False, False)  # whether each side gave a walkover
    extra: bool = False  # a knockout's extra boards, which count only while the match is level without them
    session: int = 1
    breaks: tuple[int, ...] = ()  # the first board of each stanza after the first: line-ups may change there

    @property
    def stanzas(self) -> list[tuple[int, ...]]:
        """The boards of each."""
        numbers = range(1, len(self.breaks) + 2)
        return [tuple(board for board in self.boards if self.stanza_of(board) == number) for number in numbers]

    def stanza_of(self, board: int) -> int:
        return 1 + sum(first <= board for first in self.breaks)

    def seated(self, line: Line, side: Side) -> tuple[str, ...]:
        """Who sat on that side for that line, if a line-up says."""
        seat = line.entrant(side), side, self.stanza_of(line.board), line.half
        return next((own.names for own in self.lineups if (own.team, own.side, own.stanza, own.half) == seat), ())

    @property
    def size(self) -> int:
        return len(self.boards) or self.length

    @property
    def teams(self) -> tuple[str, ...]:
        return (self.home,) if self.away is None else (self.home, self.away)
