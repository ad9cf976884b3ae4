from dataclasses import replace
from fractions import Fraction

import pytest

from scoring.engine import score
from scoring.errors import ScoringError
from scoring.game import Adjustment, Entrant, Method
from scoring.match import Match
from scoring.rules import RULE_SETS
from scoring.teams.percentage_vps import percentage_vps
from tests.support.games import game_of, line, standing_of
from tests.support.tables import rows

STEP = Fraction("0.01")


def table(pairs, *results, round=1, first=1, **more):
    """A match and its lines. `pairs` is two letters: the home pair's, which sits North-South, comes first."""
    lines = [line(board, *pairs, typed) for board, typed in enumerate(results, first) if typed is not None]
    return Match(round, *pairs, tuple(range(first, first + len(results))), **more), lines


def swiss(*tables, method=Method.MATCHPOINTS, **rules):
    matches = tuple(match for match, _ in tables)
    game = game_of([line for _, lines in tables for line in lines], replace(RULE_SETS["ebu"], **rules), method=method)
    pairs = sorted({pair for match in matches for pair in match.teams})
    return replace(game, matches=matches, entrants=tuple(map(Entrant, pairs)))


def vps(game):
    return [(match.home.vps, match.away.vps) for match in score(game).matches]


@pytest.mark.parametrize(("name", "share"), [("ebu-swiss-pairs-20", 1), ("ebu-swiss-pairs-10", Fraction(1, 2))])
def test_every_row_of_the_ebu_tables(name, share):
    lowest = Fraction(50)
    for row in rows(name):
        highest = Fraction(row["pct_not_exceeding"] or 100)
        for boards in range(int(row["boards_min"]), int(row["boards_max"]) + 1):
            for percent in (lowest, highest):
                found = percentage_vps(percent, boards, share), percentage_vps(100 - percent, boards, share)
                assert found == (int(row["vp_winner"]), int(row["vp_loser"])), row
        lowest = Fraction(50) if highest == 100 else highest + STEP


@pytest.mark.parametrize(("percent", "won"), [("56.23", 14), ("56.234", 14), ("56.235", 15), ("43.765", 5)])
def test_a_boundary_goes_to_the_result_nearer_average(percent, won):
    assert percentage_vps(Fraction(percent), 8) == won


ROUND = table("AB", 450, 420, 110, 110, 90), table("CD", 420, 420, 110, 110, 90)


def test_a_match_at_matchpoints():
    scored = score(swiss(*ROUND))
    match = scored.matches[0]
    assert (match.home.won, match.away.won, match.home.percent, match.length) == (6, 4, 60, 5)
    assert vps(scored.game) == [(16, 4), (4, 16)]
    assert [(standing.entrant.id, standing.place, standing.record.won) for standing in scored.standings[:2]] == [
        ("A", "1=", 1),
        ("D", "1=", 1),
    ]
    assert scored.method_note.startswith("Swiss pairs. Matchpoints") and "EBU Swiss pairs" in scored.method_note


def test_either_pair_may_sit_either_way_on_any_board():
    (match, lines), other = ROUND
    switched = match, [line(1, "B", "A", 450), *lines[1:]]
    assert vps(swiss(switched, other))[0] == (4, 16)
    assert score(swiss(switched, other)).matches[0].boards[0].swings == (0, 2)


@pytest.mark.parametrize("missing", [None, "LP"])
def test_a_match_is_complete_when_its_own_boards_are_in(missing):
    found = vps(swiss(ROUND[0], table("CD", 420, 420, 110, 110, missing)))
    assert found == [(16, 4), (None, None)]


def test_a_board_not_played_shortens_the_match():
    """62.5% is 16-4 over four boards, but would be 17-3 over five."""
    assert vps(swiss(table("AB", 450, 420, 110, 110, "NP"), ROUND[1]))[0] == (16, 4)


def test_average_plus_follows_the_pairs_percentage_in_that_match_alone():
    first = table("AB", 450, 450), table("CD", 420, 420)
    second = table("AC", 420, "A+", round=2, first=3), table("BD", 450, 420, round=2, first=3)
    assert score(swiss(*first, *second)).matches[2].boards[1].swings[0] == Fraction("1.2")
    assert score(swiss(table("AB", 450, "A+"), first[1])).matches[0].home.percent == 100


def test_an_award_to_one_pair_counts_for_that_pair_alone():
    match = score(swiss(table("AB", 420, "NP/A+"), table("CD", 420, 420))).matches[0]
    assert (match.complete, match.home.percent, match.away.percent) == (True, 50, 55)


def test_boards_dealt_again_are_compared_within_their_round():
    game = swiss(table("AB", 450), table("CD", 420), table("AD", 90, round=2), table("BC", 110, round=2))
    assert [(board.round, board.top) for board in score(game).boards] == [(1, 2), (2, 2)]
    assert vps(game) == [(20, 0), (0, 20), (0, 20), (20, 0)]


@pytest.mark.parametrize(
    ("method", "scale", "expected"),
    [
        (Method.BUTLER, "wbf-discrete", (13, 7)),
        (Method.CROSS_IMPS, "wbf-discrete", (15, 5)),
        (Method.CROSS_IMPS, "imps", (10, -10)),
    ],
)
def test_a_match_at_imps(method, scale, expected):
    game = swiss(table("AB", 420, *[90] * 4), table("CD", -50, *[90] * 4), method=method, vp_scale=scale)
    assert vps(game)[0] == expected


@pytest.mark.parametrize("method", [Method.MATCHPOINTS, Method.BUTLER, Method.CROSS_IMPS])
def test_byes_awarded_vps_and_penalties(method):
    bye, void = Match(1, "E", None, length=5), Match(1, "F", "G", length=5, awarded=(Fraction(8), Fraction(8)))
    game = replace(swiss(*ROUND, (bye, []), (void, []), method=method), adjustments=(Adjustment("F", Fraction(-1)),))
    assert [standing_of(game, pair).score for pair in "EFG"] == [12, 7, 8]


def test_a_typed_result_is_each_pairs_share_of_the_matchpoints():
    assert vps(swiss((Match(1, "A", "B", length=8, result=(Fraction("56.23"), Fraction("43.77"))), []))) == [(14, 6)]


def test_a_match_too_long_for_the_scale_is_refused_before_it_is_played():
    with pytest.raises(ScoringError, match="stops at 55 boards"):
        score(swiss((Match(1, "A", "B", length=56), [])))
