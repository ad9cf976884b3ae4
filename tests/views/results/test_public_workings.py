from dataclasses import replace

import pytest

from scoring.game import Entrant, Game, Method
from scoring.match import Match
from tests.support.bigger_games import swiss_pairs, two_sections
from tests.support.games import line, travellers
from tests.support.nights import MONDAY, PAT
from tests.support.pages import links_of, text_of
from tourney.actions.events.states import move_to
from tourney.actions.imports.game_imports import import_game

pytestmark = pytest.mark.usefixtures("director")
SHORT_BOARD = travellers([450, 420, 420, 400], [110, 140, 90, None])


def stored(game):
    return import_game(game=game, title="Pairs", date=MONDAY, source="a file", author=PAT)


def home(game):
    return f"/results/{stored(game).pk}/"


def test_when_club_and_website_totals_differ_the_method_and_the_arithmetic_are_there(client):
    at = home(SHORT_BOARD)
    assert "Matchpoints (1 for a win, ½ for a tie), Neuberg" in text_of(client.get(at))
    assert f"{at}why/total/2NS/" in links_of(client.get(at))
    assert f"{at}why/2/2NS/" in links_of(client.get(f"{at}boards/2/")) & links_of(client.get(f"{at}pairs/2NS/"))
    assert b'href="../why/2/2NS/"' in client.get(f"{at}recap/").content
    # Neuberg: (2 + ½) × 4 ÷ 3 − ½.
    board = text_of(client.get(f"{at}why/2/2NS/"))
    assert "Sitting N-S: N-S 140." in board
    assert "played 3 times instead of 4, so 2.83" in board
    assert "So 4.33 of 6, which is 72.17%." in text_of(client.get(f"{at}why/total/2NS/"))


def test_a_board_keeps_its_arithmetic_hidden_during_play(client):
    session = stored(SHORT_BOARD)
    move_to(session=session, state="playing", author=PAT)
    assert client.get(f"/results/{session.pk}/why/2/2NS/").status_code == 403
    total = text_of(client.get(f"/results/{session.pk}/why/total/2NS/"))
    assert ("72.17%" in total, "140" in total) == (True, False)


@pytest.mark.parametrize("page", ["why/2/4NS/", "why/1/nobody/", "why/total/nobody/", "why/match/1/1/", "handicap/"])
def test_what_has_no_arithmetic_is_not_found(client, page):
    assert client.get(home(SHORT_BOARD) + page).status_code == 404


def test_an_award_to_one_side_is_not_a_board_of_the_other(client):
    at = home(travellers([450, 420, "NP/A+"], [110, 90, 140]))
    assert "– 3EW A+ A+ 1.2" in text_of(client.get(f"{at}boards/1/"))
    assert f"{at}boards/1/" not in links_of(client.get(f"{at}pairs/3NS/"))
    assert "1 E-W – A+ 1.2 60" in text_of(client.get(f"{at}pairs/3EW/"))


def test_sections_scored_apart_have_their_own_rankings_and_travellers(client):
    at = home(two_sections())
    section = text_of(client.get(f"{at}?section=B"))
    assert ("1= B1NS" in section, "3 B3NS" in section, "A1NS" in section) == (True, True, False)
    # Over both directions, A1NS, A3EW and B3EW have 100%; the last two are in stratum Y.
    assert "Stratum Y · Overall 4= in stratum X, 3 in stratum Y · In section 1=" in text_of(
        client.get(f"{at}pairs/B2NS/")
    )
    board = client.get(f"{at}boards/1/").content.decode()
    assert (board.count("<h3>Section"), board.count('class="traveller"'), board.count(f'{at}boards/2/">2<')) == (
        2,
        2,
        1,
    )


def test_butler_pairs_show_signed_imps_and_the_datum(client):
    at = home(replace(travellers([620, 170, 140, 110, -100]), method=Method.BUTLER))
    standings = text_of(client.get(at))
    # The datum is 140, so 620 gains 480.
    assert "Rank Pair Names IMPs 1 1NS Pair 1NS +10.00" in standings
    assert "%" not in standings
    assert "Datum: N-S +140." in text_of(client.get(f"{at}boards/1/"))
    assert "Board 1: +10 IMPs" in text_of(client.get(f"{at}pairs/1NS/"))


def test_a_teams_imps_and_vps_open_their_arithmetic(client):
    lines = line(1, 1, 2, 420, round=1), line(1, 2, 1, -50, round=1)
    teams = tuple(Entrant(key, team_name=name) for key, name in (("1", "Owls"), ("2", "Larks")))
    at = home(Game(teams, lines, method=Method.IMPS, matches=(Match(1, "1", "2", (1,)),)))
    assert {f"{at}why/1/1/", f"{at}why/match/1/1/"} <= links_of(client.get(f"{at}matches/1/1/"))
    board = text_of(client.get(f"{at}why/1/1/"))
    assert "Against Larks Sitting N-S: N-S 420. Sitting E-W: E-W 50." in board
    assert board.count("+10 IMPs") == 1
    assert "Owls Won 10 IMPs and lost 0, so +10 IMPs." in text_of(client.get(f"{at}why/match/1/1/"))


def test_sessions_link_to_each_other(client):
    first = stored(
        replace(SHORT_BOARD, lines=(*SHORT_BOARD.lines, *(line._replace(session=2) for line in SHORT_BOARD.lines)))
    )
    second = first.event.sessions.get(number=2)
    assert f"/results/{second.pk}/" in links_of(client.get(f"/results/{first.pk}/"))
    assert b'aria-label="Sessions"' not in client.get(home(SHORT_BOARD)).content


def test_swiss_pairs_have_percentages_and_explained_vps(client):
    at = home(swiss_pairs())
    assert "Pair 1 83.3% Pair 2 20–0" in text_of(client.get(f"{at}matches/"))
    assert {f"{at}why/match/1/1/", f"{at}why/6/2/"} <= links_of(client.get(f"{at}matches/1/1/"))
    assert "Won 10 of 12 matchpoints, so 83.33%." in text_of(client.get(f"{at}why/match/1/1/"))
    assert "5 N-S 2 +110 2 100 6 N-S 2 +90 0 0" in text_of(client.get(f"{at}records/1/"))
