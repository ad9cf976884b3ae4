"""Walkovers, extra boards and awards come back from our own files with the same standings."""

from dataclasses import replace
from fractions import Fraction

import pytest

from scoring.engine import score
from scoring.match import Match
from tests.support.teams_games import game, played, typed
from tourney.formats.options import ReadOptions
from tourney.formats.pbn import writer as pbn_writer
from tourney.formats.reading import read_game
from tourney.formats.sheets import writer as sheets_writer
from tourney.formats.usebio import writer as usebio_writer

HALF = {"share": Fraction(1, 2), "three_way": True}
BOARDS, LINES = played("AB", (420, 170))
GAMES = {
    "walkover": game([BOARDS, Match(2, "A", "C", length=1, conceded=(True, False))], LINES),
    "halved award": game(
        [BOARDS, Match(2, "A", "C", length=1, awarded=(12, 8), awarded_by_director=True, **HALF)], LINES
    ),
    "idle extra boards": game([BOARDS, typed("AB", 0, 20, segment=2, extra=True)], LINES, knockout=True),
}


def read_back(content, name):
    return score(read_game(content, name=name, options=ReadOptions()).game)


def places(scored):
    return [(standing.entrant.id, standing.place) for standing in scored.standings]


@pytest.mark.parametrize("kind", GAMES)
@pytest.mark.parametrize(("write", "name"), [(sheets_writer.write_csv, "f.csv"), (pbn_writer.write, "f.pbn")])
def test_our_own_files_keep_them(kind, write, name):
    scored = score(GAMES[kind])
    again = read_back(write(scored), name)
    assert [(standing.entrant.id, standing.score) for standing in again.standings] == [
        (standing.entrant.id, standing.score) for standing in scored.standings
    ]


def test_usebio_leaves_out_extra_boards_that_do_not_count():
    scored = score(GAMES["idle extra boards"])
    assert places(read_back(usebio_writer.write(scored), "f.xml")) == [("A", "1"), ("B", "2")]


def test_a_files_vps_for_a_short_match_are_not_halved_again():
    match = Match(1, "A", "B", length=3, awarded=(7, 3), **HALF)
    assert score(game([match])).matches[0].home.vps == 7
    assert score(game([replace(match, awarded_by_director=True)])).matches[0].home.vps == 3.5
