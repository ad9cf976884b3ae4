"""A knockout is put right from its pages."""

import pytest
from playwright.sync_api import expect

from tests.support.browsing import fits, follow
from tests.support.match_nights import draw, drawn, new_matches, sheets, type_result
from tests.support.nights import PAT
from tourney.actions.matches.draws import add_extra_boards


@pytest.mark.slow
def test_a_walkover_then_a_correction_that_undoes_the_extra_boards(laptop):
    page, session = laptop, new_matches("knockout", 4, boards=24, segments=2)
    draw(session)
    type_result(session, sheets(session)[0], 30, 20)
    type_result(session, sheets(session)[1], 10, 20)
    add_extra_boards(match=sheets(session)[1].match, author=PAT)
    type_result(session, sheets(session)[2], 2, 9)
    page.goto(f"/director/sessions/{session.pk}/matches/1/")
    follow(page.get_by_role("link", name="More about 2 v 3").first)
    page.get_by_label("Walkover").select_option("away")
    follow(page.get_by_role("button", name="Save the match"))
    follow(page.get_by_role("button", name="Draw the final"))
    assert drawn(session, 2)[0] == ("4", "2")

    page.goto(f"/director/sessions/{session.pk}/matches/1/")
    page.get_by_label("IMPs won by 1 against 4, segment 2").fill("13")
    follow(page.get_by_role("button", name="Save the results"))
    expect(page.locator(".match-list")).to_contain_text("Team 1 won. Total: 43 – 40.")
    page.set_viewport_size({"width": 390, "height": 800})
    assert fits(page)
    follow(page.get_by_role("button", name="Remove the extra boards"))
    expect(page.locator(".match-list")).not_to_contain_text("extra boards")
    follow(page.get_by_role("button", name="Put team 1 in instead"))
    assert drawn(session, 2)[0] == ("1", "2")
