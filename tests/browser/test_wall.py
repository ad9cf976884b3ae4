import pytest
from playwright.sync_api import expect

from tests.support.browsing import fits, follow
from tests.support.nights import enter, mitchell, new_section, play_all
from tourney.views import polls

pytestmark = pytest.mark.django_db(transaction=True)


def test_screens_follow_the_room_whatever_their_clocks_say_and_outlast_the_server(laptop, window, monkeypatch):
    monkeypatch.setattr(polls, "REST_SECONDS", 0)
    section = new_section(mitchell(7, 2))
    play_all(section, rounds=2)
    laptop.goto(f"/director/sessions/{section.session_id}/room/")
    assert len({tab.bounding_box()["y"] for tab in laptop.locator(".tabs a").all()}) == 1
    follow(laptop.get_by_role("button", name="Set the clock"))
    follow(laptop.get_by_role("button", name="Start the clock"))

    wall, phone = window(1280, 720), window(360, 700)
    for page, address in ((wall, "wall/"), (phone, "")):
        page.clock.install(time="1999-01-01")
        page.goto(f"/results/{section.session_id}/{address}")
    expect(wall.locator(".clock")).to_contain_text("Round 3 of 7")
    expect(wall.locator(".time")).to_contain_text("13:")
    assert fits(wall)

    places = [page.locator("#live tbody").first for page in (wall, phone)]
    before = [one.text_content() for one in places]
    enter(section, 5, 1, "6NTN=")
    for page, one, old in zip((wall, phone), places, before, strict=True):
        page.clock.fast_forward(10_000)
        expect(one).not_to_have_text(old)
    wall.clock.run_for(2_000)
    assert wall.evaluate("document.querySelector('main').scrollTop") > 0

    wall.context.set_offline(True)
    wall.clock.fast_forward("11:30")
    expect(wall.locator(".words")).to_have_text("Start no new boards")
    wall.clock.fast_forward("04:00")
    expect(wall.locator(".round")).to_have_text("Round 4 of 7")
    expect(wall.locator("#away")).to_be_visible()
    expect(wall.locator("#live tbody tr")).to_have_count(14)

    wall.context.set_offline(False)
    wall.clock.fast_forward(20_000)
    expect(wall.locator("#away")).to_be_hidden()
    expect(wall.locator(".round")).to_have_text("Round 3 of 7")
