import re
from collections import Counter

import pytest
from django.db.models import CharField, Value
from django.db.models.functions import Cast, Concat
from django.urls import resolve

from scoring.boards import Side
from scoring.game import Entrant as Team
from scoring.game import Game
from scoring.match import LineUp, Match
from tests.support.demo import add_demo
from tests.support.nights import PAT
from tests.support.pages import CRAWL_ALL, links_of, text_of
from tests.support.public import content_of
from tests.support.seasons import PAIRS, hide, night
from tourney.actions.history import record
from tourney.models import Entrant, Player, Session, TravellerLine
from tourney.models.history import Happened
from tourney.queries.privacy.hidden_players import HiddenPlayers

HIDDEN = "Iris Reed", "Ada Marsh"  # one plays pairs, and the other captains a team
NUMBER = "ZQ90"
# Thousands of pages differ only in their board or pair, so each session gives one or two of each kind, those of
# hidden players first.
REPEATED = re.compile(r"working|traveller$|scorecard|record|match-card|player-page|correction|assignments-")


def crawl(client, printed):
    """Files are slow to make and to read, so the everyday run takes only those of the sessions in `printed`."""
    waiting, seen, read = ["/"], {"/"}, Counter()
    while waiting:
        address = waiting.pop()
        response = client.get(address, follow=True)
        yield address, (content := content_of(response))
        links = sorted(links_of(response) - seen) if "html" in response["Content-Type"] else []
        theirs = set(re.findall(r'href="([^"]*)"[^/]*(?:/b>[^/]*)?Hidden player', content))
        for link in sorted(links, key=lambda link: link not in theirs):
            if not link.startswith(("/static/", "/director/")):
                match = resolve(link.partition("?")[0])
                kind = match.url_name, match.kwargs.get("session")
                if not CRAWL_ALL and match.url_name == "download" and match.kwargs["session"] not in printed:
                    continue
                if CRAWL_ALL or not REPEATED.search(match.url_name) or read[kind] < 1 + (link in theirs):
                    read[kind] += 1
                    seen.add(link)
                    waiting.append(link)


@pytest.mark.crawl
def test_no_public_page_or_download_of_the_demo_has_a_hidden_name_or_a_member_number(client, desk):
    add_demo()
    Player.objects.update(member_number=Concat(Value(NUMBER), Cast("pk", CharField())))
    Entrant.objects.filter(members__player__name__in=HIDDEN).update(note="Al Bell played in place of IRIS REED.")
    Entrant.objects.filter(name="Kingfishers").update(name="Marsh")
    monday = Session.objects.get(event__title="Monday Pairs")
    TravellerLine.objects.filter(traveller__section__session=monday, traveller__board__number=1).update(
        reason="Iris Reed revoked."
    )
    record(monday, PAT, Happened.SEATINGS_CHANGED, count=1)
    assert "Iris Reed revoked" in text_of(client.get(f"/results/{monday.pk}/history/"))
    for name in HIDDEN:
        hide(desk, name)

    theirs = Session.objects.filter(sections__entries__entrant__members__player__name__in=HIDDEN).order_by("pk")
    one_of_each_type = dict(theirs.values_list("event__type_key", "pk")) | {monday.event.type_key: monday.pk}
    veiled = set()
    for address, content in crawl(client, one_of_each_type.values()):
        assert not re.search("|".join([*HIDDEN, NUMBER, r">Marsh<"]), content, re.IGNORECASE), address
        if "Hidden player" in content:
            veiled.add(resolve(address.partition("?")[0]).url_name)
    assert veiled >= {"standings", "scorecard", "revisions", "revision", "download", "record", "ladder", "ladder-xlsx"}


def test_the_director_sees_the_name_but_does_not_print_it(client, desk):
    session = night()
    assert "Bob Ash" in text_of(client.get(f"/results/{session.pk}/"))
    bob = hide(desk, "Bob Ash")
    assert "Łucja Żak & Hidden player" in text_of(client.get(f"/results/{session.pk}/"))
    assert client.get(f"/players/{bob.pk}/").status_code == 404
    assert "Nobody of that name" in text_of(client.get("/players/?q=ash"))
    exports = f"/director/sessions/{session.pk}/export"
    for address in (f"/results/{session.pk}/", f"/players/{bob.pk}/", f"{exports}/json/"):
        assert "Bob Ash" in content_of(desk.get(address))
    for address in (f"/results/{session.pk}/print/ranking.pdf", f"{exports}/html/", f"{exports}/xlsx/"):
        content = content_of(desk.get(address))
        assert ("Bob Ash" in content, "Hidden player" in content) == (False, True)


def test_hidden_team_mates_stay_distinct_and_longer_names_are_left_alone():
    team = Team("1", ("Ann Lee", "Bo Wu", "Joann Leeds"), team_name="Lee’s Lions")
    match = Match(1, "1", None, lineups=(LineUp("1", Side.NS, ("Bo Wu", "Joann Leeds")),))
    veil = HiddenPlayers(frozenset({"Ann Lee", "Bo Wu", "Zoë O."}))
    game = veil.game(Game((team,), (), matches=(match,)))
    assert game.entrants[0].label == "Team 1"
    assert game.matches[0].lineups[0].names == ("Hidden player 2", "Joann Leeds")
    assert veil.text("Joann Leeds, ann  lee and Zoe O. met") == "Joann Leeds, Hidden player and Hidden player met"


def test_a_substitute_is_hidden_in_a_game_that_does_not_list_them(client, desk):
    night()
    session = night(("Al Bell & Ivy Hart", *PAIRS[1:]), week=1)
    session.event.entrants.update(note="Bob Ash played in place of Al Bell.")
    record(session, PAT, Happened.SEATINGS_CHANGED, count=1)
    assert "Bob Ash played" in text_of(client.get(f"/results/{session.pk}/"))
    hide(desk, "Bob Ash")
    assert "Hidden player played" in text_of(client.get(f"/results/{session.pk}/"))
