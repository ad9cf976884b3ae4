import pytest
from playwright.sync_api import expect

from scoring.cards import solver
from tests.support.deals import SOLID_TAG, played_file
from tests.support.uploads import preview, save
from tourney.models import Session


@pytest.mark.skipif(not solver.available(), reason="endplay is not installed")
@pytest.mark.slow
def test_hands_are_solved_published_and_played_through(laptop, window, desk):
    save(desk, preview(desk, played_file().replace(SOLID_TAG.encode(), b""), "cup.pbn"))
    session = Session.objects.get().pk
    laptop.goto(f"/director/sessions/{session}/")
    laptop.get_by_role("link", name="Hand records", exact=True).click()
    expect(laptop.get_by_text("Makeable contracts and par are ready.")).to_be_visible(timeout=90_000)
    laptop.get_by_role("button", name="Publish the hands").click()
    expect(laptop.get_by_text("The hands are published")).to_be_visible()

    phone = window(390)
    phone.goto(f"/results/{session}/boards/1/")
    expect(phone.get_by_text("Par: N-S +1510.")).to_be_visible()
    status = phone.locator("#replay [role=status]")
    expect(status).to_have_text("East to lead.")
    phone.get_by_role("button", name="Next trick").click()
    expect(status).to_contain_text("Tricks won: N-S 1, E-W 0.")
    phone.get_by_role("button", name="Next card").click()
    expect(status).to_contain_text("Trick 2: North plays")
    expect(phone.locator(".deal .played")).to_have_count(5)
