"""One match between two teams: its boards compared, and its result in IMPs (or board points) and VPs."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from fractions import Fraction

from scoring.exact import total
from scoring.game import Both, Game, Line, Match, Method
from scoring.imps import AVERAGE_PLUS_IMPS, artificial_imps, swing
from scoring.outcomes import Artificial, Compared, NoScore, Outcome
from scoring.scored import MatchBoard, ScoredMatch, Tally
from scoring.victory_points import NO_VPS, Scale, scale_of


def scale_for(game: Game) -> Scale | None:
    with_vps = game.method is Method.IMPS and not game.knockout and game.rules.vp_scale != NO_VPS
    return scale_of(game.rules.vp_scale) if with_vps else None


def lines_by_match(matches: Sequence[Match], lines: Iterable[Line]) -> list[list[Line]]:
    """A line belongs to the match of its two entrants on its board. The round decides only if they have several.

    It then goes to the last that had begun, since a match's second table may play the board in a later round.
    """
    meetings = defaultdict(list)
    for index, match in sorted(enumerate(matches), key=lambda item: -item[1].round):
        meetings[frozenset((match.home, match.away))].append(index)
    found: list[list[Line]] = [[] for _ in matches]
    for line in lines:
        fitting = [at for at in meetings[frozenset((line.ns, line.ew))] if line.board in matches[at].boards]
        for at in fitting:
            if len(fitting) == 1 or matches[at].round <= line.round:
                found[at].append(line)
                break
    return found


def score_match(match: Match, lines: Sequence[Line], game: Game) -> ScoredMatch:
    """A typed result stands in for the boards, which are still shown."""
    scale = scale_for(game)
    if match.away is None:
        return ScoredMatch(match, (), Tally(vps=_bye(match, scale, game)), Tally(), complete=True)
    at_table = {(line.board, line.ns): line for line in lines}
    boards = tuple(
        _board(number, at_table.get((number, match.home)), at_table.get((number, match.away)), game)
        for number in (match.boards if lines else ())
    )
    swings = [board.swings for board in boards if board.swings]
    complete = bool(match.result or match.awarded or (boards and not any(board.waiting for board in boards)))
    length = match.size if match.result or match.awarded else len(swings)
    tallies = []
    for side in (0, 1):
        won, lost = _won_and_lost(match, swings, side, game.method)
        net = won - lost + match.carry_over[side] - match.carry_over[1 - side] - match.penalty[side]
        if not complete:
            vps = None
        elif match.awarded:
            vps = match.awarded[side]
        elif game.method is Method.BOARD_A_MATCH:
            vps = won + match.carry_over[side] - match.penalty[side]
        else:
            vps = scale.points(net, length or match.size) * match.share if scale else net
        tallies.append(Tally(won, net, vps))
    return ScoredMatch(match, boards, tallies[0], tallies[1], complete, length)


def _won_and_lost(match: Match, swings: Sequence[Both], side: int, method: Method) -> Both:
    """At IMPs a side's losses are its own, which after a split or artificial score are not the other side's gains."""
    if match.result:
        return match.result[side], match.result[1 - side]
    own = [pair[side] for pair in swings]
    if method is Method.BOARD_A_MATCH:
        return total(own), total(pair[1 - side] for pair in swings)
    return total(imps for imps in own if imps > 0), -total(imps for imps in own if imps < 0)


def _bye(match: Match, scale: Scale | None, game: Game) -> Fraction:
    if match.awarded:
        return match.awarded[0]
    if game.method is Method.BOARD_A_MATCH:
        return Fraction(game.rules.bye_percent * match.size * game.rules.win, 100)
    return scale.most(match.size or 1) * game.rules.bye_percent / 100 if scale else Fraction(0)


def _board(number: int, home_table: Line | None, away_table: Line | None, game: Game) -> MatchBoard:
    here, there = (line.result if line else None for line in (home_table, away_table))
    home = _points([here.ns if here else None, there.ew if there else None], game)
    away = _points([there.ns if there else None, here.ew if here else None], game)
    if home is not None and away is not None:
        return MatchBoard(number, home_table, away_table, (home, away))
    cancelled = any(result and NoScore.NOT_PLAYED in (result.ns, result.ew) for result in (here, there))
    return MatchBoard(number, home_table, away_table, None, waiting=not cancelled)


def _points(outcomes: Sequence[Outcome | None], game: Game) -> Fraction | None:
    """One team's share of a board. An artificial score at either table settles it, whatever the other did."""
    one, other = outcomes
    awards = [outcome for outcome in outcomes if isinstance(outcome, Artificial)]
    if awards and game.method is Method.BOARD_A_MATCH:
        return total(award.percent for award in awards) * game.rules.win / (100 * len(awards))
    if awards:
        return Fraction(max(-AVERAGE_PLUS_IMPS, min(AVERAGE_PLUS_IMPS, sum(map(artificial_imps, awards)))))
    if not (isinstance(one, Compared) and isinstance(other, Compared)):
        return None
    if game.method is Method.BOARD_A_MATCH:
        sums = ((mine + theirs, share * weight) for mine, share in one.parts for theirs, weight in other.parts)
        return total(weight * ((net > 0) + (net >= 0)) for net, weight in sums) * game.rules.win / 2
    return Fraction(swing(one, other))
