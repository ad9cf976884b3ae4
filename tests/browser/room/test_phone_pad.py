"""The phone's quick ways, on the smallest screen. On board 1 nobody is vulnerable, on 2 North-South, on 3 East-West."""

import datetime

import pytest
from playwright.sync_api import expect

from tests.support.browsing import poll_until, table_rows, tap
from tests.support.match_nights import new_matches
from tests.support.nights import MONDAY, enter, mitchell, new_section, row_at
from tests.support.phones import Phone
from tourney.models import Club, LineUp, Member, Session

COUNT_TAPS = "window.taps = 0; addEventListener('click', () => window.taps++, true)"
MISFITS = """() => {
  const { scrollWidth, scrollHeight } = document.documentElement;
  const small = [...document.querySelectorAll("#screen button")].filter((key) =>
    Math.min(key.offsetWidth, key.offsetHeight) < 44 || key.scrollWidth > key.clientWidth);
  return [...small.map((key) => key.textContent), ...(scrollWidth > 320 || scrollHeight > 568 ? ["the page"] : [])];
}"""


def test_an_ordinary_board_takes_four_taps_and_one_to_agree(window, director):
    Club.objects.update(making=True)
    section, page = new_section(mitchell(3, 4)), window(320, 568)
    page.goto(f"/table/#{Phone(section, 1).link.token}")
    tap(page, "Enter board 1", "7", "No trumps", "South", "More results", "Down 13", "No, change it", "Doubled")
    page.reload()
    expect(page.locator(".so-far")).to_have_text("7NT doubled by South")
    assert page.evaluate(MISFITS) == []
    tap(page, "Add the lead", "Hearts")
    assert page.evaluate(MISFITS) == []
    tap(page, "K", "Down 13", "Yes, we agree")

    page.evaluate(COUNT_TAPS)
    for key in ("4", "Spades", "North", "Made 5"):
        assert page.evaluate(MISFITS) == []
        tap(page, key)
    expect(page.locator(".agreed")).to_contain_text("North-South 650")
    assert (page.evaluate("taps"), page.evaluate(MISFITS)) == (4, [])
    with page.expect_response(lambda answer: "board=2" in (answer.request.post_data or "")):
        tap(page, "Yes, we agree")
    expect(page.get_by_role("heading", name="Board 3")).to_be_visible()
    assert page.evaluate("taps") == 5
    assert [row_at(section, board, 1).result.ns_score for board in (1, 2)] == [-3500, 650]

    page.context.set_offline(True)
    poll_until(page.locator("#notices"), "Wi-Fi is down")
    assert page.evaluate(MISFITS) == []
    enter(section, 3, 1, "110")
    page.context.set_offline(False)
    poll_until(page.locator("#screen"), "Enter board 4")
    expect(page.get_by_role("button", name="Enter board 4")).to_be_visible()


@pytest.mark.slow
def test_a_team_gives_its_names_says_who_is_here_and_compares(window, director):
    last_week, section = (new_matches("round-robin", 2, boards=2).sections.get() for _ in range(2))
    Session.objects.filter(pk=last_week.session_id).update(date=MONDAY - datetime.timedelta(7), state="playing")
    here, there = Phone(section, 1), Phone(section, 2)
    sitting, page = here.sittings()[0], window(320, 568)
    team = sitting["seats"][0]
    Phone(last_week, 1).post("names", number=team, first="Ann Fern", second="Bob Moss")
    page.goto(f"/table/#{here.link.token}")
    tap(page, "Give your names")
    page.get_by_label("South").first.fill("mos")
    page.get_by_role("button", name="Bob Moss", exact=True).click()
    tap(page, "The same as last week: Ann Fern")
    there.post("names", number=team, first="Cy Oak", second="Di Ash")
    tap(page, "Save the names")
    expect(page.locator(".seats li").first).to_contain_text("Ann Fern & Bob Moss")
    tap(page, "Change who is sitting here")
    tap(page, "Bob Moss", "Di Ash", "Save")
    expect(page.locator(".seats li").first).to_contain_text("Di Ash & Ann Fern")
    assert (Member.objects.filter(entrant__event=section.session.event).count(), LineUp.objects.count()) == (4, 2)

    tap(page, "Enter board 1", "4", "Spades", "North", "Just made", "Yes, we agree", "Passed out", "Yes, we agree")
    expect(page.locator("#screen")).to_contain_text("The results are saved")
    tap(page, "Compare scores")
    expect(page.locator("#screen")).to_contain_text("The other table has not finished")
    there.send(1, "4S N 9")
    there.send(2, "2H N 8")
    tap(page, "Look again")
    expect(page.locator(".outcome")).to_have_text("We 10, they 3")
    assert [row.split()[-1] for row in table_rows(page, ".comparison")] == ["+10", "-3"]
    assert page.evaluate(MISFITS) == []


def test_a_new_stanza_asks_who_plays_it_and_waiting_results_can_be_written_down(window, director):
    section = new_matches("round-robin", 2, boards=2, segments=2).sections.get()
    here, page = Phone(section, 1), window(320, 568)
    [sitting] = here.sittings()
    here.post("names", slot=sitting["slot"], number=sitting["seats"][0], first="Ann Fern", second="Bob Moss")
    Phone(section, 2).post("names", number=sitting["seats"][0], first="Cy Oak", second="Di Ash")
    page.goto(f"/table/#{here.link.token}")
    tap(page, "Enter board 1")
    page.context.set_offline(True)
    tap(page, "4", "Spades", "North", "Just made", "Yes, we agree")
    expect(page.locator("#notices")).to_contain_text("write each result down")
    page.locator("#notices summary").click()
    expect(page.locator("#notices details p")).to_contain_text("North-South 420")
    page.context.set_offline(False)
    tap(page, "Say who plays board 2 here", "Cy Oak", "Save")
    expect(page.get_by_role("button", name="Change who plays board 2 here")).to_be_visible()
    assert set(LineUp.objects.filter(stanza=2).values_list("player__name", flat=True)) == {"Bob Moss", "Cy Oak"}
