"""An event's sessions. A club holds a game for each, and a file holds them all as one."""

import datetime
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from scoring.cards.records import HandRecord
from scoring.engine import score
from scoring.errors import ScoringError
from scoring.game import Adjustment, Game
from scoring.links import SessionGame
from scoring.pairs.sessions import session_game
from scoring.places.carry_over import carried, top_by_lines
from scoring.places.stages import CarryRule
from scoring.teams.sessions import following, joined, split
from scoring.wording import counted


def as_one(sessions: Sequence[SessionGame]) -> Game:
    """It ranks as the last session does. Matches are all in it, but pairs have only that session's boards."""
    first = sessions[0].game
    whole = joined([session.game for session in sessions]) if first.matches else list(running(sessions))[-1]
    return replace(whole, title=first.title, date=first.date, sessions=tuple(sessions))


def running(sessions: Sequence[SessionGame]) -> Iterator[Game]:
    """Each session with what it takes from the one before."""
    game = sessions[0].game
    yield game
    for number, session in enumerate(sessions[1:], 2):
        before, game = score(game), session.game
        if game.matches:
            game = following(before, game, number)
        elif session.carry != CarryRule.NONE:
            totals, reason = carried(before, session.carry, top_by_lines(game)), f"From session {number - 1}"
            brought = (
                Adjustment(key, total.points, reason, True, number, total.out_of)
                for key, was in session.earlier_ids.items()
                if (total := totals.get(was))
            )
            game = replace(game, adjustments=(*brought, *game.adjustments))
        yield game


def sessions_of(game: Game) -> list[SessionGame]:
    """Of any game from a file. If the game has been given another date, its later sessions move with it."""
    if not game.sessions:
        return list(_divided(game))
    first, sessions = game.sessions[0].game.date, []
    for session in game.sessions:
        own = session.game.date
        date = game.date + (own - first) if game.date and own and first else game.date
        alike = replace(session.game, date=date, title=game.title, club_number=game.club_number, rules=game.rules)
        sessions.append(replace(session, game=alike))
    return sessions


def matching_session(game: Game, number: int, date: datetime.date) -> Game:
    """Of a file's sessions, the one that was played on that day, or else has that number."""
    parts = [session.game for session in game.sessions or _divided(game)]
    if len(that_day := [part for part in parts if part.date == date]) == 1:
        return that_day[0]
    if number > len(parts):
        raise ScoringError(f"The file has {counted(len(parts), 'session')}, and this is session {number}.")
    return parts[number - 1]


def _divided(game: Game) -> Iterator[SessionGame]:
    """Everybody keeps one id, and all their scores."""
    numbers = sorted({line.session for line in game.lines})
    if game.matches:
        parts = split(game)
    else:
        parts = [session_game(game, number) for number in numbers] if len(numbers) > 1 else [game]
    before: set[str] = set()
    for part in parts:
        ids = {entrant.id for entrant in part.entrants}
        own = _by_itself(part, game) if parts[1:] else part
        yield SessionGame(own, CarryRule.FULL if before else CarryRule.NONE, {key: key for key in ids & before})
        before = ids


def _by_itself(session: Game, whole: Game) -> Game:
    """With its own deals and its own day."""
    number, date, dates = _number_of(session), whole.date, whole.session_dates
    if date and number <= len(dates):
        with suppress(OverflowError):  # a file can give days that are thousands of years apart
            date += dates[number - 1] - dates[0]
    return replace(session, date=date, deals=deals_of(whole, number), session_deals={}, session_dates=())


def _number_of(session: Game) -> int:
    return session.matches[0].session if session.matches else session.lines[0].session


def deals_of(game: Game, session: int) -> dict[int, HandRecord]:
    """One set for the whole file is shared out if the board numbers run on, and is otherwise the first session's."""
    if game.session_deals:
        return dict(game.session_deals.get(session, {}))
    played = {(line.board, line.session) for line in game.lines}
    first = min((match.session for match in game.matches), default=min((number for _, number in played), default=1))
    holders = dict(played) if len(dict(played)) == len(played) else {}
    return {board: deal for board, deal in game.deals.items() if holders.get(board, first) == session}
