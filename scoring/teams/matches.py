"""One match, between teams or Swiss pairs: which lines are its own, and its result in IMPs (or points) and VPs."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from scoring.exact import brief, fixed, total
from scoring.game import NOTHING, Both, Game, Line, Method
from scoring.match import Match
from scoring.rules import Eights, Rules
from scoring.scored import Award, Stated
from scoring.scored_match import MatchBoard, ScoredMatch, Tally
from scoring.teams import percentage_vps
from scoring.teams.team_boards import average_plus, worded
from scoring.teams.victory_points import NO_VPS, SCALES, Scale, scale_of
from scoring.wording import counted, share, signed

WALKOVER_PERCENT = 60  # average-plus
WALKOVER_BOARDS = 3  # of average-plus, where there are no VPs to take a share of


def scale_for(game: Game) -> Scale | None:
    """The scale that turns the game's margins into VPs."""
    event_type = game.type
    return scale_under(game.method, game.rules) if event_type.has_matches and not event_type.is_knockout else None


def scale_under(method: Method, rules: Rules) -> Scale | None:
    if not method.by_margin or rules.vp_scale == NO_VPS:
        return None
    scale = scale_of(rules.vp_scale)
    if scale.name not in SCALES:
        return scale
    return scale._replace(halves=len(rules.halves)) if has_published_scales(method, rules) else None


def has_published_scales(method: Method, rules: Rules) -> bool:
    """Without one, the margins themselves rank, unless the club types a scale of its own."""
    return method.in_imps and rules.eights != Eights.CROSS_IMPS


def in_vps(game: Game) -> bool:
    """Whether its matches are worth VPs, rather than their own IMPs or board points."""
    return game.method is Method.MATCHPOINTS or scale_for(game) is not None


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
        (session_of(own_lines), entrant, board)
        for match, own_lines in zip(matches, lines, strict=True)
        for entrant in (match.teams if match.away else ())
        for board in match.boards
    ]
    return len(set(held)) < len(held)


def session_of(lines: Sequence[Line]) -> int:
    return min((line.session for line in lines), default=1)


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
    doubled: bool = False  # the scale is for twice the boards

    def explain(self) -> str:
        changes = f", with a carry-over of {signed(self.carry_over)}" if self.carry_over else ""
        changes += f", less a penalty of {brief(self.penalty)}" if self.penalty else ""
        if self.method is Method.BOARD_A_MATCH:
            return f"Won {counted(self.won, 'point')} on the boards{changes}, so {brief(self.vps)}."
        if self.method is Method.MATCHPOINTS:
            text = f"Won {brief(self.won)} of {counted(self.against, 'matchpoint')}{changes}, so {fixed(self.figure)}%."
        else:
            won = counted(self.won, "IMP" if self.method.in_imps else "point")
            text = f"Won {won} and lost {brief(self.against)}{changes}, so {worded(self.figure, self.method)}."
        if not self.scale:
            return text
        whole = ", to the nearest IMP" if self.method.in_imps and self.figure.denominator > 1 else ""
        part = f", in a match that counts {share(self.share)}" if self.share != 1 else ""
        scale = f"the {self.scale} for {counted(self.boards, 'board')}"
        if self.doubled:
            scale = f"the {self.scale} for {2 * self.boards} boards (twice {self.boards}, for teams of eight)"
        return f"{text} On {scale}{whole}{part}, that is {counted(self.vps, 'VP')}."


def scored_match(
    match: Match, boards: tuple[MatchBoard, ...], awards: tuple[Sequence[Award], Sequence[Award]], game: Game
) -> ScoredMatch:
    """`awards` are each side's boards. A typed result stands in for them, though they are still shown."""
    if match.away is None:
        return ScoredMatch(match, (), _bye(match, game), Tally(), complete=True)
    settled = bool(match.result or match.awarded or any(match.conceded))
    complete = settled or bool(boards and not any(board.waiting for board in boards))
    length = match.size if settled else _length(boards, max(map(len, awards)), game)
    home, away = (_tally(match, side, awards, length or match.size, complete, game) for side in (0, 1))
    scored = ScoredMatch(match, boards, home, away, complete, length)
    if _outdates_file(scored):
        corrected = replace(match, awarded=None, published=match.awarded)
        return scored_match(corrected, boards, awards, game)
    return scored


