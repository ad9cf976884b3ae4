"""How an entrant did when declaring and when defending."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from scoring.boards import Seat
from scoring.exact import total
from scoring.scored import CardLine

_SEATS = Seat.NORTH, Seat.EAST, Seat.SOUTH, Seat.WEST  # the order of `Line.everyone`


@dataclass(frozen=True, slots=True)
class Role:
    boards: int = 0
    successes: int = 0  # contracts made as declarer, or beaten in defence
    earned: Fraction = Fraction(0)  # the sum of the boards' percentages, or of their IMPs


def roles(key: str, card: Sequence[CardLine]) -> tuple[Role, Role]:
    """Declaring, then defending. Only an individual's seat is known, so a pair declares whenever its side does."""
    declared, defended = [], []
    for one in card:
        line, play = one.line, one.line.result.play
        if play is None or one.award is None or line.result.ns_score is None:
            continue
        made = play.tricks >= play.contract.target
        earned = one.award.points if one.award.percent is None else one.award.percent
        if play.declarer.side is not one.side:
            defended.append((not made, earned))
        elif not line.partners or _SEATS[line.everyone.index(key)] is play.declarer:
            declared.append((made, earned))
    return _role(declared), _role(defended)


def _role(boards: Sequence[tuple[bool, Fraction]]) -> Role:
    return Role(len(boards), sum(success for success, _ in boards), total(earned for _, earned in boards))
