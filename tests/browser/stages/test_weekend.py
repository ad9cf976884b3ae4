"""A weekend: two sessions of pairs and a final, then a Swiss over two days whose top four play a knockout."""

import datetime

import pytest
from playwright.sync_api import expect

from tests.support.browsing import fits, follow, submit, tab, table_rows
from tests.support.match_nights import play
from tests.support.nights import fill_in
from tourney.models import Entrant, Member, Player, Session
from tourney.queries.games import scored_session


def press(page, name):
    with page.expect_event("load"):
        page.locator("main").locator("a, button").filter(has_text=name).first.press("Enter")


def latest():
    return Session.objects.latest("pk")


def ranking(session):
    standings = scored_session(Session.objects.get(pk=session.pk)).standings
    return [standing.entrant.label for standing in sorted(standings, key=lambda standing: -standing.score)]


def short_movement(page, boards):
    page.get_by_label("About how many boards").fill(str(boards))
    press(page, "Show movements")


def tick_the_top(page, count):
    page.get_by_label("Tick the top").fill(str(count))
    press(page, "Tick them")
    while page.locator("[name=in]:checked").count() < count:  # a tie at the cut
        page.locator("[name=in]:not(:checked)").first.check()


def play_pairs(page):
    press(page, "Go on to")
    fill_in(latest().sections.get())


def run_the_pairs(page):
    page.goto("/director/")
    page.get_by_label("How many pairs?").fill("10")
    submit(page)
    short_movement(page, 5)
    page.get_by_label("Name of the event").fill("Spring Pairs")
    press(page, "Create the event")
    for entrant, letter in zip(Entrant.objects.order_by("pk"), "ABCDEFGHIJ", strict=True):
        for position, surname in enumerate(("Oak", "Elm")):
            player = Player.objects.create(name=f"{letter}da {surname}")
            Member.objects.create(entrant=entrant, player=player, position=position)
    fill_in(latest().sections.get())

    for step in ("More for this event", "Add a session", "Go on to the movement", "Create the session"):
        press(page, step)
    play_pairs(page)
    qualifier = latest()

    press(page, "More for this event")
    press(page, "Set up the next stage")
    tick_the_top(page, 6)
    press(page, "Set the stage up")
    short_movement(page, 5)
    press(page, "Create the stage")
    expect(page.get_by_role("heading", name="Who came through")).to_be_visible()
    assert ranking(qualifier)[0] in " ".join(table_rows(page, "main"))
    play_pairs(page)
    return latest()


def play_round(page, title):
    press(page, f"Draw {title}")
    play(latest())
    tab(page, "Overview")


def finish(page):
    press(page, "publish the results")
    press(page, "Make the results final")
    expect(page.get_by_role("heading", name="These results are final")).to_be_visible()


def run_the_teams(page):
    page.goto("/director/")
    page.get_by_label("Or how many teams?").fill("30")
    submit(page)
    press(page, "Run a Swiss")
    page.get_by_label("Rounds", exact=True).fill("2")
    page.locator("details", has=page.get_by_label("Seed round 1")).locator("summary").click()
    page.get_by_label("Seed round 1").check()  # the results follow from the draw, and must be the same each time
    page.get_by_label("Name of the event").fill("Spring Teams")
    press(page, "Create the event")
    for entry in latest().sections.get().entries.all():
        Entrant.objects.filter(pk=entry.entrant_id).update(name=f"Squad {entry.number}x")
    play_round(page, "round 1")

    for step in ("More for this event", "Add a session", "Go on to the rounds"):
        press(page, step)
    page.get_by_label("Date").fill(str(latest().date + datetime.timedelta(1)))
    press(page, "Create the session")
    play_round(page, "round 2")
    swiss = latest()

    press(page, "More for this event")
    press(page, "Set up the next stage")
    tick_the_top(page, 4)
    press(page, "Set the stage up")
    page.get_by_label("Segments of a match").fill("1")
    press(page, "Create the stage")
    assert fits(page)
    press(page, "Go on to this stage")
    play_round(page, "the semi-final")
    play_round(page, "the final")
    finish(page)
    return swiss


def prize_winners(page, amounts):
    press(page, "More for this event")
    press(page, "Set up the prizes")
    page.get_by_label("Name of the prize").fill("Overall")
    page.get_by_label("Amounts").fill(amounts)
    press(page, "Add the prize")
    return table_rows(page, ".prize-list")


@pytest.mark.slow
def test_a_weekend(laptop):
    page = laptop
    page.set_viewport_size({"width": 390, "height": 500})  # which is also the quickest to draw
    final = run_the_pairs(page)
    winners = prize_winners(page, "60")
    assert ranking(final)[0] in " ".join(winners)

    # The better seed wins every match of the knockout, so the losing semi-finalists share 40 and 20.
    swiss = ranking(run_the_teams(page))
    prizes = zip(("1", "2", "3=", "3="), swiss, (100, 60, 30, 30), strict=False)
    assert sorted(prize_winners(page, "100 60 40 20")) == sorted(f"{at} {team} {won}.00" for at, team, won in prizes)
    tab(page, "Standings")
    follow(page.get_by_role("navigation", name="Stages").get_by_role("link", name="Spring Teams", exact=True))
    assert len(table_rows(page, "main")) == 30