def margins(scored: ScoredMatch) -> Both:
    """Nothing where there is no result to take them from."""
    return (scored.home.net, scored.away.net) if scored.match.result or scored.boards else NOTHING


def _outdates_file(scored: ScoredMatch) -> bool:
    """A file's VPs were for the result in the file. A match of unknown length has no others."""
    match = scored.match
    if not match.awarded or match.awarded_by_director:
        return False
    return any(match.conceded) or bool(match.awarded_for and match.size and match.awarded_for != margins(scored))


def _length(boards: Sequence[MatchBoard], compared: int, game: Game) -> int:
    """How many boards the VP scale is for. A board lost from a teams match may still count (Laws 86B and 87C)."""
    if not game.type.is_teams:
        return compared
    lost = [board for board in boards if not board.swings and not board.waiting]
    if game.rules.lost_boards_count and 2 * compared >= len(boards):
        return compared + len(lost)
    return compared + sum(board.fouled for board in lost) if game.rules.fouled_boards_count else compared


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
        counts = match.share if in_vps(game) and match.awarded_by_director else Fraction(1)
        awarded = match.awarded[side]
        return Tally(won, net, awarded * counts, percent, _awarded(awarded, match, counts))
    if any(match.conceded):
        return _walkover(match, side, game)

    figure, label, doubled = net, "", False
    if method is Method.MATCHPOINTS:
        figure, label = Fraction(50) if percent is None else percent, percentage_vps.LABEL
        vps = percentage_vps.percentage_vps(figure, length, match.share)
    elif method is Method.BOARD_A_MATCH:
        carry_over = match.carry_over[side]
        vps = won + carry_over - penalty
    elif scale := scale_for(game):
        vps, label, doubled = scale.points(net, length) * match.share, scale.label, scale.halves > 1
    else:
        vps = net
    working = _Working(method, won, against, carry_over, penalty, figure, label, length, match.share, vps, doubled)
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


def _awarded(vps: Fraction, match: Match, counts: Fraction = Fraction(1)) -> Stated:
    if not match.awarded_by_director:
        return Stated(f"The imported file gives {brief(vps)}.")
    part = f", in a match that counts {share(counts)}, so {brief(vps * counts)}" if counts != 1 else ""
    return Stated(f"The result was set at {brief(vps)}{part}.")


def _bye(match: Match, game: Game) -> Tally:
    if match.awarded:
        return Tally(vps=match.awarded[0], working=_awarded(match.awarded[0], match))
    percent = game.rules.bye_percent
    vps = _most(match, game) * percent / 100
    text = f"A bye is worth {percent}% of the most that a match can give, so {brief(vps)}."
    return Tally(vps=vps, working=Stated(text if vps else "A bye scores 0."))


def _walkover(match: Match, side: int, game: Game) -> Tally:
    """The side that was ready to play gets average-plus, or what a bye is worth if that is more."""
    conceded, net = match.conceded[side], Fraction(0)
    if most := _most(match, game):
        percent = max(WALKOVER_PERCENT, game.rules.bye_percent)
        vps = Fraction(0) if conceded else most * (match.share if in_vps(game) else 1) * percent / 100
        worth = f"{percent}% of the most that the match can give, so {brief(vps)}"
    else:
        margin = Fraction(average_plus(game.method) * min(WALKOVER_BOARDS, match.size or WALKOVER_BOARDS))
        net = vps = -margin if conceded else margin
        worth = f"average-plus on up to {WALKOVER_BOARDS} boards, so {worded(vps, game.method)}"
    text = f"Gave a walkover, so {brief(vps)}." if conceded else f"A walkover is worth {worth}."
    return Tally(net=net, vps=vps, working=Stated(text))


def _most(match: Match, game: Game) -> Fraction:
    """What a side can win in a whole match of its length; 0 where net IMPs rank."""
    if game.method is Method.BOARD_A_MATCH:
        return Fraction(match.size * game.rules.win)
    if game.method is Method.MATCHPOINTS:
        return Fraction(percentage_vps.MOST)
    return scale.most(match.size or 1) if (scale := scale_for(game)) else Fraction(0)
