"""Every page against axe's rules, and at a phone's width. A new page must be reached by `tests/support/tour.py`."""

import math
import re
from pathlib import Path

import pytest
from django.urls import Resolver404, resolve
from playwright.sync_api import expect

from scoring.cards import solver
from tests.support.axe import broken_rules
from tests.support.bridgewebs import stand_in
from tests.support.browsing import fits, tap
from tests.support.busy_club import ROOM
from tests.support.data_connector import DataConnector
from tests.support.nights import new_section
from tests.support.printed import stopping_press
from tests.support.routes import ROUTES
from tests.support.tour import address_of, is_page, tour
from tourney.actions.room.table_links import issue_links
from tourney.running import this_copy

pytestmark = pytest.mark.slow

LAPTOP, PHONE = {"width": 1280, "height": 800}, {"width": 360, "height": 740}
FILES = """
    assignments-pdf assignments-xlsx download download-backup export export-heats federation-file hand-sheet hands-pbn
    hands-pdf joined-pdf joined-xlsx ladder-pdf ladder-xlsx logo match-card-pdf match-card-xlsx permanent-cards-pdf
    printout-file prize-list-pdf prize-list-xlsx problem-report record-pdf record-xlsx replay-pbn room-code
    roster-download saved-movement-sheet scorecard-pdf scorepad-pdf seating-by-name section-movement-sheet
    sheet-to-fill-in stationery-sheet
"""
FOR_SCRIPTS = """
    all-calls-waiting bridgemate-light calls-waiting clock destination-outbox hands-progress import-folder lines outbox
    replay-tricks table-call table-comparison table-line-up table-names table-others table-players table-result
    table-state watch-light
"""
REDIRECTS = """
    answer-call bridgemate-action change-hands decide-correction decide-heat demo destination-action draw enter
    extra-boards federation-mark keep-cut open-data-folder playing rank-short removal remove-saved-movement
    remove-section remove-session replace-links seat-arrivals settle-dispute settle-stage show-travellers sign-out state
    travellers undo work-clock
"""
FIRST_ERROR_IN_VIEW = """() => {
  const box = document.querySelector(".errorlist")?.getBoundingClientRect();
  return !box || (box.height > 0 && box.top >= 0 && box.bottom <= innerHeight);
}"""
SENDS_ON_AT_ONCE = {"website/signpost.html"}


@pytest.fixture
def responses(live_server, settings, monkeypatch, tmp_path):
    monkeypatch.setattr(solver, "available", lambda: False)
    monkeypatch.setattr(this_copy, "can_quit", True)
    monkeypatch.setattr(this_copy, "stop_at", math.inf)
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    with stand_in() as site, DataConnector() as units:
        settings.BRIDGEWEBS_ADDRESS, settings.ROOM_ORIGINS = site.address, [ROOM]
        for _ in stopping_press(monkeypatch):
            yield tour(tmp_path / "website", units)


def parts_of(response):
    """What a page is made of. One that has nothing new among these is not opened, since axe is slow."""
    try:
        match = resolve(response.request["PATH_INFO"])
        route, kind = match.url_name, match.kwargs.get("kind")
    except Resolver404:
        route = kind = None
    classes = {f".{name}" for names in re.findall(r'class="([^"]*)', response.text) for name in names.split()}
    return {route, (route, kind, ".errorlist" in classes), *classes, *(used.name for used in response.templates)}


def show(page, response, origin):
    """The answer to a form has no address to go to, so the browser is handed each page as the tour got it."""
    page.goto("about:blank")
    page.set_viewport_size(LAPTOP)
    page.context.clear_cookies()
    cookies = response.client.cookies.items()
    page.context.add_cookies([{"name": name, "value": cookie.value, "url": origin} for name, cookie in cookies])
    address = origin + address_of(response)
    page.route(
        lambda url: url == address,
        lambda asked: asked.fulfill(body=response.content, headers=dict(response.items())),
        times=1,
    )
    page.goto(address)
    page.wait_for_selector("h1", state="attached")


def faults_of(page):
    faults = {} if page.evaluate(FIRST_ERROR_IN_VIEW) else {"its error is out of sight": ""}
    faults |= broken_rules(page)
    page.set_viewport_size(PHONE)
    faults |= broken_rules(page, ["scrollable-region-focusable"])
    return faults if fits(page) else faults | {"wider than a phone": ""}


def page_templates(folder):
    sources = {file.relative_to(folder).as_posix(): file.read_text(encoding="utf-8") for file in folder.rglob("*.html")}
    return {name for name, source in sources.items() if "{% extends" in source or "<!doctype" in source}


def test_every_page_passes(responses, window, live_server, settings):
    page, seen, faults = window(), set(), {}
    for response in filter(is_page, responses):
        if (parts := parts_of(response)) - seen:
            seen |= parts
            show(page, response, live_server.url)
            faults |= {(address_of(response), rule): html for rule, html in faults_of(page).items()}
    assert faults == {}
    assert {route.name for route in ROUTES} - seen == set(f"{FILES} {FOR_SCRIPTS} {REDIRECTS}".split())
    assert page_templates(Path(settings.TEMPLATES[0]["DIRS"][0])) - seen == SENDS_ON_AT_ONCE


def test_a_tables_screens_pass(window, director):
    page = window(**PHONE)
    page.goto(f"/table/#{issue_links(new_section())[0].token}")
    for button in ("Give your names", "Save the names", "Enter board 1", "4", "Spades", "North", "Just made"):
        expect(page.locator("#screen button").first).to_be_visible()
        tap(page, button)
        assert (broken_rules(page), fits(page)) == ({}, True), button
