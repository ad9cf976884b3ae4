from dataclasses import replace
from fractions import Fraction
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scoring.boards import Side
from scoring.engine import score
from scoring.game import Adjustment, Method
from scoring.match import LineUp, Match
from scoring.rules import RULE_SETS
from tests.support.games import line
from tests.support.teams_games import game, match_of, played, together, typed

BAM = Method.BOARD_A_MATCH


def vps(match, **more):
    scored = score(game([match], **more)).matches[0]
    return scored.home.vps, scored.away.vps


def table(game):
    return [(standing.place, standing.entrant.id, standing.score) for standing in score(game).standings]


def test_a_match_board_by_board():
    match = match_of((420, 170), (-400, 50), (110, 100), ("PASS", -50))
    assert [board.swings for board in match.boards] == [(6, -6), (-10, 10), (0, 0), (2, -2)]
    assert (match.home.won, match.away.won, match.home.vps, match.away.vps) == (8, 10, 9, 11)


@pytest.mark.parametrize(("rules", "won"), [("acbl", "17"), ("ebu", "16"), ("wbf", "15.75")])
def test_each_rule_set_has_its_scale(rules, won):
    match = replace(typed("AB", 25, 8), length=8)
    assert vps(match, rules=rules) == (Fraction(won), 20 - Fraction(won))


def test_a_weighted_score_is_converted_part_by_part():
    match = match_of(("1430@25 680@40 650@20 -100@15", 650))
    assert match.boards[0].swings == (Fraction("1.7"), Fraction("-1.7"))
    assert (match.home.vps, match.away.vps) == (11, 9)


@pytest.mark.parametrize(
    ("board", "swings"),
    [
        (("A+/A-", 420), (3, -3)),
        (("A+/A-", None), (3, -3)),
        (("NP", "A+/A-"), (-3, 3)),
        (("A+/A+", 420), (3, 3)),
        (("A/A-", 420), (0, -3)),
        (("60%/40%", 420), (3, -3)),
        (("A+/A-", "A-/A+"), (3, -3)),
        (("A+/A-", "A+/A-"), (0, 0)),
        (("-100/-620", 620), (-12, 0)),
    ],
)
def test_artificial_and_split_scores(board, swings):
    assert match_of(board).boards[0].swings == swings


@pytest.mark.parametrize(("board", "swings"), [((420, -50), None), ((420, "A+/A+"), (3, 3))])
def test_a_board_whose_tables_played_different_versions_is_not_compared(board, swings):
    match, (first, *rest) = played("AB", board, (420, 170))
    found = score(game([match], [first._replace(version="B"), *rest])).matches[0]
    assert (found.boards[0].swings, found.boards[0].fouled, found.complete) == (swings, True, True)
    assert found.length == 2


def test_a_board_fouled_before_both_tables_played_it_is_compared():
    match, lines = played("AB", (420, 170))
    assert score(game([match], [line._replace(version="B") for line in lines])).matches[0].boards[0].swings == (6, -6)


def test_a_match_in_words():
    found = match_of((420, 170), (110, 140), *[(90, 90)] * 5)
    assert found.boards[0].workings[0].explain() == "+420 as North-South and -170 as East-West make +250, so +6 IMPs."
    assert found.home.working.explain() == (
        "Won 6 IMPs and lost 1, so +5 IMPs. On the ACBL 20-point scale for 7 boards, that is 13 VPs."
    )


def test_four_lost_boards_of_eight_are_worth_14_6():
    match = match_of(*[("A+/A-", None)] * 4, *[(420, 420)] * 4, rules="ebu")
    assert (match.home.net, match.home.vps, match.away.vps) == (12, 14, 6)


def test_vps_need_not_balance():
    both = match_of(("A+/A+", None))
    assert (both.home.vps, both.away.vps) == (12, 12)
    assert vps(typed("AB", 20, 10, penalty=(3, 0))) == (13, 6)
    assert vps(typed("AB", 20, 10, awarded=(8, 8))) == (8, 8)


def test_carry_over_changes_the_margin_for_both():
    assert vps(typed("AB", 20, 10, carry_over=(0, 13))) == (8, 12)


