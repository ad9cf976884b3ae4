import pytest

from tests.support.nights import PAT, mitchell, new_section, scored
from tourney.actions.history import StaleError
from tourney.actions.names import Naming, name_entrants
from tourney.actions.plan import change_movement
from tourney.actions.roster import delete_player, save_player
from tourney.errors import TourneyError
from tourney.models import Member, Player
from tourney.queries.names import Names, names_of
from tourney.queries.roster import Roster, players_matching


@pytest.fixture
def section(db):
    return new_section()


def name(section, pairs, seen=None):
    namings = {
        key: Naming(pairs[names.number], seen or names.fingerprint)
        for key, names in names_of(section.session, Roster()).items()
        if names.number in pairs
    }
    return name_entrants(session=section.session, namings=namings, author=PAT)


def member(name, number=""):
    return save_player(player=None, name=name, member_number=number, status="member")


def test_members_are_found_by_name_or_number_and_others_become_visitors(section):
    member("Ann Fern", "123")
    member("Bo Moss")
    visitors = name(section, {"1NS": ["123", "bo moss"], "1EW": ["Cy New", ""]})
    assert [(one.name, one.status) for one in visitors] == [("Cy New", "visitor")]
    assert scored(section).entrants["1NS"].names == ("Ann Fern", "Bo Moss")


def test_one_player_cannot_sit_twice(section):
    with pytest.raises(TourneyError, match="Ann is down twice, in 1NS and 2EW"):
        name(section, {"1NS": ["Ann", "Bo"], "2EW": ["Ann", "Cy"]})
    assert not Member.objects.exists() and not Player.objects.exists()


def test_names_typed_elsewhere_are_not_overwritten(section):
    name(section, {"1NS": ["Ann", "Bo"]})
    with pytest.raises(StaleError):
        name(section, {"1NS": ["Cy", "Di"]}, seen=Names.fingerprint_of([]))


def test_names_keep_their_seats_when_the_count_changes(section):
    name(section, {"2EW": ["Ann", "Bo"]})
    assert change_movement(section=section, movement=mitchell(5), author=PAT) == []
    assert len(scored(section).entrants) == 10
    assert scored(section).entrants["2EW"].names == ("Ann", "Bo")


def test_a_respelling_reaches_the_results_and_a_player_with_results_stays(section):
    (player,) = name(section, {"1NS": ["Lukas", ""]})
    assert scored(section).entrants["1NS"].names == ("Lukas",)
    save_player(player=player, name="Łukasz", member_number="", status="member")
    assert scored(section).entrants["1NS"].names == ("Łukasz",)
    assert list(players_matching("LUKA")) == [player]
    with pytest.raises(TourneyError, match="has results"):
        delete_player(player=player)
