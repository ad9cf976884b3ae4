import sys
import time

import pytest
from django.db import connection
from playwright.sync_api import expect

from tests.support.browsing import follow, poll_now
from tests.support.finals import move, name
from tests.support.nights import fill_in, mitchell, new_section
from tourney.management import outbox_watcher

# The real sender, in a process of its own, on the tests' database. It does not give way to the other tests.
SENDER = """
import psutil, runpy, sys
from tourney import settings
psutil.Process.nice = lambda process, value=None: 0
settings.DATABASES["default"]["NAME"] = sys.argv[1]
runpy.run_module(sys.argv[2], run_name="__main__")
"""


@pytest.mark.slow
def test_making_a_night_final_is_all_that_it_takes(laptop, tmp_path, monkeypatch):
    command = [sys.executable, "-c", SENDER, str(connection.settings_dict["NAME"]), outbox_watcher.SENDER[-1]]
    monkeypatch.setattr(outbox_watcher, "SENDER", command)
    section = new_section(mitchell(3, 1))
    name(section, "1NS", "Ann Oak", "Bob Ash")
    fill_in(section)
    move(section, "provisional")

    laptop.goto("/director/settings/")
    follow(laptop.get_by_role("link", name="Where results are sent"))
    follow(laptop.get_by_role("link", name="A folder"))
    laptop.get_by_label("Folder").fill(str(tmp_path))
    follow(laptop.get_by_role("button", name="Save and test"))
    expect(laptop.get_by_text("The test worked")).to_be_visible()
    laptop.goto(f"/director/sessions/{section.session_id}/")
    follow(laptop.get_by_role("button", name="Make the results final"))
    laptop.goto("/director/")
    expect(laptop.locator("#outbox")).to_contain_text("Not yet sent to the folder")

    watcher = outbox_watcher.OutboxWatcher()
    watcher.look(time.time())
    assert watcher._sender.wait() == 0
    poll_now(laptop)
    expect(laptop.locator("#outbox")).to_contain_text("Everything has been sent")
    laptop.goto((tmp_path / "index.html").as_uri())
    follow(laptop.get_by_role("link", name="Monday Pairs").first)
    expect(laptop.locator("main")).to_contain_text("Ann Oak")
    expect(laptop.locator("main")).to_contain_text("Final")
