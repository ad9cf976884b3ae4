"""Hiding boards: from a playing director those that they have yet to play, and from the public those that anybody has.

`scored_session` and `rows_of` pass what they return through `hidden_boards_for`, which covers every page and file made
from them. Anything else that shows a board must ask `hidden_boards_for(session).covers(board)` first.
Totals are left as they are: every player can see those, and draws are made from them.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field, replace
from functools import cache, cached_property

from django.db.models import Q

from scoring.boards import HIGHEST_BOARD
from scoring.entry.display import number_ranges
from scoring.game import Line
from scoring.outcomes import NoScore
from scoring.scored import ScoredGame
from scoring.scored_match import MatchBoard, ScoredMatch
from tourney.errors import TourneyError
from tourney.models import Change, PlayingDirector, Session, TravellerLine
from tourney.models.history import Happened
from tourney.queries.events.plan import tables_of
from tourney.queries.matches.matches import SETTLED, matches_of
from tourney.queries.rulings.derived_awards import derived_lines

HIDDEN = "hidden until you have played it"
ANY_ROUND = 0
Deal = tuple[int, int]  # a board's number and its round, since matches may deal a number again


@dataclass(frozen=True)
class Withheld:
    """From the public: see `queries.privacy.still_to_play`."""

    results: frozenset[Deal] = frozenset()
    cards: frozenset[int] = frozenset()  # boards whose hand record stays secret, whether or not their results do
    elsewhere: tuple[str, ...] = ()  # the titles of other sessions that have yet to play the same deals

    @cached_property
    def numbers(self) -> frozenset[int]:
        return frozenset(board for board, _ in self.results)

    @property
    def boards(self) -> str:
        """Such as "board 5", or "boards 1-3 of round 2"."""
        rounds = sorted({round for _, round in self.results} - {ANY_ROUND})
        boards = f"{'board' if len(self.numbers) == 1 else 'boards'} {number_ranges(sorted(self.numbers))}"
        return f"{boards} of {'round' if len(rounds) == 1 else 'rounds'} {number_ranges(rounds)}" if rounds else boards

    def covers(self, board: int, round: int | None) -> bool:
        if board not in self.numbers:
            return False
        return not round or (board, ANY_ROUND) in self.results or (board, round) in self.results


@dataclass(frozen=True)
class HiddenBoards:
    # By board, the first round in which it is hidden: matches may deal a number again. In a movement it is 0.
    unplayed: Mapping[int, int] = field(default_factory=dict)
    undrawn: frozenset[int] = frozenset()  # boards that a round not yet drawn may use
    playing: bool = False
    withheld: Withheld = Withheld()

    @property
    def boards(self) -> str:
        return number_ranges(sorted(self.unplayed))

    def covers(self, board: int, round: int | None = None) -> bool:
        """Without a round: whether any deal with that number is hidden."""
        if self.withheld.covers(board, round):
            return True
        if board in self.unplayed:
            return round is None or round >= self.unplayed[board]
        return board in self.undrawn

    def require_off(self, what: str) -> None:
        if self.unplayed:
            raise TourneyError(
                f"{what} must wait until you have played every board. If you have stopped playing, say so on the "
                "Room page."
            )

    def reason(self, typed: str) -> str:
        return self.instead_of(boards_named_in(typed)) or typed

    def instead_of(self, boards: Iterable[int]) -> str:
        """What to show in place of something that tells of these boards. Empty if none of them is hidden."""
        for board in boards:
            if board in self.unplayed:
                return f"Board {board}: {HIDDEN}."
            if board in self.withheld.numbers:
                return f"Board {board}: hidden until everybody has played it."
        return ""

    def change(self, change: Change) -> Change:
        """A copy to show, never to save."""
        if not self.unplayed:
            return change
        # Matches may deal a number again, and a line says which deal it is of.
        rounds = {line.traveller.board.number: line.round} if (line := change.line) else {}
        if not (instead := self.instead_of(board for board in change.boards if self.covers(board, rounds.get(board)))):
            return change
        code, details = Happened.SENTENCE.name, {"text": instead}
        return Change(pk=change.pk, at=change.at, who=change.who, how=change.how, code=code, details=details)

    def scored(self, scored: ScoredGame) -> ScoredGame:
        if self.withheld.cards:
            scored = _without_cards(scored, self.withheld.cards)
        if not self.unplayed and not self.withheld.results:
            return scored
        game = replace(
            scored.game,
            lines=tuple(line for line in scored.game.lines if not self.covers(line.board, line.round)),
            deals={number: deal for number, deal in scored.game.deals.items() if not self.hides_deal(number)},
            adjustments=tuple(replace(given, reason=self.reason(given.reason)) for given in scored.game.adjustments),
        )
        shown = (
            board
            for board in scored.boards
            if not any(self.covers(board.number, line.line.round) for line in board.lines)
        )
        notes = [scored.method_note]
        if self.unplayed:
            notes.append(f"Boards that you have yet to play ({self.boards}) are not shown")
        if self.withheld.results and len(game.lines) < len(scored.game.lines):
            notes.append(f"Not shown until everybody has played: {self.withheld.boards}")
        return replace(
            scored,
            game=game,
            boards=tuple(shown),
            matches=tuple(map(self._match, scored.matches)),
            knockout_matches=tuple(
                knockout_match._replace(segments=tuple(map(self._match, knockout_match.segments)))
                for knockout_match in scored.knockout_matches
            ),
            method_note=". ".join(notes),
        )

    def hides_deal(self, board: int) -> bool:
        """From a playing director."""
        return board in self.unplayed or board in self.undrawn

    def _match(self, scored: ScoredMatch) -> ScoredMatch:
        boards = (
            MatchBoard(board.number, None, None, None, waiting=True)
            if self.covers(board.number, scored.match.round)
            else board
            for board in scored.boards
        )
        return scored._replace(boards=tuple(boards))


def boards_named_in(reason: str) -> list[int]:
    """A reason is whatever somebody typed, so nothing but its words can say which boards it gives away."""
    return [int(number) for number in re.findall(r"\bboard ([0-9]{1,4})\b", reason, re.IGNORECASE)]


def _without_cards(scored: ScoredGame, boards: frozenset[int]) -> ScoredGame:
    """An auction or a play gives the cards away too."""

    def bare(line: Line) -> Line:
        return line._replace(auction=None, cards=()) if line.board in boards else line

    deals = {number: deal for number, deal in scored.game.deals.items() if number not in boards}
    shown = (
        board._replace(lines=tuple(played._replace(line=bare(played.line)) for played in board.lines))
        if board.number in boards
        else board
        for board in scored.boards
    )
    game = replace(scored.game, deals=deals, lines=tuple(map(bare, scored.game.lines)))
    return replace(scored, game=game, boards=tuple(shown))


_NONE_HIDDEN = HiddenBoards()
_current: ContextVar[Callable[[Session, int], HiddenBoards]] = ContextVar(
    "hidden_boards", default=lambda *_: _NONE_HIDDEN
)


def hidden_boards_for(session: Session) -> HiddenBoards:
    """That of whoever is looking. Outside a request, nothing is hidden."""
    return _current.get()(session, session.revision)


@contextmanager
def viewed_by(user: Callable[[], int | None] = lambda: None) -> Iterator[None]:
    """Also a decorator. `user` gives the account's key, and is not asked until a board is wanted."""
    token = _current.set(cache(lambda session, _revision: _hidden_from(session, user())))
    try:
        yield
    finally:
        _current.reset(token)


