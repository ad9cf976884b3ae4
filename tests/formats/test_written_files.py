"""USEBIO and the results sheet, as we write them, read back to the same standings."""

import io
import random
import re
from dataclasses import replace
from xml.etree.ElementTree import fromstring

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from openpyxl import load_workbook

from scoring.boards import Seat
from scoring.cards.deal import PACK, deal_of
from scoring.cards.records import HandRecord
from scoring.engine import score
from scoring.game import Entrant, Game
from scoring.match import Match
from scoring.rules import RULE_SETS
from tests.support import match_games
from tests.support.bigger_games import penalty, swiss_pairs, two_sections, with_entrants
from tests.support.fuzzing import damaged
from tests.support.games import travellers
from tests.support.pages import CRAWL_ALL
from tests.support.random_games import a_game
from tourney.errors import TourneyError
from tourney.formats.errors import FormatError
from tourney.formats.options import ReadOptions
from tourney.formats.reading import read_game
from tourney.formats.sheets import writer as sheets_writer
from tourney.formats.usebio import writer as usebio_writer

WRITERS = [usebio_writer.write, sheets_writer.write_csv, sheets_writer.write_xlsx]


def standings(game):
    return {
        standing.entrant.id: (
            standing.entrant.names,
            standing.entrant.field,
            standing.score,
            standing.percent,
            standing.place,
            standing.boards,
            standing.section_places,
            standing.overall_places,
            standing.handicap_percent,
            standing.masterpoints,
        )
        for standing in score(game).standings
    }


def read_back(data, **options):
    return read_game(data, name="out", options=ReadOptions(**options)).game


def without_notes(data):
    return re.sub(rb"<\?tourney .*\?>", b"", data)


@pytest.mark.crawl
@pytest.mark.parametrize("kind", ["pairs", "individual", "teams", "swiss pairs"])
@settings(max_examples=12 if CRAWL_ALL else 4, derandomize=True, deadline=None)
@given(seed=st.integers(0, 10**6))
def test_what_we_write_reads_back_to_the_same_standings(kind, seed):
    game = a_game(random.Random(seed), kind)
    for write in WRITERS:
        again = read_back(write(score(game)))
        assert standings(again) == standings(game)
        assert (again.title, again.club, again.date) == (game.title, game.club, game.date)


@pytest.mark.crawl
@pytest.mark.parametrize("kind", ["pairs", "individual", "teams", "swiss pairs"])
@settings(max_examples=10 if CRAWL_ALL else 4, derandomize=True, deadline=None)
@given(seed=st.integers(0, 10**6))
@example(seed=526)  # two sessions, where an average-plus rises to the pair's percentage in its own session
def test_a_plain_game_needs_only_standard_usebio(kind, seed):
    game = a_game(random.Random(seed), kind, plain=True)
    game = replace(game, adjustments=game.adjustments if len({line.session for line in game.lines}) == 1 else ())
    assert usebio_writer.cautions(score(game)) == []
    assert standings(read_back(without_notes(usebio_writer.write(score(game))))) == standings(game)


@pytest.mark.parametrize("write", WRITERS)
@pytest.mark.parametrize(
    "make", [match_games.swiss, match_games.knockout, match_games.league, swiss_pairs, two_sections]
)
def test_unfinished_events_and_typed_results_read_back(make, write):
    assert standings(read_back(write(score(make())))) == standings(make())


def test_a_knockout_is_traced_from_standard_usebio():
    results = [(1, "4", "5", 1), (1, "3", "6", 3), (2, "1", "4", 0), (2, "2", "3", 1), (3, "1", "2", 0)]
    matches = [Match(*result[:3], length=12, position=result[3], result=match_games.both(30, 8)) for result in results]
    matches += [Match(1, "1", None), Match(1, "2", None, position=2)]
    data = without_notes(usebio_writer.write(score(match_games.event(6, matches, knockout=True))))
    places = {standing.entrant.id: standing.place for standing in score(read_back(data)).standings}
    assert places == {"1": "1", "2": "2", "3": "3=", "4": "3=", "5": "5=", "6": "5="}


