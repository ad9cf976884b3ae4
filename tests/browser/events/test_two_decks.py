"""Double Trouble from the setting to the traveller, and its auction page."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browsing import all_saved, fits, follow, open_entry, tap
from tests.support.nights import new_section, row_at
from tests.support.score_previews import TWO_DECKS, check_previews
from tourney.actions.room.table_links import issue_links


@pytest.mark.slow
def test_two_contracts_from_the_keyboard_and_a_phone(laptop, window):
    section, page = new_section(), laptop
    page.goto(f"/director/sessions/{section.session_id}/details/")
    page.get_by_text("Fine points", exact=True).click()
    page.get_by_label("Double Trouble").check()
    follow(page.get_by_role("button", name="Save the details"))

    open_entry(page, section)
    check_previews(page, TWO_DECKS, double_trouble=True)
    page.keyboard.type("6ntw= & 3hn=")
    expect(page.locator("#sheet td.ew").first).to_have_text("850")
    page.keyboard.press("Enter")
    all_saved(page, 1)

    phone = window(360, 640)
    phone.goto(f"/table/#{issue_links(section)[0].token}")
    game, defeat = ("4", "Spades", "North", "Just made"), ("2", "Hearts", "Doubled", "East", "Down 2")
    tap(phone, "Enter board 2", *game, *defeat)
    expect(phone.locator(".agreed")).to_contain_text("North-South 920")
    assert fits(phone)
    phone.get_by_role("button", name="Yes, we agree").click()
    expect(phone.locator(".board").last).to_contain_text("Saved: 4")
    assert row_at(section, 2, 1).result.ns_score == 620 + 300

    page.goto(f"/results/{section.session_id}/boards/1/")
    expect(page.locator(".traveller tbody tr")).to_contain_text(re.compile("6NT W =.*3♥.* N =.*850", re.DOTALL))


def test_an_auction_is_checked_and_its_result_read_off(laptop):
    page = laptop
    page.goto("/more/")
    page.get_by_role("link", name="Double Trouble").click()
    page.get_by_label("The calls").fill("3 red H, 3 blue C")
    follow(page.get_by_role("button", name="Check the auction"))
    expect(page.locator("main")).to_contain_text("Call 2, East’s 3 blue ♣, does not outrank")
    page.get_by_label("The calls").fill("3 red H, P, P, 6 blue NT, P P P P")
    follow(page.get_by_role("button", name="Check the auction"))
    page.get_by_label("West with the blue cards").fill("12")
    page.get_by_label("North with the red cards").fill("9")
    page.get_by_role("button", name="Work out the score").click()
    expect(page.get_by_role("row", name="Total")).to_contain_text("-850")
