"""One board of a teams match: its tables compared, by IMPs, board-a-match or aggregate."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from math import prod

from scoring.boards import Side
from scoring.exact import Exact, brief, total
from scoring.game import Game, Line, Method
from scoring.imps import AVERAGE_PLUS_IMPS, AVERAGE_PLUS_POINTS, imps
from scoring.outcomes import Artificial, Compared, NoScore
from scoring.pairs.artificial import award_name
from scoring.rules import Eights
from scoring.scored_match import MatchBoard, ScoredMatch
from scoring.wording import counted, in_imps, share, signed

Tables = Sequence[Line | None]  # as in `MatchBoard.tables`


def worded(points: Exact, method: Method) -> str:
    if method is Method.AGGREGATE:
        return f"{signed(points)} points"
    return in_imps(points) if method.in_imps else counted(points, "point")


def average_plus(method: Method) -> int:
    """On one board, by a method that has margins."""
    return AVERAGE_PLUS_POINTS if method is Method.AGGREGATE else AVERAGE_PLUS_IMPS


@dataclass(frozen=True, slots=True)
class _Swing:
    """One team's share of one comparison."""

    points: Fraction
    method: Method
    rulings: Sequence[Artificial] = ()
    parts: Sequence[tuple[Sequence[int], Exact, Exact]] = ()  # its scores (N-S first), their weight, and what they won

    def explain(self) -> str:
        final = worded(self.points, self.method)
        if self.rulings:
            names = " and ".join(map(award_name, self.rulings)).capitalize()
            return f"{names}, in place of a comparison, so {final}."
        if len(self.parts) == 1:
            scores = self.parts[0][0]
            ns, ew = (
                " and ".join(map(signed, own)) for own in (scores[: len(scores) // 2], scores[len(scores) // 2 :])
            )
            return f"{ns} as North-South and {ew} as East-West make {signed(sum(scores))}, so {final}."
        worths = (
            f"{share(weight)} of {' with '.join(map(signed, scores))} "
            f"(worth {signed(won) if self.method.by_margin else brief(won)})"
            for scores, weight, won in self.parts
        )
        return f"A weighted score: {' and '.join(worths)}, so {final}."


@dataclass(frozen=True, slots=True)
class _Swings:
    """One team's share of a board. Only teams of eight have more than one comparison."""

    swings: Sequence[_Swing]
    cancelled: int  # comparisons

    @property
    def points(self) -> Fraction:
        return self.swings[0].points if len(self.swings) == 1 else total(swing.points for swing in self.swings)

    def explain(self) -> str:
        said = [swing.explain() for swing in self.swings]
        if self.cancelled:
            said.append(f"{counted(self.cancelled, 'comparison')} could not be made, as a table did not play it.")
        if len(self.swings) > 1:
            said.append(f"Together that is {worded(self.points, self.swings[0].method)}.")
        return " ".join(said)


def team_board(number: int, tables: Tables, game: Game) -> MatchBoard:
    """It has no score while any of its comparisons waits for a result, or for the award on a fouled board."""
    home: list[_Swing] = []
    away: list[_Swing] = []
    waiting = fouled = unsettled = False
    comparisons = _comparisons(tables, game)
    for here, there in comparisons:
        lines = [line for line in (*here, *there) if line]
        differ = len({line.version for line in lines}) > 1
        fouled |= differ
        ours, theirs = _swing(here, there, differ, game), _swing(there, here, differ, game)
        if ours and theirs:
            home.append(ours)
            away.append(theirs)
            continue
        outcomes = [line.result.of(side) for line in lines for side in Side]
        if NoScore.NOT_PLAYED not in outcomes:
            unsettled = True
            waiting |= not differ or NoScore.PENDING in outcomes or len(lines) < len(here) + len(there)
    second_half = tuple(tables[2:])
    if unsettled or not home:
        return MatchBoard(number, tables[0], tables[1], None, waiting, None, fouled, second_half)
    cancelled = len(comparisons) - len(home)
    workings = _Swings(home, cancelled), _Swings(away, cancelled)
    swings = workings[0].points, workings[1].points
    return MatchBoard(number, tables[0], tables[1], swings, False, workings, fouled, second_half)


def _comparisons(tables: Tables, game: Game) -> list[tuple[Tables, Tables]]:
    """Each has the tables at which the home team is North-South, then those at which the away team is."""
    homes, aways = tables[::2], tables[1::2]
    if game.method is Method.IMPS and game.rules.eights == Eights.HALVES:
        return [([here], [there]) for here, there in zip(homes, aways, strict=True)]
    if game.method is Method.IMPS and game.rules.eights == Eights.CROSS_IMPS:
        return [([here], [there]) for here, there in product(homes, aways)]
    return [(homes, aways)]


def awaiting_award(scored: ScoredMatch, game: Game) -> list[int]:
    """The fouled boards that count as flat until the director awards a score, or has them played again."""
    match = scored.match
    if not game.rules.fouled_boards_count or match.result or match.awarded or any(match.conceded) or not scored.needed:
        return []
    return [
        board.number
        for board in scored.boards
        if board.fouled
        and not (board.swings or board.waiting)
        and all(line and line.result.ns is not NoScore.NOT_PLAYED for line in board.tables)
    ]


def _swing(north_south: Tables, east_west: Tables, fouled: bool, game: Game) -> _Swing | None:
    """For the team that sat in those directions. An artificial score at any table settles it, whatever others did."""
    outcomes = [line.result.ns if line else None for line in north_south]
    outcomes += [line.result.ew if line else None for line in east_west]
    method = game.method
    if rulings := [outcome for outcome in outcomes if isinstance(outcome, Artificial)]:
        if method.by_margin:
            points = Fraction(average_plus(method) * max(-1, min(1, sum(ruling.sign for ruling in rulings))))
        else:
            points = total(ruling.percent for ruling in rulings) * game.rules.win / (100 * len(rulings))
        return _Swing(points, method, rulings)
    real = [outcome for outcome in outcomes if isinstance(outcome, Compared)]
    if fouled or len(real) < len(outcomes):
        return None
    # Each part of a weighted score is converted first (Law 12C1c).
    parts = []
    for chosen in product(*(outcome.parts for outcome in real)):
        scores, weights = zip(*chosen, strict=True)
        parts.append((scores, prod(weights), _worth(sum(scores), game)))
    return _Swing(Fraction(sum(weight * won for _, weight, won in parts)), method, parts=parts)


def _worth(net: int, game: Game) -> Exact:
    if game.method.by_margin:
        return imps(net) if game.method.in_imps else net
    if net == 0:
        return Fraction(game.rules.win, 2)
    return Fraction(game.rules.win if net > 0 else 0)
