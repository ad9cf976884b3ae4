import re

import pytest
from playwright.sync_api import expect

from tests.support.browsing import fits, follow
from tests.support.nights import enter, mitchell, new_section, play_all
from tourney.views import polls

pytestmark = pytest.mark.django_db(transaction=True)
MOST_GLANCES = 200


class Screen:
    """An older browser, whose time stands still until the test moves it.

    A jump while a request is out runs down the page's patience, so the answer is thrown away and the next poll is a
    whole interval off. So time moves only while nothing is out, and no wait depends on the speed of the computer.
    """

    def __init__(self, page, address):
        self.page, self.out = page, set()
        page.on("request", lambda request: self.out.add(request))
        for event in ("requestfinished", "requestfailed"):
            page.on(event, lambda request: self.out.discard(request))
        page.clock.install(time="1999-01-01")
        page.clock.pause_at("1999-01-02")
        page.add_init_script("delete AbortSignal.timeout")
        page.goto(address)

    def jump(self, time):
        for _ in range(MOST_GLANCES):
            self.page.wait_for_timeout(50)
            if not self.out:
                break
        self.page.clock.fast_forward(time)

    def until(self, is_so):
        """Lets up to a minute go by, in steps shorter than the page's patience."""
        for _ in range(20):
            if is_so():
                return
            self.jump(3_000)
        pytest.fail("The page did not catch up.")

    def text(self, selector):
        return self.page.locator(selector).first.text_content()


@pytest.mark.slow
def test_screens_follow_the_room_whatever_their_clocks_say_and_outlast_the_server(laptop, window, monkeypatch):
    monkeypatch.setattr(polls, "REST_SECONDS", 0)
    section = new_section(mitchell(7, 2))
    play_all(section, rounds=2)
    laptop.goto(f"/director/sessions/{section.session_id}/room/")
    assert len({tab.bounding_box()["y"] for tab in laptop.locator(".tabs a").all()}) == 1
    follow(laptop.get_by_role("button", name="Set the clock"))
    follow(laptop.get_by_role("button", name="Start the clock"))

    results = f"/results/{section.session_id}/"
    wall, phone = Screen(window(1280, 720), f"{results}wall/"), Screen(window(360, 700), results)
    expect(wall.page.locator(".clock")).to_contain_text("Round 3 of 7")
    expect(wall.page.locator(".time")).to_have_text(re.compile(r"14:00|1[23]:\d\d"))
    assert fits(wall.page)

    before = {screen: screen.text("#live tbody") for screen in (wall, phone)}
    enter(section, 5, 1, "6NTN=")
    for screen, old in before.items():
        screen.until(lambda screen=screen, old=old: screen.text("#live tbody") != old)
    wall.until(lambda: wall.page.evaluate("document.querySelector('main').scrollTop") > 0)

    wall.page.context.set_offline(True)
    wall.jump("11:30")
    expect(wall.page.locator(".words")).to_have_text("Start no new boards")
    wall.jump("04:00")
    expect(wall.page.locator(".round")).to_have_text("Round 4 of 7")
    wall.until(wall.page.locator("#away").is_visible)
    expect(wall.page.locator("#live tbody tr")).to_have_count(14)

    wall.page.context.set_offline(False)
    wall.until(wall.page.locator("#away").is_hidden)
    wall.until(lambda: wall.text(".round") == "Round 3 of 7")
