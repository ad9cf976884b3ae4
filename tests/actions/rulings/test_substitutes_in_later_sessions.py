"""A pair that a substitute leaves unranked is unranked in the event's later sessions too, until that is undone."""

from dataclasses import replace

import pytest

from tests.support.finals import key_of, move, new_number, next_section
from tests.support.mishaps import do
from tests.support.nights import PAT, fill_in, new_section, scored
from tourney.actions.players.entries import change_entries
from tourney.actions.rulings.absences import substitute
from tourney.actions.rulings.undo import undo
from tourney.queries.players.names import Entry

pytestmark = pytest.mark.django_db


@pytest.fixture
def first():
    section = new_section()
    fill_in(section)
    return section


def unranked_substitute(section, number):
    return do(section, substitute, entrant=key_of(section, number), leaves="Ann", joins="Bo", first=2, ranked=False)


def unranked(section):
    return [entrant.id for entrant in scored(section).game.entrants if not entrant.eligible]


def test_the_later_session_follows_the_substitution_and_its_undoing(first):
    second = next_section(first)
    change = unranked_substitute(first, "3NS")
    assert unranked(second) == [new_number(second, "3NS")]
    undo(change=change, author=PAT)
    assert unranked(first) == unranked(second) == []


def test_a_session_that_was_added_since_follows_the_undoing(first):
    change = unranked_substitute(first, "3NS")
    second = next_section(first)
    assert unranked(second) == [new_number(second, "3NS")]
    undo(change=change, author=PAT)
    assert unranked(second) == []


def test_a_later_sessions_own_substitute_still_counts(first):
    change = unranked_substitute(first, "3NS")
    second = next_section(first)
    unranked_substitute(second, number := new_number(second, "3NS"))
    undo(change=change, author=PAT)
    assert unranked(second) == [number]


@pytest.mark.parametrize("made", [(0, 1), (1, 0)])
@pytest.mark.parametrize("undone", [(0, 1), (1, 0)])
def test_a_pair_is_ranked_once_both_sessions_substitutes_are_undone_and_no_sooner(first, made, undone):
    second = next_section(first)
    seats = (first, "3NS"), (second, number := new_number(second, "3NS"))
    changes = {index: unranked_substitute(*seats[index]) for index in made}
    undo(change=changes[undone[0]], author=PAT)
    assert unranked(second) == [number]
    undo(change=changes[undone[1]], author=PAT)
    assert unranked(first) == unranked(second) == []


def set_standby(section, number, standby):
    entry = section.entries.get(number=number)
    old = Entry.of(entry)
    typed = replace(old, standby=standby), old.fingerprint
    change_entries(session=section.session, entries={entry.entrant_id: typed}, author=PAT)


@pytest.mark.parametrize("standby", [True, False])
def test_a_later_substitute_counts_whatever_is_ticked_before_and_its_undoing_follows_the_tick(first, standby):
    set_standby(first, "3NS", not standby)
    second = next_section(first)
    change = unranked_substitute(second, number := new_number(second, "3NS"))
    set_standby(first, "3NS", standby)
    assert unranked(second) == [number]
    undo(change=change, author=PAT)
    assert unranked(second) == ([number] if standby else [])


def test_a_final_session_stays_as_it_is(first):
    second = next_section(first, carry="none")
    fill_in(second)
    move(second, "final")
    unranked_substitute(first, "3NS")
    assert unranked(second) == []
