import pytest
from playwright.sync_api import expect

from tests.support.browsing import fits, follow, tab
from tests.support.published_files import pairs_file
from tourney.models import Event

BOARDS = [[450, 420, 170, -50], [450, 420, 170, None]]


def test_upload_preview_save_and_export(laptop, window, tmp_path):
    file = tmp_path / "cup.xml"
    file.write_bytes(pairs_file(BOARDS, ["100", "60", "20", "0"], names=["Ann Fern#987654"]))
    laptop.goto("/director/import/")
    laptop.get_by_label("Results file").set_input_files(file)
    follow(laptop.get_by_role("button", name="Preview"))
    expect(laptop.locator("#standings")).to_contain_text("Ann Fern")
    expect(laptop.get_by_text("uses no Neuberg")).to_be_visible()
    expect(laptop.get_by_label("Scoring rules")).to_be_hidden()
    laptop.get_by_label("Name of the event").fill("Spring Cup")
    follow(laptop.get_by_role("button", name="Save this event"))
    expect(laptop.get_by_text("has been imported")).to_be_visible()

    tab(laptop, "Print")
    laptop.get_by_role("link", name="Export").click()
    with laptop.expect_download() as waiting:
        laptop.get_by_role("link", name="Web page").click()
    assert waiting.value.suggested_filename == "2020-03-02-spring-cup.html"
    phone = window(390, 800)
    phone.set_content(waiting.value.path().read_text(encoding="utf-8"))
    phone.get_by_text("Board 1").first.click()
    expect(phone.get_by_role("cell", name="450").first).to_be_visible()
    assert fits(phone)


@pytest.mark.slow
def test_a_folder_is_previewed_imported_and_undone(laptop, tmp_path):
    files = {"a.xml": pairs_file(BOARDS, None), "b.xml": pairs_file(BOARDS, None), "c.xml": b"<USEBIO>"}
    files["ladder.csv"] = b"Position,Name,Points\n1,Len Alder,42\n"
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    laptop.goto("/director/import/")
    laptop.get_by_label("A folder").set_input_files(tmp_path)
    laptop.get_by_role("button", name="Look through them").click()
    expect(laptop.locator("#tally")).to_have_text("4 files: 1 event to import, 1 event to skip, 1 event refused")
    expect(laptop.locator("#others")).to_contain_text("ladder.csv This is a ladder")
    assert not Event.objects.exists()
    laptop.get_by_role("button", name="Import them all").click()
    expect(laptop.locator("#tally")).to_have_text("Done. 4 files: 1 event imported, 1 event skipped, 1 event refused")
    expect(laptop.locator(".fates b")).to_have_text(["c.xml: refused", "a.xml: imported", "b.xml: skipped"])
    laptop.get_by_text("Undo this import").click()
    follow(laptop.get_by_role("button", name="Undo the whole import"))
    expect(laptop.get_by_text("1 event taken out")).to_be_visible()
    assert not Event.objects.exists()
