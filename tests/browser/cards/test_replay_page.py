from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

import pytest
from playwright.sync_api import expect

from scoring.cards import solver
from scoring.cards.deal import parse_deal
from tests.support.browsing import fits
from tests.support.replays import DEAL, PLAY, imported, publish_hands
from tourney.formats.reading import read_game
from tourney.website.building import build


@pytest.mark.slow
def test_a_deal_is_played_again_on_the_laptop_and_on_the_website(window, desk, settings, tmp_path):
    settings.DATA_FOLDER = tmp_path
    session = imported(desk)
    publish_hands(desk, session)
    phone = window(360, 740)
    phone.goto(f"/results/{session}/boards/2/")
    phone.get_by_role("link", name="Play it again").first.click()
    turn, legal = phone.locator("#turn"), phone.locator("#legal button")
    expect(turn).to_have_text("South to play.")
    phone.get_by_role("button", name="Undo").click()
    if solver.available():
        expect(phone.get_by_role("button", name="♣2: 4 tricks, best")).to_be_visible(timeout=60_000)
        expect(phone.locator("#outlook")).to_contain_text("North takes 9 tricks, and the contract just makes.")
    assert fits(phone)
    phone.locator("[data-card=C2]").click()
    assert [card.get_attribute("data-card") for card in legal.all()] == ["C9", "C4"]
    phone.get_by_role("button", name="To the record").click()
    phone.get_by_role("button", name="As played: ♠Q").click()
    expect(turn).to_have_text("South to play.")

    site = build()
    phone.goto((site / f"results/{session}/replay/index.html").as_uri())
    phone.evaluate("for (let card = 1; card < 52; card++) document.getElementById('onward').click()")
    expect(turn).to_have_text("That was the last card. North takes 9 tricks, and the contract just makes.")
    assert viewer_query(phone)["p"] == PLAY.lower()
    phone.get_by_label("As at a table").select_option(label="4♥X by South")
    expect(turn).to_have_text("West to lead.")
    assert viewer_query(phone) == {
        "n": "sak96hkq8da98ck63",
        "e": "sqjt5432htd6cqj82",
        "s": "shj97543dk7532c94",
        "w": "s87ha62dqjt4cat75",
        "d": "e",
        "v": "n",
        "b": "2",
        "a": "p4hdppp",
    }
    phone.locator("[data-card=S8]").click()
    for card in ("SA", "S2", "H3"):
        phone.locator(f"[data-card={card}]").click()
    expect(turn).to_have_text("South won the trick, and leads.")
    phone.get_by_label("Declarer").select_option("W")
    expect(turn).to_have_text("North to lead.")
    with phone.expect_download() as saved:
        phone.get_by_role("link", name="This deal as a PBN file").click()
    for file in (Path(saved.value.path()), site / f"results/{session}/deals.pbn"):
        assert read_game(file.read_bytes(), name="deal.pbn").game.deals[2].deal == parse_deal(2, DEAL)


def viewer_query(page):
    return dict(parse_qsl(urlsplit(page.locator("#viewer").get_attribute("href")).query))
