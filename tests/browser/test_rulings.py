"""A ruling in the middle of typing, its preview, and its undoing."""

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
