"""How each pair in a teams event did, by cross-IMPs against all the other tables on its deals."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from fractions import Fraction

from scoring.boards import Side
from scoring.exact import total
from scoring.game import Line
from scoring.imps import cross_imps
from scoring.outcomes import Compared
from scoring.scored import Partnership, ScoredBoard, ScoredMatch


def partnerships(matches: Iterable[ScoredMatch], deals: Sequence[ScoredBoard]) -> tuple[Partnership, ...]:
    """Best first, by IMPs a board. Only pairs named in a line-up appear."""
    seated: dict[tuple[Line, Side], tuple[str, ...]] = {}
    for scored in matches:
        lineups = {(one.team, one.side): tuple(sorted(one.names)) for one in scored.match.lineups}
        for board in scored.boards if lineups else ():
            for line in filter(None, (board.home_table, board.away_table)):
                seated |= {(line, side): lineups.get((line.entrant(side), side), ()) for side in Side}
    earned: dict[tuple[str, tuple[str, ...]], list[Fraction]] = defaultdict(list)
    for deal in deals if seated else ():
        for side in Side:
            real = [
                (one.line, outcome) for one in deal.lines if isinstance(outcome := one.line.result.of(side), Compared)
            ]
            won = cross_imps(Counter(outcome for _, outcome in real))
            for line, outcome in real if len(real) > 1 else ():
                if names := seated.get((line, side)):
                    earned[line.entrant(side), names].append(won[outcome] / (len(real) - 1))
    pairs = (Partnership(team, names, len(boards), total(boards)) for (team, names), boards in sorted(earned.items()))
    return tuple(sorted(pairs, key=lambda pair: pair.per_board, reverse=True))
