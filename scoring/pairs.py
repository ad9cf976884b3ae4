"""A matchpoint pairs game: every board compared, artificial scores added, totals factored and ranked."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from fractions import Fraction

from scoring import matchpoints
from scoring.boards import Side, dealer
from scoring.exact import rounded, total
from scoring.game import Entrant, Game, Line
from scoring.outcomes import Artificial, Compared, NoScore
from scoring.ranking import ranked
from scoring.rules import Rules
from scoring.scored import Award, ScoredBoard, ScoredGame, ScoredLine, Standing

BoardKey = tuple[int, int]  # session, board
# Each entrant's awards. Keyed by board, so that a pair with two lines on one board counts it once.
Earned = dict[str, dict[BoardKey, Award]]


def score_pairs(game: Game) -> ScoredGame:
    travellers: dict[BoardKey, list[Line]] = defaultdict(list)
    for line in game.lines:
        travellers[line.session, line.board].append(line)
    expected: dict[int, int] = defaultdict(int)
    for (session, _), lines in travellers.items():
        expected[session] = max(expected[session], _results(lines))

    compared: dict[tuple[BoardKey, Side], list[Award | None]] = {}
    played: Earned = defaultdict(dict)
    for key, lines in travellers.items():
        for side in Side:
            compared[key, side] = awards = _compare(lines, side, expected[key[0]], game.rules)
            for line, award in zip(lines, awards, strict=True):
                if award:
                    played[line.entrant(side)].setdefault(key, award)

    earned: Earned = defaultdict(dict, {entrant: dict(awards) for entrant, awards in played.items()})
    boards = []
    for key, lines in sorted(travellers.items()):
        session, number = key
        top = matchpoints.top(expected[session], game.rules)
        for side in Side:
            for index, line in enumerate(lines):
                if isinstance(outcome := line.result.of(side), Artificial):
                    own = _percent([award for at, award in played[line.entrant(side)].items() if at[0] == session])
                    award = matchpoints.artificial(outcome, own_percent=own, full_top=top, rules=game.rules)
                    compared[key, side][index] = award
                    earned[line.entrant(side)].setdefault(key, award)
        scored = tuple(map(ScoredLine, lines, compared[key, Side.NS], compared[key, Side.EW]))
        boards.append(ScoredBoard(number, session, dealer(number), game.vulnerability(number), top, scored))

    maximum = max((sum(award.top for award in awards.values()) for awards in earned.values()), default=0)
    standings = (_standing(one, list(earned[one.id].values()), maximum, game.rules) for one in game.entrants)
    return ScoredGame(game, ranked(standings), tuple(boards), _method_note(game.rules))


def _results(lines: Sequence[Line]) -> int:
    """How many tables count on a board. An award to one side alone is half of one."""
    sides = sum(not isinstance(outcome, NoScore) for line in lines for outcome in (line.result.ns, line.result.ew))
    real = max(sum(isinstance(line.result.of(side), Compared) for line in lines) for side in Side)
    return max(sides // 2, real)


def _compare(lines: Sequence[Line], side: Side, expected: int, rules: Rules) -> list[Award | None]:
    outcomes = [line.result.of(side) for line in lines]
    counts = {outcome: count for outcome, count in Counter(outcomes).items() if isinstance(outcome, Compared)}
    awards = matchpoints.compare(counts, expected=expected, rules=rules)
    return [awards[outcome] if isinstance(outcome, Compared) else None for outcome in outcomes]


def _percent(awards: Sequence[Award]) -> Fraction | None:
    available = sum(award.top for award in awards)
    return 100 * total(award.points for award in awards) / available if available else None


def _standing(entrant: Entrant, awards: Sequence[Award], maximum: int, rules: Rules) -> Standing:
    raw = total(award.points for award in awards)
    available = sum(award.top for award in awards)
    if not available:
        return Standing(entrant, raw, None, len(awards), raw)
    score = raw * maximum / available
    if rules.round_boards:
        score = rounded(score)
        return Standing(entrant, score, rounded(100 * score / maximum), len(awards), raw)
    return Standing(entrant, score, 100 * score / maximum, len(awards), raw)


def _method_note(rules: Rules) -> str:
    units = "1 for a win, ½ for a tie" if rules.win == 1 else "2 for a win, 1 for a tie"
    return f"Matchpoints ({units}), Neuberg for short boards, {rules.name.upper()} rules"
