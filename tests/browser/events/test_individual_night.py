"""Eight players, from the home page to the printed scorecards."""

import pytest
from playwright.sync_api import expect

from tests.support.browsing import all_saved, fits, follow, poll_now, submit, tab, table_rows
from tests.support.nights import type_on
from tests.support.printed import pdf_pages
from tourney.models import Section
from tourney.queries.results.entry_sheets import rows_of


@pytest.mark.slow
def test_a_whole_individual(laptop):
    page = laptop
    page.goto("/director/")
    follow(page.get_by_role("link", name="Run an individual"))
    page.get_by_label("How many players?").fill("8")
    page.get_by_label("About how many boards").fill("14")
    submit(page)
    expect(page.locator(".choices label").first).to_contain_text("7 rounds of 2")
    follow(page.get_by_role("button", name="Create the event"))

    tab(page, "Names")
    for number, name in enumerate(["Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gil", "Hal"], 1):
        page.get_by_label(f"{number}, player 1").fill(name)
    follow(page.get_by_role("button", name="Save the names"))

    # Player 8 is North at table 1 throughout, and gets every top. On board 1, South and West had changed seats.
    tab(page, "Enter results")
    expect(page.locator("#sheet-title")).to_have_text("Board 1")
    south, west = (page.locator(f"#sheet [name={seat}]").last.input_value() for seat in ("south", "west"))
    page.keyboard.type(f"90+/\n{west}\n\n{south}\n110+" + "90+110+")
    all_saved(page, 4)
    section = Section.objects.get()
    for row in rows_of(section):
        if row.board > 2:
            type_on(section, row, 110 if row.table == 1 else 90, south=row.south, west=row.west)
    poll_now(page)
    all_saved(page, 28)
    page.set_viewport_size({"width": 390, "height": 800})
    assert fits(page)
    page.set_viewport_size({"width": 1280, "height": 800})

    tab(page, "Rulings")
    follow(page.get_by_role("link", name="A substitute takes over"))
    page.get_by_label("Which player?").select_option(label="2. Bo")
    page.get_by_label("Who takes over?").fill("Ivy")
    submit(page)
    follow(page.locator("button.primary").last)
    expect(page.get_by_text("Done: Player 2: Ivy played in place of Bo")).to_be_visible()

    tab(page, "Standings")
    assert table_rows(page, ".standings")[0] == "1 8 Hal 14.00 100.00"
    follow(page.get_by_role("link", name="Hal"))
    partners = page.locator(".scorecard tbody td:nth-of-type(2) b").all_inner_texts()
    assert partners[:2] == [west, south]
    assert sorted(set(partners)) == list("1234567")
    printed = page.request.get(page.get_by_role("link", name="Print this scorecard").get_attribute("href")).body()
    assert "Partner" in pdf_pages(printed)[0]

    page.goto("/director/")
    page.get_by_role("link", name="Same as last week").click()
    expect(page.locator(".choices label").first).to_contain_text("Whist movement: 14 boards each")
