import re
from dataclasses import replace
from io import BytesIO

import pytest
from pypdf import PdfReader

from movements.teams import multiple_teams
from movements.teams.knockout import first_round
from scoring.engine import score
from scoring.game import Method
from scoring.match import Match
from scoring.teams.victory_points import SCALES
from tests.support.games import travellers
from tests.support.match_games import both, event, knockout, league, swiss
from tests.support.printed import pdf_pages, records, workbook
from tourney.reports import catalogue
from tourney.reports.matches import scales
from tourney.reports.matches.match_play import MatchPlan
from tourney.reports.render import pdf, terminal, xlsx


def text(name, game, plan=None):
    return " ".join(terminal.render(catalogue.build(name, score(game), plan=plan)).split())


def test_standings_give_the_record_and_explain_an_adjustment():
    # On the ACBL scale a win by 30 is 20-0 and by 8 is 14-6. A bye is 60%.
    shown = text("ranking", swiss())
    assert "1 3 =Queens 1-0-0 40 10 20 2 1 Aces 1-0-0 11 3 14 3 5 Tens 0-0-0 0 0 12" in shown
    assert "Jacks (4): -1, late" in shown


def test_a_split_tie_says_why():
    matches = [Match(1, "1", "2", length=7, result=both(30, 0)), Match(1, "3", "4", length=7, result=both(40, 0))]
    assert "Tie on 20 split by net points: =Queens, Aces" in text("ranking", event(4, matches))


def test_a_match_card_has_both_tables():
    shown = text("match-cards", swiss())
    assert "Table 1: N-S Aces (Ann 1 & Bob 1), E-W Kings <b> (Cy 2 & Di 2)" in shown
    assert re.search(r"1 4♠ N = 420 4♠ N .1 -50 10 2 .* -400 .* -430 1 3 .* 110 .* 230 3 IMPs 11 3 VPs 14 6", shown)
    assert "IMPs 40 10 Penalty -3 VPs 20 0" in shown


def test_board_a_match_never_speaks_of_imps_or_vps():
    shown = text("full", replace(swiss(method=Method.BOARD_A_MATCH), matches=swiss().matches[:3:2]))
    assert "Points 2 1" in shown
    assert not re.search("IMPs|VPs", shown.partition("Pair Team Boards")[0])


def test_in_a_three_way_no_two_pairs_start_at_one_table():
    shown = text("assignments", swiss())
    assert "1 Aces =Queens (3) 2 1 4–6" in shown
    seats = re.findall(r"(\d) (\d) \((?:1st|2nd)\)", shown)
    assert seats[::2] == [("4", "5"), ("5", "3"), ("3", "4")]
    assert seats[1::2] == [("4", "3"), ("5", "4"), ("3", "5")]


def test_a_three_way_over_two_rounds_is_assigned_in_both():
    three = [Match(1, *teams, length=7, three_way=True, span=2) for teams in ("34", "45", "53")]
    game = event(7, [*three, Match(2, "1", "2", length=7)])
    assert re.findall(r"\bround (\d)", text("assignments", game, MatchPlan(swiss=True))) == ["1", "2"] * 3


def test_a_league_assigns_its_first_unfinished_round():
    assert "Round 3 Mon 23 Mar 2026" in text("assignments", league())


def test_multiple_teams_are_assigned_by_their_movement():
    movement = multiple_teams.options(5, kind="american whist")[0]
    # American Whist: East-West start two tables down, so team 1's go to table 4 and team 3's come to table 1.
    assert re.search(r"1 Aces 1 3 \S+ 4 4 ", text("assignments", event(5, []), MatchPlan(seatings=movement.seatings)))


def test_the_workbook_has_real_numbers_and_no_formula():
    book = workbook(xlsx.render(catalogue.build("workbook", score(swiss()))))
    assert book.sheetnames == ["Standings", "Cross-table", "Matches", "Match cards", "Cross-IMPs"]
    assert [(row["Rank"], row["VPs"]) for row in records(book["Standings"])][:2] == [(1, 20), (2, 14)]
    assert [row["2"] for row in records(book["Cross-table"])][:2] == [14, "×"]
    assert all(cell.data_type != "f" for sheet in book for row in sheet.iter_rows() for cell in row)


def test_the_bracket_has_seeds_byes_segments_and_rounds_to_come():
    report = catalogue.build("bracket", score(knockout()), plan=MatchPlan(seeds={"1": 1}, segments=2))
    (page,) = pdf_pages(pdf.render(report))
    for words in ("[1] Aces Bye", "Jacks 25 Tens 32", "20–10, 5–15, extra boards 0–7", "Carry-over 0–4", "Final"):
        assert words in page


def test_a_large_bracket_loses_nobody():
    draw = first_round([str(team) for team in range(1, 41)])
    game = event(40, [Match(1, *teams, length=12, position=at) for at, teams in enumerate(draw)], knockout=True)
    pages = pdf_pages(pdf.render(catalogue.build("bracket", score(game))))
    assert len(pages) == 5
    assert set(map(int, re.findall(r"Ann (\d+)", " ".join(pages)))) == set(range(8, 41))


def test_a_large_field_has_its_cross_table_by_rounds():
    matches = [Match(1, str(team), str(team + 1), length=7, result=both(28, 0)) for team in range(1, 30, 2)]
    assert "Team R1 VPs Rank 1. Aces 20 20" in text("cross-table", event(30, matches))


def test_the_card_has_the_published_bands():
    (page,) = pdf_pages(pdf.render(scales.card(SCALES["acbl-20"], 7)))
    for row in ("0–10 0", "370–420 9", "4000+ 24", "0 10 10", "1–2 11 9", "24–27 19 1", "28+ 20 0"):
        assert row in page


@pytest.mark.parametrize("boards", [7, 16, 32])
def test_a_continuous_card_takes_one_page(boards):
    assert len(pdf_pages(pdf.render(scales.card(SCALES["wbf-continuous"], boards)))) == 1


def test_the_pairs_grid_is_in_readable_type():
    report = catalogue.build("recap", score(travellers(*[[420, -1100, 90, 50]] * 27)))
    sizes = []
    for page in PdfReader(BytesIO(pdf.render(report))).pages[1:]:
        page.extract_text(visitor_text=lambda words, _, __, ___, size: sizes.extend([size] if "1NS" in words else []))
    assert min(sizes) >= 9
