from dataclasses import replace
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scoring.engine import score
from scoring.exact import fixed
from scoring.game import Adjustment, Entrant, Game, Method, Stratum
from scoring.match import Match
from scoring.places.carry_over import Carry, carried, qualifiers
from scoring.places.handicaps import handicap
from scoring.places.masterpoints import SCHEMES
from scoring.places.placings import placed, stratum_for
from scoring.rules import DEFAULT_RULES
from scoring.scored import ScoredGame, Standing
from tests.support.games import line, travellers

ABC = (Stratum("A"), Stratum("B", 500), Stratum("C", 100))


def standing(key, points, *, maximum=100, boards=24, carry_over=0, **entrant):
    points, most = Fraction(points), Fraction(maximum)
    pair = Entrant(str(key), **entrant)
    return Standing(pair, points, 100 * points / most, boards, points, maximum=most, carry_over=Fraction(carry_over))


def place(standings, scheme="", lines=(), **more):
    rules = replace(DEFAULT_RULES, masterpoints=scheme)
    game = Game(tuple(standing.entrant for standing in standings), lines, rules=rules, **more)
    return {standing.entrant.id: standing for standing in placed(game, standings)}


def shown(places):
    return " ".join(f"{name}{place}" for name, place in places.items())


def field(size, name="all", **more):
    return [standing(f"{index + 1}{name}", 90 - index, field=name, **more) for index in range(size)]


def mitchell(tables, **more):
    return field(tables, "NS", **more) + field(tables, "EW", **more)


def paid(standings, scheme, **more):
    found = place(standings, scheme, **more).values()
    return [float(standing.masterpoints) for standing in found if standing.masterpoints is not None]


def test_a_plain_game_has_only_ranks():
    found = place([standing(1, 60), standing(2, 50), standing(3, 50), standing(4, 40)]).values()
    assert [standing.place for standing in found] == ["1", "2=", "2=", "4"]
    assert not any(
        standing.section_places or standing.overall_places or standing.handicap_place or standing.masterpoints
        for standing in found
    )


def test_others_move_up_past_an_ineligible_pair():
    found = place([standing(1, 60, eligible=False), standing(2, 50), standing(3, 40)], strata=ABC)
    assert [(key, standing.place, shown(standing.overall_places)) for key, standing in found.items()] == [
        ("2", "1", "A1"),
        ("3", "2", "A2"),
        ("1", "", ""),
    ]


def test_a_pair_places_in_its_own_stratum_and_those_above():
    pairs = [standing(index, 70 - index, stratum=name) for index, name in enumerate("BACCB")]
    found = place(pairs, strata=ABC).values()
    assert [shown(standing.overall_places) for standing in found] == ["A1 B1", "A2", "A3 B2 C1", "A4 B3 C2", "A5 B4"]


def test_section_places_leave_out_the_carry_over():
    pairs = [
        standing("A1", 120, carry_over=70, section="A", field="NS"),
        standing("A2", 100, carry_over=40, section="A", field="NS"),
        standing("B1", 110, carry_over=65, section="B", field="NS"),
        standing("B2", 115, carry_over=60, section="B", field="EW"),
    ]
    found = {
        key: (standing.rank, shown(standing.section_places), shown(standing.overall_places))
        for key, standing in place(pairs).items()
    }
    assert found == {"A1": (1, "2", "1"), "B1": (2, "1", "3"), "A2": (3, "1", "4"), "B2": (1, "1", "2")}


def test_percentages_decide_where_tops_differ():
    found = place([standing("A1", 120, maximum=216, section="A"), standing("B1", 100, maximum=168, section="B")])
    assert [(key, shown(standing.overall_places)) for key, standing in found.items()] == [("B1", "1"), ("A1", "2")]


