"""How each pair in a teams event did, by cross-IMPs against all the other tables on its deals."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction

from scoring.boards import Side
from scoring.exact import total
from scoring.game import Line
from scoring.outcomes import Compared
from scoring.pairs import cross_imps
from scoring.pairs.groups import Group
from scoring.rules import RULE_SETS
from scoring.scored import ScoredBoard
from scoring.scored_match import Partnership, ScoredMatch

_UNROUNDED = RULE_SETS["wbf"]  # and divided by the number of comparisons, whatever the event's rules


def partnerships(matches: Iterable[ScoredMatch], deals: Sequence[ScoredBoard]) -> tuple[Partnership, ...]:
    """Best first, by IMPs a board. Only pairs named in a line-up appear, each with the boards of its own stanzas."""
    seated: dict[tuple[Line, Side], tuple[str, ...]] = {}
    for scored in matches:
        match = scored.match
        for board in scored.boards if match.lineups else ():
            seated |= {(line, side): tuple(sorted(match.seated(line, side))) for line in board.lines for side in Side}
    earned: dict[tuple[str, tuple[str, ...]], list[Fraction]] = defaultdict(list)
    for deal in deals if seated else ():
        for side in Side:
            for line, imps in _cross_imps(deal, side):
                if names := seated.get((line, side)):
                    earned[line.entrant(side), names].append(imps)
    pairs = (Partnership(team, names, len(boards), total(boards)) for (team, names), boards in sorted(earned.items()))
    return tuple(sorted(pairs, key=lambda pair: pair.per_board, reverse=True))


def _cross_imps(deal: ScoredBoard, side: Side) -> Iterator[tuple[Line, Fraction]]:
    versions = defaultdict(list)
    for scored in deal.lines:
        if isinstance(outcome := scored.line.result.of(side), Compared):
            versions[scored.line.version].append((scored.line, outcome))
    for real in versions.values():
        if len(real) > 1:
            counts = Counter(outcome for _, outcome in real)
            awards = cross_imps.compare(counts, Group(len(real), len(real)), _UNROUNDED)
            yield from ((line, awards[outcome].points) for line, outcome in real)