def test_a_board_not_played_shortens_the_match_unless_the_rules_keep_its_length():
    boards = (420, 170), ("NP", 420), *[(420, 420)] * 6
    kept, shortened = match_of(*boards, rules="ebu"), match_of(*boards, rules="ebu", lost_boards_count=False)
    assert (kept.complete, kept.length, kept.home.vps) == (True, 8, 12)
    assert (shortened.length, shortened.home.vps) == (7, 13)


@pytest.mark.parametrize("missing", [None, "LP"])
def test_an_unfinished_match_does_not_count(missing):
    unfinished = together(played("AB", (420, 170), (420, missing)))
    match = score(unfinished).matches[0]
    assert (match.complete, match.home.won, match.home.vps) == (False, 6, None)
    assert table(unfinished) == [("", "A", 0), ("", "B", 0)]
    assert vps(Match(1, "A", "B")) == (None, None)


def test_a_typed_result_overrules_the_boards():
    assert table(together(played("AB", (420, 170), result=(0, 30)))) == [("1", "B", 20), ("2", "A", 0)]


@pytest.mark.parametrize(("rules", "win"), [("acbl", 1), ("ebu", 2)])
def test_board_a_match(rules, win):
    scored = score(together(played("AB", (120, 110), (420, 420), (420, 170), (-50, 420)), method=BAM, rules=rules))
    assert [board.swings[0] / win for board in scored.matches[0].boards] == [1, 0.5, 1, 0]
    assert [(standing.score / win, standing.percent) for standing in scored.standings] == [(2.5, 62.5), (1.5, 37.5)]
    assert [(standing.record.won, standing.record.lost) for standing in scored.standings] == [(1, 0), (0, 1)]


def test_board_a_match_rulings():
    match = match_of(("A+/A-", 420), ("650@30 -100@70", -100), method=BAM, rules="ebu")
    assert [10 * board.swings[0] for board in match.boards] == [12, 13]
    assert vps(typed("AB", 4, 3, penalty=(1, 0), carry_over=(0, 2)), method=BAM) == (3, 5)


@pytest.mark.parametrize(
    ("rules", "expected"),
    [
        ({}, 12),
        ({"vp_scale": "acbl-30"}, 18),
        ({"bye_percent": 50}, 10),
        ({"method": BAM}, 3),
        ({"vp_scale": "imps"}, 0),
    ],
)
def test_a_bye(rules, expected):
    assert table(game([Match(1, "A", None, length=5)], **rules)) == [("1", "A", expected)]


def test_a_bye_of_unknown_length_still_has_a_place():
    assert table(game([Match(1, "C", None), typed("AB", 1, 0)]))[0] == ("1", "C", 12)


@pytest.mark.parametrize("share", [Fraction(1, 2), Fraction(1)])
def test_a_three_way_is_worth_a_match_for_each_round_that_it_takes(share):
    results = [("AB", 30, 0), ("BC", 5, 5), ("CA", 8, 0)]
    matches = [typed(*result, share=share, three_way=True) for result in results]
    assert table(game(matches)) == [("1", "A", 26 * share), ("2", "C", 24 * share), ("3", "B", 10 * share)]


def test_standings_go_by_vps_and_not_by_matches_won():
    matches = [typed("AB", 1, 0), typed("CD", 30, 0), typed("AC", 1, 0, 2), typed("BD", 0, 0, 2)]
    assert table(game(matches)) == [("1", "C", 29), ("2", "A", 22), ("3", "B", 19), ("4", "D", 10)]
    assert table(game(matches, vp_scale="imps")) == [("1", "C", 29), ("2", "A", 2), ("3", "B", -1), ("4", "D", -30)]


def test_penalties_and_carry_over_in_vps_touch_one_team():
    adjustments = Adjustment("A", Fraction(-1)), Adjustment("B", Fraction(7, 2), carry_over=True)
    assert table(replace(game([typed("AB", 1, 0)]), adjustments=adjustments)) == [("1", "B", 12.5), ("2", "A", 10)]


