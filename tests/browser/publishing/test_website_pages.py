"""The built website, as a visitor meets it in a subfolder of a plain web server and on a memory stick."""

import re
import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urldefrag

import pytest
from playwright.sync_api import expect

from scoring.event_types import Format
from tests.support.browsing import fits, follow
from tests.support.logos import picture
from tests.support.match_nights import fresh, new_matches, play
from tests.support.nights import PAT
from tests.support.seasons import hide, night
from tourney.actions.club.logo import set_logo
from tourney.actions.events.states import move_to
from tourney.models import Competition, Session
from tourney.website.building import build

PAIRS = "Łucja Żak & Zoë O’Brien", "Jan de Vries & Eva Müller", "Ed Dunn & Quentin Secret", "Gus Strauß & Hal Gow"
FOUND = {
    "lucja zak": ["Łucja Żak"],
    "O'BRIEN, Zoe": ["Zoë O’Brien"],
    "obrien": ["Zoë O’Brien"],
    "devries": ["Jan de Vries"],
    "mueller": ["Eva Müller"],
    "MÜLL": ["Eva Müller"],
    "strauß": ["Gus Strauß"],
    "algo": [],
    "secret": [],
}
READ_PAGE = """() => ({
    links: [...document.querySelectorAll("a[href]")].map((link) => link.href),
    ids: [...document.querySelectorAll("[id]")].map((element) => element.id),
    source: document.documentElement.outerHTML,
    logo: document.querySelector(".club img").naturalWidth,
    dead: document.querySelectorAll("main a:not([href]), header a:not([href]), form[action], form[method]").length,
    fits: document.documentElement.scrollWidth <= innerWidth,
})"""


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *arguments):
        pass


@pytest.fixture
def site(desk, settings, tmp_path):
    settings.DATA_FOLDER = tmp_path / "data"
    teams = new_matches(Format.ROUND_ROBIN, 2)
    play(teams, 1)
    move_to(session=fresh(teams), state=Session.State.PROVISIONAL, author=PAT)
    pairs = night(PAIRS, week=60)
    Competition.objects.create(name="Ladder", first_day=pairs.date, last_day=pairs.date)
    hide(desk, "Quentin Secret")
    set_logo(picture())
    return shutil.copytree(build(), tmp_path / "host" / "our club")


@pytest.fixture
def served(site):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=site.parent)) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield f"http://127.0.0.1:{server.server_port}/our%20club/"
        server.shutdown()


@pytest.fixture
def phone(chromium):
    context, errors = chromium.new_context(viewport={"width": 360, "height": 740}), []
    page = context.new_page()
    page.on("pageerror", lambda error: errors.append(error.stack))
    page.on("console", lambda line: line.type == "error" and errors.append(line.text))
    page.on("requestfailed", lambda request: errors.append(request.url))
    yield page
    context.close()
    assert errors == []


def walk(page, root, site):
    waiting, ids, fragments = [f"{root}index.html"], {}, set()
    found = set(waiting)
    while waiting:
        address = waiting.pop()
        page.goto(address)
        seen = page.evaluate(READ_PAGE)
        ids[address] = seen["ids"]
        assert "Quentin" not in seen["source"] and "secret" not in seen["source"].lower(), address
        assert seen["logo"] and seen["fits"] and not seen["dead"], address
        for file, fragment in map(urldefrag, seen["links"]):
            assert file.startswith(root) and (site / file.removeprefix(root)).is_file(), (address, file)
            if file.endswith(".html") and file not in found:
                found.add(file)
                waiting.append(file)
            if fragment:
                fragments.add((file, fragment))
    assert [(file, fragment) for file, fragment in fragments if file in ids and fragment not in ids[file]] == []
    return {address.removeprefix(root) for address in ids}


@pytest.mark.slow
def test_a_visitor_finds_their_result_and_no_broken_link_or_hidden_name(phone, site, served):
    stick = f"{site.as_uri()}/"
    assert [file for file in site.rglob("*.html") if re.search(b"(?i)quentin|secret", file.read_bytes())] == []
    pages = walk(phone, served, site)
    assert {"calendar/2026/index.html", "calendar/2027/index.html"} <= pages
    assert all(any(f"/{kind}/" in page for page in pages) for kind in ("boards", "pairs", "matches", "records"))

    phone.goto(f"{stick}index.html")
    phone.get_by_label("Your name").fill("o'brien")
    follow(phone.locator(".find").get_by_role("link", name="Zoë"))
    expect(phone.locator("#why-1")).to_be_hidden()
    phone.locator(".scorecard .why:visible").first.click()
    expect(phone.locator("#why-1")).to_be_in_viewport()
    assert fits(phone)
    phone.get_by_role("link", name="Close").click()
    expect(phone.locator("#why-1")).to_be_hidden()

    phone.goto(f"{stick}index.html")
    phone.get_by_label("Your name").fill("dunn")
    follow(phone.get_by_role("button", name="Find"))
    expect(phone.locator(".people li:visible")).to_have_text(["Ed Dunn"])
    for typed, names in FOUND.items():
        phone.get_by_label("Find a player by name").fill(typed)
        assert phone.locator(".people li:visible").all_inner_texts() == names, typed
    expect(phone.get_by_text("Nobody of that name")).to_be_visible()
