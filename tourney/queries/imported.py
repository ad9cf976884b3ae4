"""Whether the club has a file's game already."""

import datetime
import hashlib

from scoring.display import score_text
from scoring.game import Game
from tourney.models import Session, TravellerLine
from tourney.queries.evenings import same_evening
from tourney.queries.sessions import current_sessions

FEWEST_ALIKE = 8  # results; a handful could be the same by chance


def fingerprint(game: Game) -> str:
    """Of what was played, when and by whom. A file's name, its encoding and the rules chosen make no difference."""
    if not game.lines and not game.matches:
        return ""  # a movement alone is the same every week
    facts = (
        str(game.date),
        sorted((one.id, one.names) for one in game.entrants),
        sorted((one.session, one.board, one.everyone, score_text(one.result)) for one in game.lines),
        sorted(f"{one.round} {one.teams} {one.result or one.awarded}" for one in game.matches if not one.boards),
    )
    return hashlib.sha256(ascii(facts).encode()).hexdigest()


def imported_as(mark: str) -> Session | None:
    return current_sessions().filter(event__fingerprint=mark, number=1).first() if mark else None


def evening_of(game: Game) -> Session | None:
    """The session that an earlier copy of a Bridgemate file became, unless it has been removed."""
    session = same_evening(game)
    return None if session is None or session.event.removed else session


def lookalike(game: Game, date: datetime.date) -> Session | None:
    """A session of that day with most of the same results: the file as it was before a correction, perhaps."""
    theirs = {(one.board, score_text(one.result), one.ns) for one in game.lines}
    for session in current_sessions().filter(date=date, event__is_demo=False):
        numbers = dict(session.sections.values_list("places__entrant", "places__number"))
        lines = TravellerLine.objects.filter(traveller__section__session=session).exclude(score="")
        rows = lines.values_list("traveller__board__number", "score", "ns")
        ours = {(board, score, numbers.get(ns)) for board, score, ns in rows}
        if len(ours & theirs) >= max(FEWEST_ALIKE, 0.8 * min(len(ours), len(theirs))):
            return session
    return None