@pytest.mark.parametrize(
    ("matches", "note"),
    [
        ([typed("BA", 3, 0), typed("AC", 8, 0, 2), typed("BD", 0, 0, 2)], "own match"),
        ([replace(typed("BA", 1, 0), length=16)], "own match"),  # 10-10, but won by an IMP
        ([typed("AC", 9, 0), typed("BD", 8, 0), typed("DC", 1, 0, 2)], "opponents’ totals"),
        ([typed("AC", 8, 0), typed("BD", 9, 0)], "net points"),
    ],
)
def test_tie_breaks(matches, note):
    def both(**rules):
        return [standing for standing in score(game(matches, **rules)).standings if standing.entrant.id in "AB"]

    first, second = both()
    assert (first.entrant.id, first.score, first.rank + 1, first.note) == ("B", second.score, second.rank, note)
    assert [standing.place for standing in both(break_ties=False)] == [f"{first.rank}="] * 2


def test_a_match_between_two_of_three_level_teams_does_not_come_first():
    matches = [typed("AB", 3, 0), typed("AD", 0, 0, 2), typed("BE", 8, 0, 2), typed("CF", 4, 0), typed("CG", 0, 0, 2)]
    standings = score(game(matches)).standings[:3]
    # All have 22. Their opponents have 22 + 10, 22 + 6 and 8 + 10.
    assert [(standing.entrant.id, standing.note) for standing in standings] == [
        (team, "opponents’ totals") for team in "ABC"
    ]


def test_a_tie_that_no_test_splits_stands():
    matches = [typed("AB", 5, 0), typed("BC", 5, 0, 2), typed("CA", 5, 0, 3)]
    assert table(game(matches)) == [("1=", team, 20) for team in "ABC"]


def test_teams_that_meet_twice_on_the_same_board_numbers():
    scored = score(together(played("AB", (420, 170)), played("BA", (420, -50), round=2)))
    assert [match.home.won for match in scored.matches] == [6, 10]
    assert [(board.round, board.number, len(board.lines)) for board in scored.boards] == [(1, 1, 2), (2, 1, 2)]


def test_each_session_has_its_own_deals_whatever_the_round():
    matches = [("AB", 1, 1), ("CD", 2, 1), ("AC", 3, 2), ("BD", 4, 2)]
    scored = score(together(*(played(teams, (420, 170), round=at, session=its) for teams, at, its in matches)))
    assert [(board.session, board.round, len(board.lines)) for board in scored.boards] == [(1, 0, 4), (2, 0, 4)]


@pytest.mark.parametrize(
    ("results", "expected"), [([420, 450, -100, -200, 400, 590], "3.6"), ([430, 400, 150, -50], "6")]
)
def test_published_cross_imps(results, expected):
    lineups = LineUp("A", Side.NS, ("Fern", "Moss")), LineUp("B", Side.EW, ("Ash", "Elm"))
    tables = zip(("AB", "CD", "EF"), results[::2], results[1::2], strict=False)
    scored = score(
        together(*(played(teams, board, lineups=lineups if teams == "AB" else ()) for teams, *board in tables))
    )
    assert [
        (partnership.team, partnership.names, partnership.boards, partnership.per_board)
        for partnership in scored.partnerships
    ] == [
        ("A", ("Fern", "Moss"), 1, Fraction(expected)),
        ("B", ("Ash", "Elm"), 1, -Fraction(expected)),
    ]


def knockout_match(*matches, lines=()):
    return score(game(matches, lines, knockout=True)).knockout_matches[0]


def test_a_knockout_adds_its_segments_carry_over_and_penalties():
    first = typed("AB", 30, 20, carry_over=(0, Fraction(9, 2)))
    assert knockout_match(first, Match(1, "A", "B", length=7, segment=2)).winner is None
    for second in (typed("AB", 10, 13, segment=2, penalty=(3, 0)), typed("BA", 13, 10, segment=2, penalty=(0, 3))):
        assert (knockout_match(second, first).totals, knockout_match(first, second).winner) == ((37, 37.5), "B")


