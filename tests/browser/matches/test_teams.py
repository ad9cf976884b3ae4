"""A Swiss and a knockout, from the count of teams to the printed results."""

import re
from collections import Counter

import pytest
from playwright.sync_api import expect

from tests.support.browsing import all_saved, download, fits, follow, start_typing, submit, tab
from tests.support.printed import pdf_pages, records, workbook
from tourney.models import Match


def start(page, teams, button):
    page.goto("/director/")
    page.get_by_label("Or how many teams?").fill(str(teams))
    submit(page)
    follow(page.get_by_role("button", name=button))


def type_match(page, home, away):
    """The cursor is already in the first match that has no result."""
    expect(page.locator("#results .figure:focus")).to_have_value("")
    form = page.locator("#results").element_handle()
    page.keyboard.type(f"{home}\n{away}\n")
    form.wait_for_element_state("hidden")


def waiting(page):
    label = page.locator("#results .figure:focus").get_attribute("aria-label")
    return tuple(map(int, re.findall(r"[0-9]+", label)[:2]))


def finish(page):
    follow(page.get_by_role("link", name="go on to publish"))
    follow(page.get_by_role("button", name="publish the results"))
    follow(page.get_by_role("button", name="Make the results final"))
    return " ".join(pdf_pages(download(page, "Print the recap")))


def test_seven_teams_play_two_rounds_on_the_30_point_scale(laptop):
    page = laptop
    start(page, 7, "Run a Swiss")
    page.get_by_label("Scoring").select_option("acbl-30")
    page.get_by_label("Rounds", exact=True).fill("9")
    follow(page.get_by_role("button", name="Create the event"))
    expect(page.get_by_role("alert")).to_contain_text("not enough opponents for 9 rounds")
    page.get_by_label("Rounds", exact=True).fill("2")
    page.get_by_label("A three-way over two rounds").check()
    follow(page.get_by_role("button", name="Create the event"))
    tab(page, "Names")
    start_typing(page, "Aces <b>\nAnn Oak\nBen Ash\nCy Elm\nDi Fir\n")
    follow(page.get_by_role("button", name="Save the names"))
    follow(page.get_by_role("button", name="Draw round 1"))
    follow(page.get_by_role("button", name="Draw round 2"))
    expect(page.get_by_role("alert")).to_contain_text("Round 2 cannot be drawn yet")

    assert "Aces <b>" in pdf_pages(download(page, "Print it"))[0]

    # The lower number wins by 10 IMPs, which is 24-6 over seven boards; team 1 wins by 28, which is 30-0.
    expected, met = Counter(), set()
    for round, matches in ((1, 2), (2, 5)):  # the three-way's matches end with the second round
        if round == 2:
            follow(page.get_by_role("button", name="Draw round 2"))
        for _ in range(matches):
            home, away = waiting(page)
            winner, loser = sorted((home, away))
            imps, vps = (33, 30) if winner == 1 else (15, 24)
            type_match(page, *((imps, 5) if home == winner else (5, imps)))
            expected.update({winner: vps, loser: 30 - vps})
            met.add((winner, loser))
    assert len(met) == 7

    printed = finish(page)
    assert "ACBL 30-point scale" in printed
    assert re.search(r"\b1 1 Aces <b>.{0,80}\b60\b", printed)
    tab(page, "Print")
    rows = records(workbook(page.request.get(page.url + "workbook.xlsx").body()).worksheets[0])
    assert {int(row["Team"]): row["VPs"] for row in rows} == dict(expected)


def test_results_typed_while_the_last_is_being_saved_go_to_their_own_matches(laptop):
    page = laptop
    start(page, 6, "Run a Swiss")
    follow(page.get_by_role("button", name="Create the event"))
    follow(page.get_by_role("button", name="Draw round 1"))
    expect(page.locator("#results .figure:focus")).to_have_value("")
    held = []
    page.route(page.url, lambda route: held.append(route), times=1)
    page.keyboard.type("25\n3\n0\n12\n7\n1")
    while not held:
        page.wait_for_timeout(10)
    held[0].continue_()
    expect(page.get_by_role("status").filter(has_text="Saved")).to_contain_text("0–12")
    assert list(Match.objects.order_by("pk").values_list("home_result", "away_result"))[2] == (None, None)

    page.route(page.url, lambda route: route.abort(), times=1)
    page.keyboard.type("4\n")
    expect(page.get_by_role("alert")).to_contain_text("Not saved yet")
    follow(page.get_by_role("button", name="Save the results"))
    assert list(Match.objects.order_by("pk").values_list("home_result", "away_result")) == [(25, 3), (0, 12), (7, 14)]


@pytest.mark.slow
def test_six_teams_play_a_knockout_with_a_tie(laptop):
    page = laptop
    start(page, 6, "Run a knockout")
    page.get_by_label("Boards in a match").fill("2")
    page.get_by_label("Segments of a match").fill("1")
    follow(page.get_by_role("button", name="Create the event"))
    tab(page, "Names")
    page.get_by_label("Team name").nth(1).fill("Box")
    page.get_by_label("Team name").nth(4).fill("Elm")
    follow(page.get_by_role("button", name="Save the names"))
    follow(page.get_by_role("button", name="Draw the quarter-final"))

    # Each side wins one board by 420 to 170, which is 6 IMPs.
    follow(page.get_by_role("link", name="Boards of 4 v 5"))
    expect(page.locator("#sheet input:focus")).to_be_visible()
    page.keyboard.type("420+420-170+170-")
    all_saved(page, 4)
    tab(page, "Matches")
    expect(page.locator(".match-list")).to_contain_text("Level at 6")
    follow(page.get_by_role("button", name="Add extra boards"))
    type_match(page, 0, 3)
    type_match(page, 20, 1)
    follow(page.get_by_role("button", name="Draw the semi-final"))
    assert waiting(page) == (1, 5)
    type_match(page, 2, 9)
    type_match(page, 11, 4)
    follow(page.get_by_role("button", name="Draw the final"))
    page.set_viewport_size({"width": 390, "height": 800})
    assert fits(page)
    type_match(page, 17, 13)
    expect(page.locator(".match-list")).to_contain_text("Elm won")

    printed = finish(page)
    assert re.search(r"Elm.{0,40}Winner", printed)
    assert re.search(r"Box.{0,40}Lost in the final", printed)
