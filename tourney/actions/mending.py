"""Previewing and carrying out a ruling or a mishap. The preview is the action itself, rolled back."""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from django.db import transaction

from scoring.display import result_label
from scoring.engine import score
from scoring.game import versus
from scoring.scored import Standing
from tourney.actions.history import Author, StaleError, already_done, lock, record, refresh, require_open, start_play
from tourney.actions.undo import Row, Snapshot, Touched, snapshot, touched
from tourney.errors import TourneyError
from tourney.models import Change, Section, Session
from tourney.queries.blindfold import Blindfold, blindfold_for
from tourney.queries.games import check_scorable, game_of, scored_session
from tourney.queries.stored import result_from


@dataclass(frozen=True)
class Account:
    """What a piece of work says of itself."""

    summary: str
    notes: Sequence[str] = ()
    warnings: Sequence[str] = ()


Work = Callable[[Section], Account]


@dataclass(frozen=True)
class LineChange:
    board: int
    was: str
    now: str


@dataclass(frozen=True)
class Preview:
    account: Account
    lines: list[LineChange]
    fingerprint: str  # of what is done, not of its effect, which every result entered elsewhere alters a little
    moves: Sequence[tuple[Standing | None, Standing]] = ()  # before and after, where the place or the score changes
    hidden: bool = False  # it touches a board that a playing director has yet to play


@transaction.atomic
def preview(*, section: Section, work: Work) -> Preview:
    session = lock(section.session)
    before = {one.entrant.id: one for one in scored_session(session).standings}
    blindfold = blindfold_for(session)
    shown, _ = _do(session, section, work)
    pairs = [(before.get(one.entrant.id), one) for one in score(game_of(session)).standings]
    moves = [(old, new) for old, new in pairs if (_differ(old, new) if old else new.rank)]
    transaction.set_rollback(True)
    return _through(blindfold, replace(shown, moves=moves))


def _through(blindfold: Blindfold, shown: Preview) -> Preview:
    """How the places would move tells what the other tables scored, so that goes too."""
    account = shown.account
    notes, warnings = ([*map(blindfold.text, said)] for said in (account.notes, account.warnings))
    if not any(blindfold.covers(line.board) for line in shown.lines):
        moves = shown.moves if blindfold.text(account.summary) == account.summary else ()
        return replace(
            shown, account=Account(account.summary, notes, warnings), moves=moves, hidden=moves != shown.moves
        )
    lines = [
        LineChange(one.board, one.was and "hidden", one.now and "hidden") if blindfold.covers(one.board) else one
        for one in shown.lines
    ]
    return Preview(Account(account.summary, (), warnings), lines, shown.fingerprint, hidden=True)


@transaction.atomic
def carry_out(*, section: Section, work: Work, seen: str, author: Author) -> Change:
    """`seen` is the fingerprint of the preview that the director agreed to."""
    session = lock(section.session)
    if done := already_done(author):
        return done
    shown, rows = _do(session, section, work)
    if shown.fingerprint != seen:
        raise StaleError("Something has changed since the preview, so nothing was done. Here is a new one.")
    check_scorable(session)
    if shown.lines:
        start_play(session)
    lines = "\n".join(f"Board {one.board}: {one.now or 'empty'} (was {one.was or 'empty'})" for one in shown.lines)
    change = record(session, author, Change.Kind.RULING, shown.account.summary, after=lines, undo=rows)
    if rows["Entrant"]:
        refresh(session.event.sessions.exclude(pk=session.pk))
    return change


def _do(session: Session, section: Section, work: Work) -> tuple[Preview, Touched]:
    require_open(session)
    before = snapshot(session)
    account = work(session.sections.get(pk=section.pk))
    after = snapshot(session)
    rows = touched(before, after)
    if not any(rows.values()):
        raise TourneyError("That would change nothing.")
    lines = []
    for old, new in rows["TravellerLine"].values():
        was, now = _described(old, before), _described(new, after)
        if was != now and (line := new or old):
            state = after if new else before
            board = state["Board"][str(state["Traveller"][str(line["traveller_id"])]["board_id"])]["number"]
            lines.append(LineChange(board, was, now))
    lines.sort(key=lambda one: (one.board, one.was, one.now))
    return Preview(account, lines, hashlib.sha256(repr((account, lines)).encode()).hexdigest()[:16]), rows


def _described(line: Row | None, state: Snapshot) -> str:
    if not line or not line["score"]:
        return ""
    numbers = {place["entrant_id"]: place["number"] for place in state["Place"].values()}
    result = result_label(result_from(line["score"], line["play"], line["lead"]))
    keys = filter(None, (line[f"{seat}_id"] for seat in ("ns", "ew", "south", "west")))
    absent = "".join(f", with no score for {numbers[key]}" for key in line["absent"])
    return f"{versus(*(numbers[key] for key in keys))}: {result}{absent}"


def _differ(old: Standing, new: Standing) -> bool:
    """A total that is rounded wobbles by a hundredth or so when the maximum changes, which is no news."""
    before, after = (one.score if one.percent is None else one.percent for one in (old, new))
    return old.place != new.place or abs(after - before) > Fraction(1, 50)