def test_a_level_knockout_waits_for_extra_boards():
    level = typed("AB", 30, 30)
    assert (knockout_match(level).complete, knockout_match(level).winner) == (True, None)
    extra, lines = played("AB", (420, 420), (110, 140), first=8, segment=2)
    assert (knockout_match(level, extra, lines=lines).totals, knockout_match(level, extra, lines=lines).winner) == (
        (30, 31),
        "B",
    )


def test_in_a_knockout_both_sides_get_the_mean_of_a_split_score():
    match, lines = played("AB", ("50/250", 150))  # A's result is -3 and B's is +9
    assert knockout_match(match, lines=lines).totals == (0, 6)


def test_a_six_team_knockout():
    first = [Match(1, "A", None), typed("DE", 9, 20, position=1), Match(1, "B", None, position=2)]
    first.append(typed("CF", 20, 9, position=3))
    early = score(game(first, knockout=True))
    assert [(knockout_match.home, knockout_match.away) for knockout_match in early.knockout_matches[4:]] == [
        ("A", "E"),
        ("B", "C"),
        (None, None),
    ]
    assert [standing.place for standing in early.standings] == ["", "", "", "", "5=", "5="]
    later = [typed("AE", 5, 6, 2), typed("BC", 6, 5, 2, position=1), typed("EB", 1, 0, 3)]
    assert [
        (standing.place, standing.entrant.id, standing.note)
        for standing in score(game(first + later, knockout=True)).standings
    ] == [
        ("1", "E", "Winner"),
        ("2", "B", "Lost in the final"),
        *(("3=", team, "Lost in the semi-final") for team in "AC"),
        *(("5=", team, "Lost in the quarter-final") for team in "DF"),
    ]


SCORES = st.sampled_from([-620, -100, "PASS", 110, 120, 420, 1430])
RULINGS = st.sampled_from(["A+/A-", "A+/A+", "NP", "-100/-620", "650@30 -100@70"])
METHODS = st.sampled_from([Method.IMPS, BAM])


@st.composite
def round_robins(draw, results):
    boards = st.lists(st.tuples(results, results), min_size=2, max_size=2)
    meetings = enumerate(combinations("ABCD", 2), 1)
    matches = [played(teams, *draw(boards), round=round) for round, teams in meetings]
    return together(*matches, method=draw(METHODS), rules=draw(st.sampled_from(list(RULE_SETS))))


def figures(scored):
    return [standing._replace(working=None) for standing in scored.standings]


@given(round_robins(SCORES | RULINGS), st.randoms())
def test_neither_the_order_of_entry_nor_who_is_at_home_matters(event, chance):
    def shuffled(items):
        return tuple(chance.sample(items, len(items)))

    swapped = [replace(match, home=match.away, away=match.home) for match in event.matches]
    other = replace(event, entrants=shuffled(event.entrants), lines=shuffled(event.lines), matches=shuffled(swapped))
    assert figures(score(other)) == figures(score(event))


@given(round_robins(SCORES))
def test_without_rulings_everything_balances(event):
    standings = score(event).standings
    assert sum(standing.score for standing in standings) == 6 * (2 * event.rules.win if event.method is BAM else 20)
    assert sum(standing.record.won for standing in standings) == sum(standing.record.lost for standing in standings)
    assert [standing.score for standing in standings] == sorted(
        (standing.score for standing in standings), reverse=True
    )
    assert all(standing.rank == 1 + sum(other.rank < standing.rank for other in standings) for standing in standings)


@given(round_robins(SCORES | RULINGS))
def test_a_better_score_never_costs_a_team(event):
    first = event.lines[0]
    if first.result.ns_score is not None:
        better = replace(event, lines=(line(1, first.ns, first.ew, 2220, round=1), *event.lines[1:]))
        assert score(better).matches[0].home.vps >= score(event).matches[0].home.vps


@given(round_robins(SCORES))
def test_typing_each_result_gives_the_same_standings_as_its_boards(event):
    scored = score(event)
    results = tuple(replace(match.match, result=(match.home.won, match.away.won)) for match in scored.matches)
    assert figures(score(replace(event, lines=(), matches=results))) == figures(scored)
