"""The director's view of matches: each stored match beside its score, and what it still needs."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import cycle

from movements.teams.board_sets import BOARDS_IN_A_CASE
from scoring.entry.display import number_ranges
from scoring.exact import brief
from scoring.game import Both, Entrant, Method
from scoring.match import Match as MatchValue
from scoring.scored import ScoredGame
from scoring.scored_match import KnockoutMatch, ScoredMatch
from scoring.teams.match_notes import disagreeing_boards, result_notes
from scoring.teams.matches import scale_for
from scoring.teams.team_boards import awaiting_award
from tourney.models import Match, Session
from tourney.queries.games import scored_session
from tourney.queries.matches.matches import matches_of
from tourney.queries.privacy.hidden_boards import viewed_by


@dataclass(frozen=True)
class MatchSheet:
    match: Match
    scored: ScoredMatch
    home: Entrant
    away: Entrant | None
    knockout_match: KnockoutMatch | None = None  # beside the last segment that it needs
    awaiting_award: Sequence[int] = ()  # fouled boards
    notes: Sequence[str] = ()  # how its result was arrived at
    disagrees: bool = False  # its typed total is not what its boards make
    dealt_again: bool = False  # a three-way whose teams have had these board numbers before

    @property
    def versus(self) -> str:
        return f"{self.home.id} v {self.away.id}" if self.away else f"the bye of {self.home.id}"

    @property
    def by_boards(self) -> bool:
        """Whether its result comes from boards that were entered one by one."""
        return bool(self.scored.boards) and self.scored.match.result is None

    @property
    def walkover(self) -> bool:
        return any(self.scored.match.conceded)

    @property
    def begun(self) -> bool:
        match = self.scored.match
        return self.away is not None and bool(match.result or match.awarded or self.walkover or self.scored.boards)

    @property
    def played(self) -> bool:
        """Begun at the table. A walkover may be given long before its round."""
        return self.begun and not self.walkover

    @property
    def removable(self) -> bool:
        """Extra boards, unless they have a result that counts."""
        return self.match.extra and not (self.begun and self.scored.needed)

    @property
    def remarks(self) -> list[str]:
        """What the figures beside it do not show."""
        match, to_play = self.scored.match, not self.scored.complete
        beyond = [board for board in match.boards if board > BOARDS_IN_A_CASE]
        alike = number_ranges([(board - 1) % 32 + 1 for board in beyond])
        said = {
            "Extra boards.": match.extra and self.scored.needed,
            f"Three-way, on boards {number_ranges(match.boards)}.": match.three_way,
            "Deal them again first.": self.dealt_again and to_play,
            f"If you have no {number_ranges(beyond)}, deal {alike} again, which are marked alike.": (
                beyond and match.three_way and to_play
            ),
            "Half the points.": match.share != 1,
            f"Played over rounds {match.round} and {match.round + 1}.": match.span > 1,
            f"Carry-over: {_both(match.carry_over)}.": any(match.carry_over),
            f"Penalties: {_both(match.penalty)}.": any(match.penalty),
            f"It {self.lacks}.": self.by_boards and not self.scored.complete,
        }
        return [*(text for text, holds in said.items() if holds), *self.notes]

    @property
    def lacks(self) -> str:
        """Ends a sentence that starts with `versus`. Empty once the match is over."""
        if self.scored.complete:
            return f"is waiting for an award on fouled {_boards(self.awaiting_award)}" if self.awaiting_award else ""
        waiting = [board for board in self.scored.boards if board.waiting]
        if not waiting:
            return "has no result"
        tables = list(zip(*(board.tables for board in self.scored.boards), strict=True))
        for at, (entrant, results) in enumerate(zip(cycle((self.home, self.away)), tables)):
            if entrant and entrant.team_name is not None and not any(results):
                which = "table" if len(tables) == 2 else f"{'first' if at < 2 else 'second'} table"
                return f"has nothing from the {which} where {entrant.id} sits North-South"
        return f"is waiting for {_boards([board.number for board in waiting])}"


def _boards(numbers: Sequence[int]) -> str:
    return f"{'boards' if len(numbers) > 1 else 'board'} {number_ranges(numbers)}"


def _both(figures: Both) -> str:
    return " – ".join(map(brief, figures))


@viewed_by()
def match_sheets(session: Session) -> list[MatchSheet]:
    """With every board, whoever is looking: actions go by these, and pages show only their totals."""
    scored = scored_session(session)
    knockout_matches = {match.segments[-1].match: match for match in scored.knockout_matches if match.totals}
    return [
        MatchSheet(
            row,
            played,
            scored.entrants[played.match.home],
            scored.entrants.get(played.match.away or ""),
            knockout_matches.get(played.match),
            awaiting_award(played, scored.game),
            result_notes(played, scored),
            disagreeing_boards(played, scored) is not None,
            played.match.three_way and _had_before(played.match, scored),
        )
        for row, played in zip(matches_of(session), scored.matches, strict=False)
    ]


def _had_before(match: MatchValue, scored: ScoredGame) -> bool:
    earlier = (meeting.scored.match for team in match.teams for meeting in scored.meetings[team])
    return any(other.round < match.round and not set(other.boards).isdisjoint(match.boards) for other in earlier)


@dataclass(frozen=True)
class Units:
    match: str  # what a match is won by
    total: str  # what the standings add up
    in_vps: bool = False


def units_of(session: Session) -> Units:
    game = scored_session(session).game
    if game.method is Method.BOARD_A_MATCH:
        return Units("Points", "Points")
    if game.method is Method.MATCHPOINTS:
        return Units("Matchpoints", "VPs", in_vps=True)
    unit, net = ("Points", "Net points") if game.method is Method.AGGREGATE else ("IMPs", "Net IMPs")
    return Units(unit, "VPs", in_vps=True) if scale_for(game) else Units(unit, net)
