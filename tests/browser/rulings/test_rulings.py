"""A ruling in the middle of typing, its preview, and its undoing."""

import pytest
from playwright.sync_api import expect

from tests.support.browsing import fits, follow, tab
from tests.support.nights import mitchell, new_section, play_all


def test_slow_play_is_ruled_on_and_undone(laptop):
    section = new_section(mitchell(3, 2))
    play_all(section)
    page = laptop
    page.goto(f"/director/sections/{section.pk}/enter/#board-3")
    expect(page.locator("#sheet input:focus")).to_be_visible()
    page.keyboard.press("ArrowDown")
    follow(page.get_by_role("link", name="Ruling", exact=True))
    expect(page.get_by_label("2 v 2")).to_be_checked()
    expect(page.get_by_text("Who was at fault?")).to_be_hidden()
    page.get_by_label("The board could not be played").check()
    page.get_by_label("East-West", exact=True).check()
    follow(page.get_by_role("button", name="Show what this does"))
    expect(page.get_by_label("Preview")).to_contain_text("2NS (N-S) gets average-plus: 60%")
    page.set_viewport_size({"width": 390, "height": 800})
    assert fits(page)
    follow(page.get_by_role("button", name="Yes, do this"))
    expect(page.get_by_text("Done: ")).to_be_visible()
    page.go_back()
    expect(page.get_by_label("Preview")).to_be_visible()
    tab(page, "History")
    expect(page.locator(".history li").first).to_contain_text("2NS v 2EW: N-S A+, E-W A- (was 2NS v 2EW: N-S 80)")
    tab(page, "Rulings")
    follow(page.get_by_role("button", name="Undo"))
    expect(page.get_by_text("Undone: ").first).to_be_visible()
    page.goto(f"/director/sections/{section.pk}/enter/#board-3")
    expect(page.get_by_label("Result, board 3, 2 against 2")).to_have_value("80")


@pytest.mark.slow
def test_a_pair_leaves_a_rover_joins_and_the_pair_comes_back(laptop):
    section = new_section(mitchell(7, 2), "ebu")
    play_all(section, rounds=1)
    page, sheet = laptop, f"/director/sections/{section.pk}/enter/#board-7"

    def begin(mishap):
        page.goto(f"/director/sessions/{section.session_id}/mishaps/")
        follow(page.get_by_role("link", name=mishap))

    def agree(said):
        follow(page.get_by_role("button", name="Show what this does"))
        expect(page.get_by_label("Preview")).to_contain_text(said)
        follow(page.get_by_role("button", name="Yes, do this"))

    begin("A pair has to leave")
    page.get_by_label("Which pair?").select_option(index=3)
    page.get_by_label("From round").fill("2")
    agree("scores made against 3NS are cancelled")
    begin("A pair has arrived late")
    agree("Pair 8NS to join from round 2")
    tab(page, "Overview")
    expect(page.get_by_text("Pair 8NS came late")).to_be_visible()
    page.goto(sheet)
    expect(page.get_by_label("Result, board 7, 3 against 2")).to_have_value("NP")
    begin("Somebody who left has come back")
    page.get_by_label("They play again from round").fill("3")
    agree("came back for round 3")
    page.goto(sheet)
    expect(page.get_by_label("Result, board 7, 3 against 2")).to_have_value("NP/A+")