def test_usebio_gives_two_for_a_win_and_a_ruling_as_what_it_earned():
    game = travellers(["4SXN=", "420", "A+/A-"], ["-100/-620", "50", "NP"])
    game = with_entrants(game, {"1NS": {"names": ("A Fern", "B Moss"), "member_numbers": ("007", "")}})
    root = fromstring(usebio_writer.write(score(game)))
    lines = root.findall("EVENT/SESSION/SECTION/BOARD/TRAVELLER_LINE")
    assert [line.findtext("SCORE") for line in lines] == ["590", "420", "A6040", "A1313", "50"]
    # Neuberg, from two results to three: (2 + 1) x 3/2 - 1. A bottom is 0.5 of 4, or 13%.
    assert (lines[0].findtext("CONTRACT"), lines[0].findtext("NS_MATCH_POINTS")) == ("4Sx", "3.5")
    assert [element.text for element in root.iter("NATIONAL_ID_NUMBER")] == ["007"]
    assert "split, weighted or fixed scores" in usebio_writer.cautions(score(game))[0]


def test_hands_go_into_usebio_and_the_sheet_says_that_it_has_none():
    deal = deal_of(1, {seat: PACK[at::4] for at, seat in enumerate(Seat)})
    scored = score(travellers(["420", "50"], deals={1: HandRecord(deal, Seat.NORTH)}))
    assert read_back(usebio_writer.write(scored)).deals == scored.game.deals
    assert sheets_writer.cautions(scored) == ["The sheet has no place for hands."]


def test_a_score_changed_in_the_file_overrides_our_note():
    data = usebio_writer.write(score(travellers(["-100/-620", "50"])))
    assert read_back(re.sub(rb"<SCORE>A\d+<", b"<SCORE>110<", data)).lines[0].result.ns_score == 110


@pytest.mark.parametrize("write", WRITERS[:2])
def test_other_rules_rescale_a_penalty(write):
    data = write(score(travellers(["420", "50"], adjustments=(penalty("1NS", 1, "late"),))))
    assert [adjustment.points for adjustment in read_back(data, rules=RULE_SETS["ebu"]).adjustments] == [-2]


def test_nothing_in_a_sheet_is_a_formula():
    game = with_entrants(travellers(["-100/-620", "-50"], title="=1+1"), {"1NS": {"names": ("=cmd()", "@B")}})
    rows = sheets_writer.write_csv(score(game)).decode("utf-8-sig").splitlines()
    assert rows[:4] == ["'=1+1", "board,ns,ew,score,ns_names", "1,1NS,1EW,'-100/-620,'=cmd() & @B", "1,2NS,2EW,-50,"]
    cells = [cell for row in load_workbook(io.BytesIO(sheets_writer.write_xlsx(score(game)))).active for cell in row]
    assert {(cell.data_type, cell.number_format) for cell in cells if cell.value} == {("s", "@")}


@pytest.mark.parametrize("write", WRITERS)
def test_a_game_with_no_results_is_not_written(write):
    with pytest.raises(TourneyError, match="no results"):
        write(score(Game((Entrant("1"),), ())))


@pytest.mark.crawl
@pytest.mark.parametrize("write", WRITERS[:2])
@pytest.mark.parametrize("make", [match_games.swiss, match_games.knockout, two_sections])
def test_damaged_notes_raise_only_a_format_error(make, write):
    chance, data, refused = random.Random(1), write(score(make())), 0
    values = list(re.finditer(rb'(?<=: ")"?[^"]+', data))
    runs = 40 if CRAWL_ALL else 15
    for _ in range(runs):
        start, end = chance.choice(values).span()
        value = (b'"' if data[start:].startswith(b'"') else b"") + chance.choice(
            b"0 1 2 9 999 -1 1/3 Yes imps %none 1;1".split()
        )
        try:
            score(read_back(data[:start] + value + data[end:] if chance.random() < 0.8 else damaged(data, chance)))
        except FormatError:
            refused += 1
    assert 0 < refused < runs
