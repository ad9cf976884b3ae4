"""Small steps that the browser tests share."""

from playwright.sync_api import expect


def tab(page, name):
    page.locator(".tabs").get_by_role("link", name=name).click()
    page.wait_for_load_state()


def download(page, name):
    """The bytes behind a link. A headless browser has no PDF viewer to open it in."""
    response = page.request.get(page.get_by_role("link", name=name).first.get_attribute("href"))
    assert response.ok
    return response.body()


def all_saved(page, entered):
    expect(page.locator("#saving")).to_contain_text(f"{entered} of ")
    expect(page.locator("#saving")).to_contain_text("All saved")


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def table_rows(page, selector):
    return [" ".join(text.split()) for text in page.locator(f"{selector} tbody tr").all_inner_texts()]
