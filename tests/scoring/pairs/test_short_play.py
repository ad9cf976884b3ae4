"""Too few boards for a place, and boards with too few results at IMP pairs."""

from dataclasses import replace
from fractions import Fraction

import pytest

from scoring.engine import score
from scoring.game import Method
from scoring.match import Match
from scoring.rules import RULE_SETS
from tests.support.bigger_games import with_entrants
from tests.support.games import board_points, standing_of, travellers
from tests.support.match_games import DATE, both, event
from tests.support.paths import CASES
from tourney.formats.options import ReadOptions
from tourney.formats.reading import read_game


def case(name, **options):
    return read_game((CASES / name).read_bytes(), name=name, options=ReadOptions(**options)).game


def ranks(game):
    return {standing.entrant.id: standing.rank for standing in score(game).standings}


def third_table_plays(boards, of, **more):
    """3NS has a top on each board that it plays."""
    return travellers(*([140, 110, 420 if board < boards else None] for board in range(of)), **more)


@pytest.mark.parametrize("rules", RULE_SETS)
def test_two_boards_of_ten_earn_no_place(rules):
    game = case("short-pair.csv", rules=RULE_SETS[rules])
    assert list(ranks(game).items()) == [("1", 1), ("2", 2), ("3", None), ("5", 1), ("4", 2), ("6", None)]


@pytest.mark.parametrize(("boards", "of", "rank"), [(5, 10, 1), (4, 10, None), (4, 9, None), (5, 9, 1)])
@pytest.mark.parametrize("method", [Method.MATCHPOINTS, Method.BUTLER, Method.CROSS_IMPS])
def test_half_is_enough(boards, of, rank, method):
    assert ranks(third_table_plays(boards, of, method=method))["3NS"] == rank


def test_the_scores_count_for_the_others_and_the_director_can_overrule():
    game = third_table_plays(2, 10)
    overruled = with_entrants(game, {"3NS": {"ranked_if_short": True}})
    assert (ranks(overruled)["3NS"], ranks(overruled)["3EW"]) == (1, None)
    # Beaten twice by 3NS, for 1 of 2, and eight times the better of two scores, for 1.75.
    assert standing_of(game, "1NS").score == standing_of(overruled, "1NS").score == 16


def test_no_place_means_no_award_and_no_handicap_place():
    game = third_table_plays(2, 10, rules=replace(RULE_SETS["acbl"], masterpoints="acbl-open"))
    game = with_entrants(game, {"3NS": {"handicap": Fraction(1)}})
    short = standing_of(game, "3NS")
    assert (short.masterpoints, short.handicap_place) == (None, None)
    assert standing_of(game, "1NS").masterpoints == Fraction(3, 10)


def test_a_team_that_left_early_has_no_place_but_a_league_team_that_is_behind_has():
    played = [(1, "4", "3"), (1, "1", "2"), (2, "1", "3"), (3, "2", "3"), (4, "1", "2")]
    matches = [Match(round, home, away, length=8, result=both(30, 0)) for round, home, away in played]
    assert ranks(event(4, matches))["4"] is None
    assert ranks(event(4, [*matches, Match(5, "4", "1", length=8)]))["4"] is not None
    assert ranks(event(4, [replace(match, date=DATE) for match in matches]))["4"] is not None


def test_ebu_cross_imps_factor_a_short_board():
    boards = [420, 420, 170, 170], [420, 170, None, None]
    # 250 is 6 IMPs. Doubled, the short board has the first board's four scores: 12 IMPs over three comparisons.
    factored = travellers(*boards, rules="ebu", method=Method.CROSS_IMPS)
    assert board_points(factored, 2) == [4, -4]
    assert "multiplied by 4/2" in score(factored).boards[1].lines[0].ns.working.explain()
    assert board_points(travellers(*boards, rules="wbf", method=Method.CROSS_IMPS), 2) == [6, -6]


def test_ebu_butler_factors_a_short_board():
    boards = [100] * 6, [620, 170, 140, None, None, None]
    # Doubled and trimmed: 620, 170, 170, 140, whose mean of 275 gives 280. Otherwise the datum is the middle score.
    assert score(travellers(*boards, rules="ebu", method=Method.BUTLER)).boards[1].datum == 280
    assert score(travellers(*boards, rules="wbf", method=Method.BUTLER)).boards[1].datum == 170


def test_ebu_swiss_pairs_divide_cross_imps_by_the_square_root():
    game = case("swiss-pairs-cross-imps.csv", rules=RULE_SETS["ebu"], method=Method.CROSS_IMPS, swiss=True)
    totals = {standing.entrant.id: standing.score for standing in score(game).standings}
    assert [totals[str(pair)] for pair in range(1, 20, 2)] == [12, 14, 4, 8, 17, 12, 12, 2, 13, 9]
