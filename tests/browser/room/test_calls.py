from playwright.sync_api import expect

from tests.support.browsing import follow
from tests.support.nights import enter, new_section
from tests.support.phones import Phone


def test_a_call_shows_on_whichever_page_the_director_has_open(laptop):
    section, other = new_section(), new_section()
    enter(section, 1, 1, "420")
    Phone(section, 2).post("call")
    notice, results = laptop.locator("#waiting"), f"/results/{section.session_id}/"
    for address in (results, f"/director/sessions/{section.session_id}/names/"):
        assert laptop.goto(address).ok
        expect(notice).to_have_text("Table 2 is calling")
    for address in (f"/director/sessions/{other.session_id}/room/", "/", "/director/"):
        assert laptop.goto(address).ok
        expect(notice).to_have_text("Monday Pairs: Table 2 is calling")
    follow(notice.get_by_role("link"))
    follow(laptop.get_by_role("button", name="Done"))
    expect(laptop.locator("main")).to_contain_text("Nobody is calling")


def test_a_call_leaves_the_save_button_free_on_a_phone(laptop):
    section, other = new_section(), new_section()
    Phone(other, 2).post("call")
    laptop.set_viewport_size({"width": 360, "height": 740})
    laptop.goto(f"/director/sessions/{section.session_id}/names/")
    expect(laptop.locator("#waiting")).to_contain_text("is calling")
    call = laptop.locator("#waiting").bounding_box()
    button = laptop.get_by_role("button", name="Save the names").bounding_box()
    assert call["y"] + call["height"] <= button["y"] < 740
