"""A section's plan as a game in which every board is still to be played."""

from scoring.game import Game, Line, Method
from scoring.outcomes import NoScore, Result
from tourney.models import Section
from tourney.queries.games import entrants_of
from tourney.queries.plan import tables_of

_TO_COME = Result(NoScore.PENDING, NoScore.PENDING)


def planned_game(section: Section) -> Game:
    session = section.session
    entrants = entrants_of(session)
    lines = []
    for table in sorted(tables_of(section), key=lambda table: (table.round, table.table)):
        ns, ew, *partners = (entrants[key].id for key in table.everyone)
        where = table.round, table.table, section.letter
        lines += [Line(board, ns, ew, _TO_COME, *where, partners=tuple(partners)) for board in table.boards]
    return Game(tuple(entrants.values()), tuple(lines), session.title, method=Method(session.event.method))
