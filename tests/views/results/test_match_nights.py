"""The morning after a Swiss pairs or a teams game."""

import re
from dataclasses import replace

import pytest

from scoring.game import Method
from scoring.match import Match
from scoring.places.ladders import Measure
from tests.support import bigger_games, match_nights
from tests.support.games import line
from tests.support.nights import MONDAY, PAT, type_on
from tests.support.pages import text_of
from tourney.actions.events.states import move_to
from tourney.actions.imports.game_imports import import_game
from tourney.actions.players.roster import new_player
from tourney.actions.results.point_sums import split_waiting
from tourney.models import Competition, Finish
from tourney.queries.players.competitions import nights_of
from tourney.queries.players.player_ratings import club_ratings
from tourney.queries.results.entry_sheets import rows_of

pytestmark = pytest.mark.django_db


def swiss(**more):
    """On every board, entrant 1 fails in 4♠ as North-South, and all the others make it."""
    session = match_nights.new_matches("swiss", 4, boards=2, rounds=1, **more)
    section = session.sections.get()
    for entry in section.entries.all():
        player = new_player(f"Player {'ABCD'[int(entry.number) - 1]}")
        player.save()
        entry.entrant.members.create(player=player, position=0)
    match_nights.draw(session)
    for row in rows_of(section):
        type_on(section, row, "4SN-1" if row.ns == "1" else "4SN=", force=True)
    return session


def published(session):
    move_to(session=session, state="provisional", author=PAT)
    return f"/results/{session.pk}"


def swiss_pairs():
    return swiss(method=Method.MATCHPOINTS, scale="none")


def test_a_swiss_pair_has_its_night_under_its_matches_once_the_boards_are_public(client):
    session = swiss_pairs()
    assert "4♠" not in text_of(client.get(f"/results/{session.pk}/records/1/"))
    page = client.get(f"{published(session)}/records/1/")
    assert re.search(r"lost 1\..* cost most Board 1 .* Declaring 2 boards −50.0 .* In all −50.0", text_of(page))
    assert "my_night.js" in page.text and "/pairs/" not in page.text
    assert 'id="board"' in client.get(f"/results/{session.pk}/boards/1/").text


def test_a_team_sees_where_its_imps_went(client):
    page = text_of(client.get(f"{published(swiss())}/records/1/"))
    # -50 against 420 is 10 IMPs, and -100 against 620 is 12.
    assert re.search(r"cost most Board 2 .*−12 IMPs .* Board 1 .* Card play 2 boards −22.0 .* In all −22.0", page)


def test_swiss_pairs_are_rated_and_so_are_those_that_an_earlier_version_published():
    session = swiss_pairs()
    published(session)
    ratings = {row.player.name: (row.rating, row.boards) for row in club_ratings()}
    assert ratings["Player A"][0] < 50 and ratings["Player A"][1] == 2

    Finish.objects.update(points=None, meetings=None)
    type(session).objects.update(revision=1000)
    assert club_ratings() == []
    split_waiting()
    assert {row.player.name: (row.rating, row.boards) for row in club_ratings()} == ratings


def test_a_teams_board_leads_to_the_next(client):
    at = published(swiss())
    page = client.get(f"{at}/boards/1/").text
    assert f'rel="next" href="{at}/boards/2/"' in page and 'rel="prev"' not in page and "turning.js" in page


def test_a_swiss_is_not_listed_in_a_ladder_of_percentages_since_it_gives_none():
    published(swiss_pairs())
    days = {"first_day": MONDAY, "last_day": MONDAY}
    assert nights_of(Competition(**days)) == []
    assert len(nights_of(Competition(**days, measure=Measure.PLACES))) == 1


def test_where_each_round_deals_the_numbers_again_a_board_opens_on_its_own_page(client):
    tables = (1, "1", "2", "4SN-1"), (1, "3", "4", "4SN="), (2, "1", "3", "4SN="), (2, "2", "4", "4SN=")
    lines = tuple(line(1, ns, ew, typed, round=round) for round, ns, ew, typed in tables)
    matches = tuple(Match(round, ns, ew, (1,)) for round, ns, ew, _ in tables)
    game = replace(bigger_games.swiss_pairs(), lines=lines, matches=matches)
    at = f"/results/{import_game(game=game, title='Swiss', date=MONDAY, source='swiss.xml', author=PAT).pk}"
    page = client.get(f"{at}/records/1/")
    assert "Round 1. Bidding 0, declaring −50" in text_of(page) and "my_night.js" not in page.text
    assert "Board 1, round 2" in text_of(client.get(f"{at}/boards/1/"))
