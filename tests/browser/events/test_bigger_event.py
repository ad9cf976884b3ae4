"""Two sections, and then a final with carry-over."""

import pytest
from playwright.sync_api import expect

from tests.support.browsing import fits, follow, table_rows
from tests.support.nights import mitchell, new_section, play_all, scored
from tourney.models import Section


@pytest.mark.slow
def test_two_sections_and_a_final(laptop):
    page = laptop
    page.goto(f"/director/sessions/{new_section(mitchell(5, 1)).session_id}/")
    page.get_by_role("link", name="More for this event").click()
    page.get_by_role("link", name="Add a section").click()
    page.get_by_label("Apart").check()
    follow(page.get_by_role("button", name="Add the section"))
    expect(page.get_by_role("heading", name="Section B: 10 pairs")).to_be_visible()
    for section in Section.objects.all():
        play_all(section)

    # In each section 5NS has 100% and 4NS 75%, and six pairs have 50%.
    page.get_by_role("link", name="More for this event").click()
    page.get_by_role("link", name="Add a session or a final").click()
    page.get_by_label("tick the top").fill("6")
    follow(page.get_by_role("button", name="Tick them"))
    expect(page.get_by_role("alert")).to_contain_text("tied for the last 2 places")
    page.get_by_label("A3NS").check()
    page.get_by_label("B3NS").check()
    follow(page.get_by_role("button", name="Go on to the movement"))
    expect(page.get_by_role("heading", name="for 6 pairs")).to_be_visible()
    page.get_by_label("Full:").check()
    follow(page.get_by_role("button", name="Create the session"))

    expect(page.get_by_role("heading", name="Where each pair sits")).to_be_visible()
    assert [row.split()[0] for row in table_rows(page, "main")] == ["A3NS", "A4NS", "A5NS", "B3NS", "B4NS", "B5NS"]
    page.set_viewport_size({"width": 390, "height": 740})
    assert fits(page)
    final = scored(Section.objects.get(session__number=2))
    assert sorted(standing.carry_over for standing in final.standings) == [10, 10, 15, 15, 20, 20]
    page.get_by_role("link", name="Go on to the session").click()
    page.get_by_role("navigation", name="Sessions").get_by_role("link", name="1").click()
    expect(page.get_by_role("heading", name="Section A: 10 pairs")).to_be_visible()
