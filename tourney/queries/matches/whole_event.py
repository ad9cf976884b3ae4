"""Several sessions as one game, for a file that is to be scored again."""

from dataclasses import replace
from fractions import Fraction

from scoring.engine import score
from scoring.game import Adjustment
from scoring.links import SessionGame
from scoring.scored import ScoredGame
from scoring.series import as_one
from scoring.teams.sessions import alone, joined
from tourney.formats.filing import Filing
from tourney.models import SectionEntry, Session
from tourney.queries.games import scored_session
from tourney.queries.matches.sessions import sessions_up_to
from tourney.queries.privacy.hidden_boards import hidden_boards_for
from tourney.queries.stages.links import link_of


def scored_so_far(session: Session) -> ScoredGame:
    """Up to the end of this session. Without matches, a session's carry-over says all that its totals need."""
    if session.number == 1 or not session.type.has_matches:
        return scored_session(session)
    return score(joined([alone(scored_session(other).game) for other in _exportable(session)]))


def scored_for_usebio(session: Session, filing: Filing) -> ScoredGame:
    """With every session so far, each as it is held here, where the file would then rank as this session does.

    A session of pairs is charged for by itself, and the flat dialect holds only one.
    """
    scored = scored_so_far(session)
    if session.number > 1 and (session.type.has_matches or not (filing.charge_code or filing.is_flat)):
        scored = _with_sessions(session, scored)
    from_the_start = session.number == 1 or session.type.has_matches or scored.game.sessions
    return replace(scored, game=replace(scored.game, stage=link_of(session))) if from_the_start else scored


def _with_sessions(session: Session, scored: ScoredGame) -> ScoredGame:
    sessions = [_session_game(other) for other in _exportable(session)]
    while session.type.has_matches and sessions and not (sessions[-1].game.matches or sessions[-1].game.adjustments):
        sessions.pop()  # nothing has been drawn yet
    if len(sessions) < 2 or not all(own.game.matches or own.game.lines for own in sessions):
        return scored
    whole = score(replace(as_one(sessions), goes_on=scored.game.goes_on))
    # Until all its boards have been played, a carry-over at half weight goes by a movement that no file holds.
    return whole if _totals(whole) == _totals(scored) else scored


def _exportable(session: Session) -> list[Session]:
    sessions = list(sessions_up_to(session))
    for other in sessions:
        hidden_boards_for(other).require_off("An export")
    return sessions


def _session_game(session: Session) -> SessionGame:
    game = alone(scored_session(session).game)
    entries = SectionEntry.objects.filter(section__session=session).order_by("id")
    if session.number > 1 and not session.type.has_matches:
        # A carry-over that was typed is the session's own. The rest follows from the session before.
        numbers = dict(entries.values_list("entrant", "number"))
        typed = (
            Adjustment(numbers[row.entrant_id], row.figures[0], row.reason, True, session.number, row.figures[1])
            for row in session.adjustments.filter(carry_over=True)
        )
        game = replace(game, adjustments=(*typed, *(given for given in game.adjustments if not given.carry_over)))
    earlier = entries.filter(entrant__earlier__entries__isnull=False)
    return SessionGame(game, session.carry, dict(earlier.values_list("number", "entrant__earlier__entries__number")))


def _totals(scored: ScoredGame) -> dict[str, tuple[Fraction, Fraction]]:
    return {standing.entrant.id: (standing.score, standing.maximum) for standing in scored.standings}