def test_a_broken_tie_stays_broken_in_a_stratum():
    teams = tuple(Entrant(key, team_name="", stratum=name) for key, name in zip("1234", "BBAA", strict=True))
    results = [(1, "2", "1", 12), (1, "3", "4", 10), (2, "1", "3", 14), (2, "2", "4", 10)]
    matches = tuple(Match(*at, length=7, awarded=(Fraction(vps), Fraction(20 - vps))) for *at, vps in results)
    first, second, *_ = score(Game(teams, (), method=Method.IMPS, matches=matches, strata=ABC)).standings
    assert first.score == second.score == 22
    assert (first.entrant.id, shown(first.overall_places), shown(second.overall_places)) == ("2", "A1 B1", "A2 B2")


@pytest.mark.parametrize(("holdings", "name"), [([100, 3], "C"), ([101, 3], "B"), ([600, 20], "A"), ([5, None], "A")])
def test_a_stratum_follows_the_higher_holding(holdings, name):
    assert stratum_for(ABC, holdings) == name


def test_a_handicap_brings_the_partners_mean_to_fifty():
    assert handicap([[Fraction("52.35")], [Fraction("53.85")]]) == Fraction("-3.1")
    assert handicap([[Fraction(40)] * 10 + [Fraction(90)], []]) == 5


def test_the_handicap_result_stands_beside_the_scratch_one():
    found = place([standing(1, 60), standing(2, 55, handicap=Fraction(14 + 11, 2))]).values()
    assert [(standing.rank, standing.handicap_percent, str(standing.handicap_place)) for standing in found] == [
        (1, 60, "2"),
        (2, 67.5, "1"),
    ]


@pytest.mark.parametrize(
    ("standings", "scheme", "limit", "awards"),
    [
        (mitchell(10), "acbl-open", None, [1, 0.7, 0.5, 0.35] * 2),
        (mitchell(8), "acbl-open", 100, [0.48, 0.34, 0.24] * 2),
        (mitchell(8)[:-1], "acbl-open", None, [0.8, 0.56, 0.4] * 2),
        (field(11), "acbl-open", None, [1.1, 0.77, 0.55, 0.39]),
        (field(16), "acbl-open", None, [1.5, 1.05, 0.75, 0.53, 0.3, 0.25]),
        (field(5), "acbl-invitational", None, [0.4, 0.28]),
        (mitchell(2), "acbl-open", None, []),
        (field(16), "ebu-club", None, [36, 30, 24, 18, 12, 6]),
        (field(11), "ebu-club", None, [24, 18, 12, 6]),
        (field(11), "ebu-district", None, [36, 27, 18, 9]),
        (field(11), "ebu-county", None, [48, 36, 24, 12]),
        (field(12, boards=12), "ebu-club", None, [18, 12, 6]),
        (field(8, boards=36), "ebu-club", None, [24, 18, 12, 6]),
        (mitchell(7), "ebu-club", None, [30, 20, 10] * 2),
        (field(5), "ebu-club", None, []),
        (mitchell(4), "ebu-club", None, []),
        (field(12, boards=11), "ebu-club", None, []),
    ],
)
def test_awards(standings, scheme, limit, awards):
    assert paid(standings, scheme, strata=(Stratum("A", limit),)) == awards


@pytest.mark.parametrize(
    ("limit", "first"), [(2000, 0.8), (300, 0.8), (200, 0.7), (110, 0.6), (50, 0.6), (20, 0.5), (10, 0.4), (5, 0.3)]
)
def test_the_rate_follows_the_limit(limit, first):
    assert paid(field(10), "acbl-open", strata=(Stratum("A", limit),))[0] == first


def test_a_tie_shares_the_places_that_it_covers():
    level = [standing(1, 95), standing(2, 95)]
    assert paid(level + field(1), "acbl-open", strata=(Stratum("A", 20),)) == [0.13, 0.13]
    assert paid(level + field(4), "ebu-club") == [9, 9]
    assert paid([standing(0, 99), *level, *field(3)], "ebu-club") == [12, 6, 6]