@contextmanager
def withholding(withheld: Callable[[Session], Withheld], when: Callable[[], bool]) -> Iterator[None]:
    """Hides more than is hidden already."""
    already = _current.get()

    @cache
    def both(session: Session, revision: int) -> HiddenBoards:
        hidden = already(session, revision)
        return replace(hidden, withheld=withheld(session)) if when() else hidden

    token = _current.set(both)
    try:
        yield
    finally:
        _current.reset(token)


def _hidden_from(session: Session, user: int | None) -> HiddenBoards:
    if user is None or session.is_final:
        return _NONE_HIDDEN
    seat = PlayingDirector.objects.filter(session=session, user=user).first()
    if seat is None:
        return _NONE_HIDDEN
    in_play = set(session.boards.values_list("number", flat=True))
    section = session.sections.filter(entries__entrant=seat.entrant_id).first() if seat.entrant_id else None
    if section is None:
        return HiddenBoards(dict.fromkeys(in_play, 0), playing=True)

    key, starts = seat.entrant_id, _first_rounds(session)
    own = Q(ns=key) | Q(ew=key) | Q(south=key) | Q(west=key)
    lines = TravellerLine.objects.filter(own, traveller__section=section).exclude(score__in=("", NoScore.PENDING.value))
    # A team is due at two tables, and a board stays hidden until both have played it.
    due = Counter(
        (board, starts.get(table.round, 0))
        for table in tables_of(section)
        if key in table.everyone
        for board in table.boards
    )
    done = Counter(
        (board, starts.get(round, 0)) for board, round in lines.values_list("traveller__board__number", "round")
    )
    done.update((board, 0) for (board, _), line in derived_lines(section).items() if key in line.everyone)
    if starts:
        for match in matches_of(session).filter(SETTLED, Q(home=key) | Q(away=key)):
            done.update([(board, starts[match.round.number]) for board in match.boards] * 2)
    to_come = set(range(1, HIGHEST_BOARD + 1)) - in_play if session.type.has_draws else ()
    return HiddenBoards(dict(sorted(due - done, reverse=True)), frozenset(to_come), playing=True)


def _first_rounds(session: Session) -> dict[int, int]:
    """By round of matches, the first in which its deals are played: a long three-way holds two rounds' boards."""
    if session.type.has_movement:
        return {}
    spans = set(matches_of(session).values_list("round__number", "span"))
    return {round: min(first for first, span in spans if first <= round < first + span) for round, _ in spans}
