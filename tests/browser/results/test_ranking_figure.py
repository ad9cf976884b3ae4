"""The figure that ranks a list can be read without sliding it sideways, in every kind of event and at every width."""

import pytest
from django.db.models import F, Value
from django.db.models.functions import Concat
from django.urls import reverse

from movements.individual.catalogue import options
from scoring.game import Method
from tests.support.browsing import fits
from tests.support.demo import add_demo
from tests.support.match_nights import draw, new_matches, play
from tests.support.nights import PAT, mitchell, new_section, play_all, type_on
from tourney.actions.events.sessions import add_session
from tourney.actions.players.names import Naming, name_entrants
from tourney.actions.players.roster import expire_every_page
from tourney.models import Competition, Player, Session
from tourney.queries.events.qualifying import cut
from tourney.queries.players.names import names_of
from tourney.queries.players.roster import Roster
from tourney.queries.results.entry_sheets import rows_of

WIDTHS = 320, 768, 1024, 1440
# For each table: whether the first row's cell under that heading is on top, from its left edge to its right.
IN_VIEW = """(headings) => [...document.querySelectorAll("main table")].map((table) => {
  const at = [...table.tHead.lastElementChild.cells].findIndex((cell) => headings.includes(cell.textContent.trim()));
  const cell = table.tBodies[0].rows[0].cells[at];
  if (!cell) return `no such column in ${table.tHead.textContent}`;
  scrollBy(0, cell.getBoundingClientRect().top - innerHeight / 2);
  document.querySelector("main").scrollTop += cell.getBoundingClientRect().top - innerHeight / 2;
  const { left, right, top, height } = cell.getBoundingClientRect();
  return [left + 3, right - 3].every((x) => cell.contains(document.elementFromPoint(x, top + height / 2)));
})"""


def swiss_teams():
    session = new_matches("swiss", 12, rounds=8, scale="wbf-continuous")
    players = iter(Player.objects.all())
    namings = {
        entrant: Naming([f"{next(players).name} Jr" for _ in range(4)], old.fingerprint)
        for entrant, old in names_of(session, Roster()).items()
    }
    name_entrants(session=session, namings=namings, author=PAT)
    for _ in range(8):
        play(session, draw(session))
    return session


def swiss_pairs():
    session = new_matches("swiss", 4, rounds=2, boards=2, method=Method.MATCHPOINTS, scale="ebu-pairs-20")
    draw(session)
    play_all(session.sections.get())
    return session


def stratified_final():
    """Carry-over, strata and awards make the widest table that there is."""
    first = Session.objects.get(event__title__startswith="Saturday Stratified")
    through = cut(first, top=6).through
    final = add_session(
        after=first, date=first.date, entrants=through, movements=[mitchell(3, 1)], carry="full", author=PAT
    )
    play_all(final.sections.get())
    return final


def individual():
    section = new_section(options(8, boards=14, rounds=7)[0])
    for row in rows_of(section):
        if row.round == 1:
            type_on(section, row, 110 + 10 * row.table, south=row.south, west=row.west)
    return section.session


@pytest.mark.slow
def test_the_ranking_figure_is_in_view(window, director):
    add_demo()
    Player.objects.update(name=Concat(F("name"), Value(" Featherstonehaugh")))
    expire_every_page()
    lists = {reverse("ladder", args=[Competition.objects.first().pk]): ["Average"]}
    for session in (
        Session.objects.filter(event__is_demo=True).exclude(state="draft").exclude(event__type_key="knockout")
    ):
        lists[reverse("standings", args=[session.pk])] = ["VPs", "IMPs", "Points"] if session.type.is_teams else ["%"]
    teams = swiss_teams()
    lists |= {
        reverse(page, args=[teams.pk]) + ask: ["VPs"] for page, ask in (("standings", ""), ("wall", "?show=standings"))
    }
    lists[reverse("standings", args=[swiss_pairs().pk])] = ["VPs"]
    lists |= {reverse("standings", args=[session.pk]): ["%"] for session in (individual(), stratified_final())}

    page, faults = window(), {}
    for address, headings in lists.items():
        assert page.goto(address).ok
        for width in WIDTHS:
            page.set_viewport_size({"width": width, "height": 800})
            found = page.evaluate(IN_VIEW, headings)
            if headings == ["%"] and width >= 768:
                found += page.evaluate(IN_VIEW, ["Score", "Total"])
            if set(found) != {True} or not fits(page):
                faults[address, width] = found
    assert faults == {}
