import pytest
from playwright.sync_api import expect

from tests.support.browsing import follow


def tap(page, *names):
    for name in names:
        page.get_by_role("button", name=name, exact=True).click()


@pytest.mark.slow
def test_the_1922_rubber_on_a_small_phone(window, director):
    page = window(360, 640)
    page.goto("/more/")
    page.get_by_role("link", name="Scorepad").click()
    page.get_by_label("Auction bridge, 1922").check()
    tap(page, "Start the scorepad", "Score a deal", "3", "No trumps", "North", "Just made")
    page.get_by_role("group", name="We (N-S)").get_by_role("button", name="3 aces").dblclick()
    expect(page.get_by_role("heading", name="Rubber 1, deal 2: East deals")).to_be_visible()

    tap(page, "Score a deal", "4")
    page.evaluate("history.back()")
    tap(page, "Score a deal", "Passed out", "Save")
    page.get_by_text("Undo", exact=True).click()
    follow(page.get_by_role("button", name="Take back Passed out", exact=True))
    for deal in ("3SN=, NS 2+1", "4HE=, EW 5+0", "4HE-1, EW 2+1", "4SE=, EW 2+1"):
        page.locator("details:not([open]) > summary", has_text="Type a deal").click()
        page.get_by_label("Contract, declarer and result").fill(deal)
        follow(page.get_by_role("button", name="Add the deal"))

    other = window(360, 640)
    other.goto(page.url)
    expect(other.locator(".we-they tfoot b")).to_have_text(["155", "432"])
    expect(other.get_by_text("Rubber 1: They (E-W) win by 277.")).to_be_visible()
    assert other.evaluate("document.documentElement.scrollWidth") == 360
