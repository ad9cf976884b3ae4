import pytest
from playwright.sync_api import expect


@pytest.mark.slow
def test_a_hand_is_valued_and_revalued_on_a_phone(window, director):
    phone = window(390)
    phone.goto("/")
    phone.get_by_role("link", name="More", exact=True).click()
    phone.get_by_role("link", name="Value a hand").click()
    phone.get_by_label("Your hand").fill("akj72 k4 q103 85")
    phone.keyboard.press("Enter")
    expect(phone.get_by_text("The hand has 12 cards, not 13.")).to_be_visible()
    phone.get_by_label("Your hand").fill("akj72 k4 q103 852")
    phone.keyboard.press("Enter")
    expect(phone.locator(".worth dd")).to_contain_text(["13", "14.5", "15.5", "2.5", "1♠"])

    phone.get_by_label("Dealer").select_option("East")
    phone.get_by_label("The calls so far").fill("1h 1s pass 2s")
    phone.get_by_text("Tick what else was shown").click()
    phone.get_by_role("group", name="Partner has shown the ace").get_by_label("♥").check()
    phone.get_by_role("button", name="Revalue the hand").click()
    # East opened, 0.5; then 1 each for the doubleton, the king over East, the jack of spades and partner's ace.
    expect(phone.locator("#revalued tfoot")).to_have_text("Total19")
    assert phone.evaluate("document.documentElement.scrollWidth") == 390
