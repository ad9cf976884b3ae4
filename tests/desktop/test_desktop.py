"""Starting with no text window, one copy to a data folder, quitting, and the problem report."""

import logging
import math
import os
import shutil
import signal
import socket
import subprocess
import sys
from datetime import datetime, timedelta, timezone
from io import StringIO
from pathlib import Path
from urllib.request import urlopen
from zoneinfo import ZoneInfo

import pytest
from django.core.management import call_command
from django.test import Client
from filelock import FileLock

from tests.support.clubs import ROOT
from tests.support.nights import new_section, play_all
from tourney import disk, error_log
from tourney.backups import storage
from tourney.backups.lost_club import usable_backups
from tourney.desktop import dialogs, starting
from tourney.desktop.quitting import quit_running_copy
from tourney.errors import TourneyError
from tourney.models import AccessLink
from tourney.running import RunningCopy, this_copy
from tourney.time_zone import zone_like

# As under pythonw, with a backup that is due but would not begin for an hour.
ICON = """
import os, sys, webbrowser
def browser(address):
    from tourney.backups import background
    background.PAUSE_SECONDS = 3600
    background._put_off(background.Reason.FINAL)
    os.write(1, f"{address}\\n".encode())
webbrowser.open = browser
sys.stdin = sys.stdout = sys.stderr = None
from tourney.desktop.__main__ import main
status = main()
os._exit(status)
"""


@pytest.fixture(autouse=True)
def fresh_copy(monkeypatch):
    for name, value in (("has_terminal", True), ("can_quit", False), ("stop_at", math.inf)):
        monkeypatch.setattr(this_copy, name, value)


@pytest.fixture
def club(transactional_db, director, settings, tmp_path):
    settings.DATA_FOLDER = tmp_path / "Club de Bésançon"
    settings.DATA_FOLDER.mkdir()
    shutil.copyfile(storage.keep_backup(storage.Reason.FINAL).file, settings.DATA_FOLDER / "tourney.sqlite3")
    return settings.DATA_FOLDER


@pytest.mark.parametrize("way", ["quit", "Ctrl-C"])
def test_the_icon_passes_a_held_port_is_opened_again_and_backs_up_before_it_stops(club, monkeypatch, way):
    if way == "Ctrl-C" and sys.platform == "win32":
        pytest.skip("needs signals")
    environment = os.environ | {"TOURNEY_DATA": str(club), "DATABASE_URL": ""}
    with socket.create_server(("127.0.0.1", 0)) as other_program:
        held = other_program.getsockname()[1]
        command = [sys.executable, "-c", f"import signal; signal.signal(2, signal.default_int_handler){ICON}"]
        command += ["--port", str(held)]
        with subprocess.Popen(command, env=environment, cwd=ROOT, stdout=subprocess.PIPE, encoding="utf-8") as icon:
            try:
                page = icon.stdout.readline().strip()
                assert page.endswith("/director/") and f":{held}/" not in page
                with urlopen(page) as answer:
                    assert "/sign-in/" in answer.url
                monkeypatch.setattr(starting.webbrowser, "open", (opened := []).append)
                starting.start_or_open(held, new_password=way == "quit")
                if way == "quit":
                    assert b"Choose a new password" in Client().get(opened[0], HTTP_HOST="localhost").content
                    assert quit_running_copy(club) and len(storage.kept_backups()) == 2
                else:
                    assert opened == [page]
                    icon.send_signal(signal.SIGINT)
                    icon.send_signal(signal.SIGTERM)
                assert icon.wait(30) == 0
            finally:
                icon.kill()
    assert len(storage.kept_backups()) == 2
    assert not RunningCopy(club).is_elsewhere()


def test_quitting_when_nothing_runs_makes_no_folder(tmp_path):
    assert quit_running_copy(tmp_path / "none") and not (tmp_path / "none").exists()


def test_restore_says_that_a_server_is_running(club):
    (club / "running").mkdir()
    with FileLock(club / "running" / "lock"):
        call_command("restore", storage.kept_backups()[0].file, stdout=(said := StringIO()))
    assert "Tourney is running" in said.getvalue()


def test_a_lost_club_is_put_back_only_after_yes(club, monkeypatch, django_user_model):
    offers = list(usable_backups())
    monkeypatch.setattr(starting, "backups_on_offer", lambda: ("missing", offers))
    django_user_model.objects.all().delete()
    monkeypatch.setattr(dialogs, "ask", lambda text: False)
    with pytest.raises(TourneyError, match="Nothing has been changed"):
        starting._Serve(new_password=False).recover()
    assert not django_user_model.objects.exists()
    monkeypatch.setattr(dialogs, "ask", lambda text: "Elm Club" in text)
    starting._Serve(new_password=False).recover()
    assert django_user_model.objects.exists()


def test_quit_warns_of_a_game_in_play_and_is_not_for_a_hosted_server(desk):
    play_all(new_section())
    desk.post("/director/quit/")
    assert this_copy.stop_at == math.inf and b"/director/quit/" not in desk.get("/director/").content
    this_copy.can_quit = True
    assert b"/director/quit/" in desk.get("/director/").content
    assert b"is still in play" in desk.get("/director/quit/").content and this_copy.stop_at == math.inf
    assert b"is closing" in desk.post("/director/quit/").content and this_copy.stop_at < math.inf


def test_with_no_text_window_a_page_makes_no_link(director, client):
    this_copy.has_terminal = False
    assert b"Start menu" in client.post("/link/").content and not AccessLink.objects.exists()


def test_the_report_has_no_message_or_address(desk, settings, tmp_path):
    settings.DATA_FOLDER = tmp_path
    log = logging.Logger("test")
    log.handlers = [error_log.full_log(tmp_path), error_log.safe_log(tmp_path)]
    try:
        raise KeyError("Zoë Quill") from OSError(13, "Denied", "C:/Users/Quill")
    except KeyError:
        log.exception("Internal Server Error: /link/Quill/")
    report = desk.get("/director/problem-report/").getvalue().decode()
    assert "KeyError" in report and "PermissionError 13" in report and "test_the_report_has" in report
    assert "Quill" not in report and "Zoë Quill" in (tmp_path / error_log.FULL).read_text(encoding="utf-8")


def test_a_zone_is_found_for_adelaide_without_daylight_saving():
    offset = timedelta(hours=9, minutes=30)
    zone = ZoneInfo(zone_like(datetime(2026, 7, 1, tzinfo=timezone(offset))))
    assert {datetime(2026, month, 1, tzinfo=zone).utcoffset() for month in (1, 7)} == {offset}


def test_a_file_that_windows_holds_for_a_moment_is_replaced(tmp_path, monkeypatch):
    def held(*_):
        monkeypatch.undo()
        error = PermissionError()
        error.winerror = 32
        raise error

    (tmp_path / "draft").touch()
    monkeypatch.setattr(Path, "replace", held)
    disk.replace_file(tmp_path / "draft", tmp_path / "out")
    assert [file.name for file in tmp_path.iterdir()] == ["out"]
