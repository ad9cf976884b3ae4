"""Explanations, and what holds for any game whatever its rulings."""

import random
import re
from dataclasses import replace
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scoring.engine import score
from scoring.exact import rounded
from scoring.game import Adjustment, Entrant, Game, Method
from scoring.match import Match
from scoring.rules import RULE_SETS
from tests.support.games import fouled, line, standing_of, travellers

LAST_FIGURE = re.compile(r"([-+]?\d+(?:\.\d+)?)(?: of \d+|%| IMPs?| VPs?| points?)?\.$")


@pytest.mark.parametrize(
    ("game", "words"),
    [
        (
            travellers([420, 420, 420, 450, 400, 170, 140, -50], [90] * 9),
            "Beat 4, tied 2, so 5 of 7; the board was played 8 times instead of 9, so 5.69.",
        ),
        (
            travellers(["650@30 -100@70", 650, -100, -100, -200, -200], rules="ebu"),
            "A weighted score: 30% of +650 (worth 9.7) and 70% of -100 (worth 5.7), so 6.9 of 10.",
        ),
        (travellers(["A+", 420, 400]), "Average-plus is 60% of the top of 2, so 1.2."),
        (
            fouled([420, 400], [90] * 4),
            "The board was fouled, and 2 tables played this version of it. Beat 1, tied 0, so 1 of 1; "
            "in so small a group that earns 65% of the top of 5, so 3.25.",
        ),
        (
            travellers([980, 450, 420, -50], method=Method.BUTLER),
            "The average of 4 scores in this direction, leaving out 1 at each end, is +435, so the datum is +440. "
            "A score of +980 is 540 above it, so +11 IMPs.",
        ),
        (
            travellers([420, 450, -100, -200, 400, 590], method=Method.CROSS_IMPS),
            "IMPs against 5 other scores: +12, +11, +1, -1, -5. That is +18 in all; divided by 5, +3.6 IMPs.",
        ),
    ],
)
def test_a_board_in_words(game, words):
    assert score(game).boards[0].lines[0].ns.working.explain() == words


def test_a_total_in_words():
    game = travellers([450, 420], [None, 420], adjustments=(Adjustment("1NS", Fraction(-1, 4), "slow play"),))
    assert standing_of(game, "1NS").working.explain() == (
        "1 board gave 1 of 1 matchpoint; scaled to the 2 that others could win, 2. "
        "Penalty (slow play): -0.25. So 1.75 of 2, which is 87.50%."
    )


def test_equal_outcomes_share_one_working():
    lines = score(travellers([420, 420, "A", "A"])).boards[0].lines
    assert lines[0].ns.working is lines[1].ns.working
    assert lines[2].ns.working is lines[3].ns.working


RESULTS = st.sampled_from(
    [-620, -100, 0, 110, 110, 420, 450, "A+", "A-/A", "55%/50%", "NP", "NP/A+", "-100/-620", "650@30 -100@70"]
)


@st.composite
def games(draw):
    """Ten entrants on three boards, by any method, with fouls, rulings, adjustments and a bye."""
    method = draw(st.sampled_from(Method))
    in_matches = method.for_teams or draw(st.booleans())
    seats = [(str(home), str(home + 1)) for home in range(0, 10, 2)]
    lines = [
        line(
            board,
            *pairs,
            draw(RESULTS),
            version=draw(st.sampled_from(["", "", "", "B"])),
            section="AB"[int(pairs[0]) > 5],
            session=1 if in_matches else 1 + board // 3,
        )
        for board in (1, 2, 3)
        for pairs in seats + [pairs[::-1] for pairs in seats if method.for_teams]
    ]
    matches = [Match(1, *pairs, (1, 2, 3), penalty=(Fraction(pairs[0] == "0"), Fraction(0))) for pairs in seats]
    divisor = draw(st.sampled_from(["comparisons", "none", "ebu"]))
    return Game(
        tuple(Entrant(str(number)) for number in range(11)),
        tuple(lines),
        method=method,
        rules=replace(draw(st.sampled_from(list(RULE_SETS.values()))), cross_divisor=divisor),
        matches=(*matches, Match(1, "10", None, length=3)) if in_matches else (),
        adjustments=(Adjustment("0", Fraction(-1)), Adjustment("1", Fraction(5), carry_over=True, out_of=Fraction(9))),
        pools=draw(st.sampled_from([{}, {"A": "A", "B": "B"}])),
    )


def explained(scored):
    for board in scored.boards:
        yield from ((award.working, award.points) for line in board.lines for award in (line.ns, line.ew) if award)
    for match in scored.matches:
        yield from ((side.working, side.vps) for side in (match.home, match.away) if side.vps is not None)
        for board in match.boards:
            yield from zip(board.workings or (), board.swings or (), strict=True)
    for standing in scored.standings:
        yield standing.working, standing.score if standing.percent is None or scored.matches else standing.percent


@settings(max_examples=60, deadline=None)
@given(games())
def test_every_explanation_ends_in_the_figure_shown(game):
    for working, figure in explained(score(game)):
        words = working.explain()
        assert Fraction(LAST_FIGURE.search(words)[1]) == rounded(figure), words


@settings(max_examples=40, deadline=None)
@given(games(), st.integers())
def test_the_order_of_entry_never_matters(game, seed):
    shuffled = replace(game, lines=tuple(random.Random(seed).sample(game.lines, len(game.lines))))
    original, other = score(game), score(shuffled)
    assert (original.standings, original.matches) == (other.standings, other.matches)
    assert [set(board.lines) for board in original.boards] == [set(board.lines) for board in other.boards]
