from dataclasses import replace
from fractions import Fraction

import pytest

from scoring.engine import score
from scoring.errors import ScoringError
from scoring.match import Match
from scoring.places.masterpoints import SCHEMES
from scoring.places.typed_awards import places_in
from scoring.rules import RULE_SETS
from tests.support.games import travellers
from tests.support.match_games import both, event


def typed(places="", per_win=""):
    return replace(RULE_SETS["ebu"], masterpoints="typed", award_places=places, award_per_win=per_win)


def awards(game):
    return {standing.entrant.id: standing.masterpoints for standing in score(game).standings if standing.masterpoints}


def test_a_tie_shares_the_places_that_it_covers_in_each_direction():
    game = travellers([420, 170, 170, 140], rules=typed("3, 2.25"))
    shared = Fraction("1.13")  # half of 2.25 and of nothing
    assert awards(game) == {"1NS": 3, "2NS": shared, "3NS": shared, "4EW": 3, "2EW": shared, "3EW": shared}


def test_wins_and_draws_are_added_to_the_place():
    results = [(1, "1", "2", 40), (1, "3", "4", 0), (2, "1", "3", 10), (2, "2", "4", 5)]
    matches = [Match(round, home, away, length=8, result=both(imps, 0)) for round, home, away, imps in results]
    expected = {"1": 3, "2": Fraction(1, 2), "3": Fraction(1, 4), "4": Fraction(1, 4)}
    assert awards(event(4, matches, rules=typed("2", "0.5"))) == expected


def test_ten_teams_at_ebu_club_scale():
    matches = [Match(1, str(team), str(team + 5), length=24, result=both(60 - 10 * team, 0)) for team in range(1, 6)]
    game = event(10, matches, rules=replace(RULE_SETS["ebu"], masterpoints="ebu-club"))
    assert awards(game) == {"1": 40, "2": 30, "3": 20, "4": 10}


@pytest.mark.parametrize(("pairs", "paid"), [(27, 13), (9, 4)])
def test_the_ebu_counts_only_full_tables(pairs, paid):
    """Both are from its forum, for events that pay half of the field."""
    rules = replace(RULE_SETS["ebu"], masterpoints="ebu-club")
    game = travellers(*[[10 * table for table in range(1, pairs + 1)]] * 36, rules=rules)
    field = [standing._replace(entrant=replace(standing.entrant, field="all")) for standing in score(game).fields["NS"]]
    assert len(SCHEMES["ebu-club"].awards(game, field)) == paid


@pytest.mark.parametrize("text", ["3, two", "1e9", "-1", "1 2", "0.125", "2,5"])
def test_a_scale_that_makes_no_sense_is_refused(text):
    with pytest.raises(ScoringError):
        places_in(text)