def test_a_pair_keeps_its_best_award():
    """Ten pairs pay 1.00, 0.70, 0.50 and 0.35. The six in B pay 0.48 and 0.34."""
    pairs = [standing(index, 70 - index, stratum=name) for index, name in enumerate("AAABBBBBBA")]
    assert paid(pairs, "acbl-open", strata=ABC[:2]) == [1, 0.7, 0.5, 0.48, 0.34]


def test_local_points_need_seven_tenths_of_the_boards_in_use():
    lines = tuple(line(board, 1, 2, 50) for board in range(1, 31))
    assert paid(field(6, boards=21), "ebu-club", lines=lines) == [12, 6]
    assert paid(field(6, boards=20), "ebu-club", lines=lines) == []


@given(
    st.lists(st.tuples(st.integers(40, 48), st.sampled_from("ABC"), st.sampled_from("XY"), st.booleans()), max_size=16),
    st.sampled_from(sorted(SCHEMES)),
    st.randoms(),
)
def test_places_count_those_ahead_in_any_order(rows, scheme, chance):
    pairs = [standing(at, row[0], stratum=row[1], section=row[2], eligible=row[3]) for at, row in enumerate(rows)]
    found = place(pairs, scheme, strata=ABC)
    assert place(chance.sample(pairs, len(pairs)), scheme, strata=ABC) == found
    for entry in found.values():
        if not entry.entrant.eligible:
            assert not (entry.rank or entry.masterpoints or entry.section_places)
            continue
        assert "".join(entry.overall_places) == "ABC"[: "ABC".index(entry.entrant.stratum) + 1]
        for name, overall in entry.overall_places.items():
            ahead = [row for row in rows if row[3] and row[1] >= name and row[0] > entry.score]
            assert overall.rank == len(ahead) + 1
            assert entry.section_places[name].rank == sum(row[2] == entry.entrant.section for row in ahead) + 1


def scored(*standings):
    game = Game(tuple(standing.entrant for standing in standings), ())
    return ScoredGame(game, placed(game, standings), (), "")


def test_sixty_percent_over_24_boards_carries_144_into_a_top_of_20():
    earlier = scored(standing(1, "201.6", maximum=24 * 14), standing(2, 0, boards=0, maximum=1))
    assert carried(earlier, "half", top=20)["1"] == Carry(144, 240)
    assert carried(earlier, "full", top=20)["1"] == Carry(Fraction("201.6"), 336)


def test_imps_carry_over_with_no_maximum():
    earlier = score(travellers([420, 170], method=Method.CROSS_IMPS))
    assert carried(earlier, "full")["1NS"] == Carry(6, 0)
    assert carried(earlier, "half", top=20)["1EW"] == Carry(-3, 0)


def test_an_earlier_carry_over_is_halved_with_the_rest():
    brought = (Adjustment("1NS", Fraction(3), carry_over=True, out_of=Fraction(4)),)
    assert carried(score(travellers([420, 170], adjustments=brought)), "half", top=3)["1NS"] == Carry(6, 7.5)


def test_everyone_tied_at_the_cut_is_listed_as_qualifying():
    earlier = scored(standing(1, 70, eligible=False), standing(2, 60, field="EW"), standing(3, 50), standing(4, 50))
    assert qualifiers(earlier, 1) == ("2",)
    assert qualifiers(earlier, 2) == ("2", "3", "4")


def test_a_pair_that_misses_the_last_session_has_no_place():
    first = travellers([420, 170, 50])
    lines = (*first.lines, line(1, "2NS", "2EW", 50, session=2), line(1, "3NS", "3EW", 100, session=2))
    found = score(replace(first, lines=lines)).fields["NS"]
    assert [
        (standing.entrant.id, standing.place, fixed(standing.percent), shown(standing.section_places))
        for standing in found
    ] == [
        ("2NS", "1=", "33.33", "2"),
        ("3NS", "1=", "33.33", "1"),
        ("1NS", "", "100.00", ""),
    ]
