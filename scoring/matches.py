"""One match, between teams or Swiss pairs: which lines are its own, and its result in IMPs (or points) and VPs."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction

from scoring import percentage_vps
from scoring.exact import brief, fixed, total
from scoring.game import Game, Line, Match, Method
from scoring.scored import Award, MatchBoard, ScoredMatch, Tally
from scoring.victory_points import NO_VPS, Scale, scale_of
from scoring.wording import counted, in_imps, share, signed


def scale_for(game: Game) -> Scale | None:
    """The scale that turns the game's IMPs into VPs."""
    in_matches = game.method is Method.IMPS or (game.method.in_imps and bool(game.matches))
    return scale_of(game.rules.vp_scale) if in_matches and not game.knockout and game.rules.vp_scale != NO_VPS else None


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


def redealt(matches: Sequence[Match], lines: Sequence[Sequence[Line]]) -> bool:
    """If anybody has the same board number in two matches of a session, the boards are dealt again each round."""
    held = [
        (session_of(its), entrant, board)
        for match, its in zip(matches, lines, strict=True)
        for entrant in (match.teams if match.away else ())
        for board in match.boards
    ]
    return len(set(held)) < len(held)


def session_of(lines: Sequence[Line]) -> int:
    return min((line.session for line in lines), default=1)


@dataclass(frozen=True, slots=True)
class _Awarded:
    vps: Fraction
    bye_percent: int | None = None

    def explain(self) -> str:
        if self.bye_percent is None:
            return f"The result was set at {brief(self.vps)}."
        if not self.vps:
            return "A bye scores 0."
        return f"A bye is worth {self.bye_percent}% of the most that a match can give, so {brief(self.vps)}."


@dataclass(frozen=True, slots=True)
class _Working:
    method: Method
    won: Fraction
    against: Fraction  # IMPs lost, or the matchpoints available
    carry_over: Fraction
    penalty: Fraction
    figure: Fraction  # the margin, the percentage or the board points
    scale: str  # its label, if there is one
    boards: int
    share: Fraction
    vps: Fraction

    def explain(self) -> str:
        changes = f", with a carry-over of {signed(self.carry_over)}" * bool(self.carry_over)
        changes += f", less a penalty of {brief(self.penalty)}" * bool(self.penalty)
        if self.method is Method.BOARD_A_MATCH:
            return f"Won {counted(self.won, 'point')} on the boards{changes}, so {brief(self.vps)}."
        if self.method is Method.MATCHPOINTS:
            text = f"Won {brief(self.won)} of {counted(self.against, 'matchpoint')}{changes}, so {fixed(self.figure)}%."
        else:
            text = f"Won {counted(self.won, 'IMP')} and lost {brief(self.against)}{changes}, so {in_imps(self.figure)}."
        if not self.scale:
            return text
        whole = ", to the nearest IMP" * (self.method.in_imps and self.figure.denominator > 1)
        part = f", in a match that counts {share(self.share)}" * (self.share != 1)
        scale = f"the {self.scale.removeprefix('the ')} for {counted(self.boards, 'board')}"
        return f"{text} On {scale}{whole}{part}, that is {counted(self.vps, 'VP')}."


def scored_match(
    match: Match, boards: tuple[MatchBoard, ...], awards: tuple[Sequence[Award], Sequence[Award]], game: Game
) -> ScoredMatch:
    """`awards` are each side's boards. A typed result stands in for them, though they are still shown."""
    if match.away is None:
        return ScoredMatch(match, (), _bye(match, game), Tally(), complete=True)
    complete = bool(match.result or match.awarded or (boards and not any(board.waiting for board in boards)))
    length = match.size if match.result or match.awarded else max(map(len, awards))
    home, away = (_tally(match, side, awards, length or match.size, complete, game) for side in (0, 1))
    return ScoredMatch(match, boards, home, away, complete, length)


def _tally(
    match: Match, side: int, awards: Sequence[Sequence[Award]], length: int, complete: bool, game: Game
) -> Tally:
    method, penalty = game.method, match.penalty[side]
    won, against = _won_and_against(match, awards, side, method)
    carry_over = match.carry_over[side] - match.carry_over[1 - side]
    percent = None
    if method is Method.MATCHPOINTS:
        carry_over = match.carry_over[side]
        net = won + carry_over - penalty - against / 2
        percent = 50 + 100 * net / against if against else None
    else:
        net = won - against + carry_over - penalty
    if not complete:
        return Tally(won, net, None, percent)
    if match.awarded:
        return Tally(won, net, match.awarded[side], percent, _Awarded(match.awarded[side]))

    figure, label = net, ""
    if method is Method.MATCHPOINTS:
        figure, label = Fraction(50) if percent is None else percent, percentage_vps.LABEL
        vps = percentage_vps.percentage_vps(figure, length, match.share)
    elif method is Method.BOARD_A_MATCH:
        carry_over = match.carry_over[side]
        vps = won + carry_over - penalty
    elif scale := scale_for(game):
        vps, label = scale.points(net, length) * match.share, scale.label
    else:
        vps = net
    working = _Working(method, won, against, carry_over, penalty, figure, label, length, match.share, vps)
    return Tally(won, net, vps, percent, working)


def _won_and_against(
    match: Match, awards: Sequence[Sequence[Award]], side: int, method: Method
) -> tuple[Fraction, Fraction]:
    """At IMPs a side's losses are its own, which after a split or artificial score are not the other side's gains."""
    if match.result:
        return match.result[side], total(match.result) if method is Method.MATCHPOINTS else match.result[1 - side]
    own = [award.points for award in awards[side]]
    if method is Method.MATCHPOINTS:
        return total(own), total(award.top for award in awards[side])
    if method is Method.BOARD_A_MATCH:
        return total(own), total(award.points for award in awards[1 - side])
    return total(imps for imps in own if imps.numerator > 0), -total(imps for imps in own if imps.numerator < 0)


def _bye(match: Match, game: Game) -> Tally:
    if match.awarded:
        return Tally(vps=match.awarded[0], working=_Awarded(match.awarded[0]))
    if game.method is Method.BOARD_A_MATCH:
        most = Fraction(match.size * game.rules.win)
    elif game.method is Method.MATCHPOINTS:
        most = Fraction(percentage_vps.MOST)
    else:
        most = scale.most(match.size or 1) if (scale := scale_for(game)) else Fraction(0)
    vps = most * game.rules.bye_percent / 100
    return Tally(vps=vps, working=_Awarded(vps, game.rules.bye_percent))
