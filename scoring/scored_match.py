"""A scored match, and what else only a game of matches has. A plain pairs game never loads this."""

from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from scoring.game import Both, Line
from scoring.match import Match
from scoring.scored import Working


@dataclass(frozen=True, slots=True)
class MatchBoard:
    number: int
    home_table: Line | None  # where the home team sat North-South
    away_table: Line | None
    swings: Both | None  # each side's IMPs (a loss is negative) or board points; None if it was not compared
    waiting: bool = False  # a result is still to come
    workings: tuple[Working, Working] | None = field(default=None, compare=False)  # beside `swings`
    fouled: bool = False  # its two tables played different versions
    second_half: tuple[Line | None, ...] = ()  # the other home table and away table, for teams of eight

    @property
    def tables(self) -> tuple[Line | None, ...]:
        """The home team is North-South at every other one, from the first."""
        return self.home_table, self.away_table, *self.second_half

    @property
    def lines(self) -> list[Line]:
        return [line for line in self.tables if line]


@dataclass(frozen=True, slots=True)
class Tally:
    """One side of a match."""

    won: Fraction = Fraction(0)  # IMPs or board points
    net: Fraction = Fraction(0)  # its own margin, after carry-over and its penalties
    vps: Fraction | None = None  # what the standings add: VPs, net IMPs or board points. None until it is over
    percent: Fraction | None = None  # in Swiss pairs at matchpoints, where `net` is matchpoints above average
    working: Working | None = field(default=None, compare=False)  # of `vps`


class ScoredMatch(NamedTuple):
    match: Match
    boards: tuple[MatchBoard, ...]  # empty unless some were entered
    home: Tally
    away: Tally
    complete: bool
    length: int = 0  # the boards that counted
    needed: bool = True  # False for a segment of a knockout match that is settled without it
    squads: tuple[tuple[str, ...], ...] = ()  # of an earlier session's match: the players named then, home first


class KnockoutMatch(NamedTuple):
    """A place in a knockout's bracket. It has no segments until it is drawn, and a team is None until it is known."""

    round: int
    position: int
    home: str | None
    away: str | None
    segments: tuple[ScoredMatch, ...] = ()
    totals: Both | None = None  # IMPs so far, with carry-over and penalties
    winner: str | None = None

    @property
    def complete(self) -> bool:
        """With no winner as well, the teams are level and need extra boards."""
        return bool(self.segments) and all(segment.complete for segment in self.segments)


class Partnership(NamedTuple):
    team: str
    names: tuple[str, ...]
    boards: int
    imps: Fraction  # cross-IMPs

    @property
    def per_board(self) -> Fraction:
        return self.imps / self.boards
