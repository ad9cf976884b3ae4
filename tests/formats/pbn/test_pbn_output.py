from collections import Counter
from dataclasses import replace
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scoring.engine import score
from scoring.game import Adjustment, Entrant, Game, Method
from scoring.match import Match
from scoring.rules import RULE_SETS
from tests.support import bigger_games, match_games
from tests.support.games import line
from tourney.formats.errors import FormatError
from tourney.formats.pbn.writer import write
from tourney.formats.reading import read_game

TYPED = ["4SN= HK", "3NTXE-2", "110", "-140", "P", "NP", "A+/A-", "A/A+", "65%/35%", "-100/-110", "P/-50", "A+/-110"]
TYPED += ["140@30 -100@70"]
WORDS = st.sampled_from(
    ["Ann", "-", "?", "#", "##x", 'a "b" \\', "{x", "a; b", "%41", '[Board "2"]', "Åsa 王", "%none"]
)


@st.composite
def games(draw):
    kind = draw(st.sampled_from(["pairs", "individual", "teams"]))
    teams, alone = kind == "teams", kind == "individual"
    method = draw(st.sampled_from([choice for choice in Method if choice.for_teams == teams]))
    ids = [str(at) for at in range(1, 13 if alone else 7)]
    lines = []
    for session in range(1, 2 if teams else draw(st.integers(2, 3))):
        for board in (1, 2, 3):
            order = ids if teams else draw(st.permutations(ids))
            tables = [order[at::3] for at in range(3)]
            for ns, ew, *partners in tables + [table[::-1] for table in tables if teams]:
                more = {"round": 1} if teams else {"section": "AB"[int(ns) % 2], "partners": tuple(partners)}
                more |= {"version": draw(st.sampled_from(["", "", "b"])), "reason": draw(WORDS), "session": session}
                lines.append(line(board, ns, ew, draw(st.sampled_from(TYPED)), **more))
    entrants = tuple(
        Entrant(key, (draw(WORDS),), team_name=draw(WORDS))
        if teams
        else Entrant(key, (draw(WORDS),), section="AB"[int(key) % 2], individual=alone, eligible=key != "6")
        for key in ids
    )
    return Game(
        entrants,
        tuple(lines),
        title=draw(WORDS),
        method=method,
        rules=replace(RULE_SETS[draw(st.sampled_from(list(RULE_SETS)))], butler_drop=draw(st.integers(0, 1))),
        matches=tuple(Match(1, *ids[at::3], (1, 2, 3)) for at in range(3) if teams),
        adjustments=(Adjustment(draw(st.sampled_from(ids)), Fraction(draw(st.integers(-9, 9)), 3), draw(WORDS)),),
        pools={} if teams else draw(st.sampled_from([{}, {"A": "A", "B": "B"}])),
    )


def check_read_back(game):
    scored = score(game)
    again = read_game(write(scored), name="x").game
    assert Counter(again.lines) == Counter(game.lines)
    assert replace(again, lines=game.lines) == game
    assert score(again).standings == scored.standings


@settings(derandomize=True, max_examples=40, deadline=None)
@given(games())
def test_what_is_written_reads_back(game):
    check_read_back(game)


@pytest.mark.parametrize(
    "make",
    [match_games.swiss, match_games.knockout, match_games.league, bigger_games.two_sections, bigger_games.swiss_pairs],
)
def test_every_kind_of_event_reads_back(make):
    check_read_back(make())


def test_the_standard_tables_are_enough_for_a_plain_game():
    scored = score(bigger_games.two_sections())
    data = write(scored).replace(b"[Tourney", b"[Unknown")
    assert Counter(read_game(data, name="x").game.lines) == Counter(scored.game.lines)


def test_a_file_cut_between_boards_is_refused():
    data = write(score(bigger_games.two_sections()))
    with pytest.raises(FormatError, match="6 results, not “12”"):
        read_game(data[: data.rindex(b"[Event")], name="x")
