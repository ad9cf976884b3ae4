import pytest
from playwright.sync_api import expect

from tests.support.finals import name, next_section
from tests.support.nights import enter, mitchell, new_section, play_all


@pytest.mark.slow
def test_a_correction_brings_another_pair_into_the_final(laptop):
    qualifier = new_section(mitchell(5, 1))
    name(qualifier, "1NS", "Ann Ash", "Bob Birch")
    name(qualifier, "3NS", "Cy Cedar", "Di Dill")
    play_all(qualifier)
    next_section(qualifier, mitchell(4, 1), top=8, carry="half")
    for board in range(1, 6):
        enter(qualifier, board, 1, 420, force=True)

    laptop.goto(f"/director/sessions/{qualifier.session_id}/")
    notice = laptop.get_by_role("alert").filter(has_text="who qualifies")
    expect(notice).to_contain_text("Ann Ash & Bob Birch – left out, but now above the cut")
    notice.get_by_role("link", name="Change who plays").click()
    for label, player in (("This pair", "Cy Cedar"), ("changes seats with", "Ann Ash")):
        choice = laptop.get_by_label(label)
        choice.select_option(choice.locator("option", has_text=player).get_attribute("value"))
    laptop.get_by_role("button", name="Swap them").click()
    expect(laptop.get_by_role("table")).to_contain_text("Ann Ash & Bob Birch")
    expect(notice).to_have_count(0)
