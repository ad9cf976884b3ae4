"""Matches over several sessions. A file holds them as one game, and a club holds a game for each session."""

from collections.abc import Sequence
from dataclasses import replace

from scoring.adjustments import adjustments_by_entrant
from scoring.exact import total
from scoring.game import Adjustment, Game
from scoring.scored import ScoredGame
from scoring.scored_match import MatchBoard, ScoredMatch
from scoring.teams.matches import lines_by_match, session_of


def following(before: ScoredGame, game: Game, number: int) -> Game:
    """`game` is session `number`, and goes on from `before`. Each entrant has the same id in both."""
    brought = (
        Adjustment(key, points, f"From session {number - 1}", carry_over=True, session=number, earlier=True)
        for key, own in adjustments_by_entrant(before.game).items()
        if (points := total(adjustment.points for adjustment in own))
    )
    earlier = (*before.game.earlier, *(_result_alone(scored, before) for scored in before.matches))
    return replace(game, earlier=earlier, adjustments=(*brought, *game.adjustments))


def _result_alone(scored: ScoredMatch, session: ScoredGame) -> ScoredMatch:
    """Its own session says who may see its boards. The line-ups and squads stay: they say who earned an award."""
    boards = tuple(MatchBoard(board.number, None, None, None, board.waiting) for board in scored.boards)
    squads = tuple(session.entrants[team].names for team in scored.match.teams)
    return scored._replace(boards=boards, squads=squads)


def with_sessions_marked(game: Game) -> Game:
    """A match is in the session of its lines, if it has any."""
    own_lines = lines_by_match(game.matches, game.lines)
    matches = (
        replace(match, session=session_of(lines)) if lines else match
        for match, lines in zip(game.matches, own_lines, strict=True)
    )
    return replace(game, matches=tuple(matches))


def split(game: Game) -> list[Game]:
    """Each session with its own matches. An entrant is in every session from its first. A knockout stays whole."""
    marked = with_sessions_marked(game)
    numbers = sorted({match.session for match in marked.matches})
    if len(numbers) < 2 or game.type.is_knockout:
        return [game]
    first = {team: number for number in reversed(numbers) for team in _teams_in(marked, number)}

    def session_for(adjustment: Adjustment) -> int:
        earliest = max(adjustment.session, first.get(adjustment.entrant, 0))
        return next((number for number in numbers if number >= earliest), numbers[-1])

    return [
        replace(
            game,
            entrants=tuple(entrant for entrant in game.entrants if first.get(entrant.id, 0) <= number),
            lines=tuple(line for line in game.lines if line.session == number),
            matches=tuple(match for match in marked.matches if match.session == number),
            adjustments=tuple(adjustment for adjustment in game.adjustments if session_for(adjustment) == number),
        )
        for number in numbers
    ]


def _teams_in(game: Game, session: int) -> set[str]:
    return {team for match in game.matches if match.session == session for team in match.teams}


def joined(sessions: Sequence[Game]) -> Game:
    """Each comes with its own adjustments alone. Rounds run on, and the entrants are as the last session has them.

    Its date and its `deals` are the first session's.
    """
    whole = sessions[0]
    for game in sessions[1:]:
        last = max((played.round for own in (whole.matches, whole.lines) for played in own), default=0)
        shift = last if any(match.round <= last for match in game.matches) else 0
        whole = replace(
            whole,
            entrants=game.entrants,
            lines=(*whole.lines, *(line._replace(round=line.round + shift) for line in game.lines)),
            matches=(*whole.matches, *(replace(match, round=match.round + shift) for match in game.matches)),
            adjustments=(*whole.adjustments, *game.adjustments),
            goes_on=game.goes_on,
        )
    if any(game.deals for game in sessions[1:]):
        whole = replace(whole, session_deals={number: game.deals for number, game in enumerate(sessions, 1)})
    dates = tuple(game.date for game in sessions if game.date)
    return replace(whole, session_dates=dates) if len(dates) == len(sessions) > 1 else whole


def alone(game: Game) -> Game:
    """A later session without what it has from the earlier ones."""
    own = tuple(adjustment for adjustment in game.adjustments if not adjustment.earlier)
    return replace(game, earlier=(), adjustments=own)
