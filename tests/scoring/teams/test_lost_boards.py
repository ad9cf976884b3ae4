"""Boards lost from a teams match, and sit-outs where net IMPs rank (EBU White Book 3.3.6 and 4.2.5)."""

from dataclasses import replace

import pytest

from scoring.engine import score
from scoring.game import Method
from scoring.match import Match
from scoring.rules import RULE_SETS
from scoring.teams.match_notes import result_notes
from tests.support.paths import CASES
from tests.support.teams_games import match_of, played, together
from tourney.formats.options import ReadOptions
from tourney.formats.reading import read_game


def case(name, **rules):
    game = read_game((CASES / name).read_bytes(), name=name, options=ReadOptions(method=Method.IMPS)).game
    return score(replace(game, rules=replace(RULE_SETS["ebu"], **rules)))


def totals(scored):
    return {standing.entrant.id: standing.score for standing in scored.standings}


def test_fouled_boards_await_an_award_and_the_match_keeps_its_scale():
    scored = case("teams-fouled.csv", lost_boards_count=False)
    assert totals(scored)["1"] == 15
    assert result_notes(scored.matches[0], scored) == ["Boards 7–8: fouled, and awaiting an award. Flat until then."]


def test_reading_the_file_warns_of_them():
    content = (CASES / "teams-fouled.csv").read_bytes()
    (warning,) = read_game(content, name="f.csv", options=ReadOptions(method=Method.IMPS)).warnings
    assert "boards 7–8 fouled between their tables, awaiting an award" in str(warning)


def test_an_event_scored_by_the_earlier_rules_keeps_its_shorter_scale():
    scored = case("teams-fouled.csv", lost_boards_count=False, fouled_boards_count=False)
    assert (totals(scored)["1"], result_notes(scored.matches[0], scored)) == (16, [])


@pytest.mark.parametrize(("lost", "length"), [(4, 8), (5, 3)])
def test_a_match_keeps_its_length_while_half_can_be_scored(lost, length):
    assert match_of(*[("NP", "NP")] * lost, *[(420, 170)] * (8 - lost), rules="ebu").length == length


def test_net_imps_are_factored_for_a_sit_out():
    scored = case("teams-sit-out.csv", vp_scale="imps")
    assert list(totals(scored).items())[:2] == [("5", 20), ("1", 12)]
    assert "Multiplied by 2 for the boards sat out, that is 20." in scored.standings[0].working.explain()
    assert totals(case("teams-sit-out.csv", vp_scale="imps", net_imps_factored=False))["5"] == 10


def test_an_unmarked_sit_out_is_factored_but_a_match_in_hand_is_not():
    first = played("AB", (420, 170))
    evening = together(first, played("BC", (110, 110), round=2, first=2), vp_scale="imps")
    assert totals(score(evening))["A"] == 12
    still_to_play = replace(evening, matches=(*evening.matches, Match(3, "A", "C", (3,))))
    assert totals(score(still_to_play))["A"] == 6
    another_day = together(first, played("BC", (110, 110), round=2), vp_scale="imps")
    assert totals(score(another_day))["A"] == 6
