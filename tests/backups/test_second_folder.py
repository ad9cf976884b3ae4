"""Folders stand in for memory sticks."""

import errno
import shutil
from datetime import datetime, timedelta
from pathlib import Path
from types import SimpleNamespace

import pytest
from django.urls import reverse
from django.utils import timezone

from tests.support.nights import fill_in, new_section
from tourney import folders
from tourney.actions.players.roster import save_player
from tourney.backups import background, second_folder, storage
from tourney.backups.reminder import backup_notice, last_left
from tourney.backups.restoring import restore
from tourney.backups.second_folder import Trouble
from tourney.errors import TourneyError
from tourney.models import Change, Club, Player
from tourney.models.publishing import Destination

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture(autouse=True)
def stick(tmp_path, monkeypatch):
    drives = tmp_path / "drives"
    (drives / "E").mkdir(parents=True)
    (tmp_path / "home/Dropbox").mkdir(parents=True)
    monkeypatch.setattr(Path, "home", lambda: tmp_path / "home")
    monkeypatch.setattr(folders, "PLUGGED_IN_AT", [drives])
    for name in ("on_clubs_disk", "_on_clubs_partition"):
        monkeypatch.setattr(folders, name, lambda folder: not folder.is_relative_to(drives))
    monkeypatch.setattr(
        "psutil.disk_partitions",
        lambda: [SimpleNamespace(mountpoint=str(top), fstype="vfat", opts="rw") for top in drives.iterdir()],
    )
    return drives / "E"


def at(route, folder):
    return reverse(route, query={"folder": str(folder)})


def final_backup(number):
    kept = storage.BackupFile(datetime(2020, 1, 1, 22, number), storage.Reason.FINAL, number)
    kept.file.write_bytes(bytes([number]) * 1000)
    return kept.file.name


def finals_in(folder):
    return sorted(copy.number for copy in storage.backups_in(folder) if copy.reason == storage.Reason.FINAL)


def test_a_club_goes_to_a_stick_and_comes_back_on_another_computer(desk, stick, settings, tmp_path):
    assert [place.name for place in desk.get(reverse("choose-folder")).context["places"]] == ["E", "Dropbox", "home"]
    assert b"The latest backup is there" in desk.post(at("second-folder", stick), follow=True).content
    settings.DATA_FOLDER = tmp_path / "new laptop"
    settings.DATA_FOLDER.mkdir()
    Club.objects.update(name="New")
    [found] = desk.get(at("backups-in-folder", stick)).context["backups"]
    desk.post(desk.post(at("backups-in-folder", stick), {"file": found.file}).url)
    second_folder.catch_up()
    assert Club.objects.get().name == "Elm Club"
    assert list(stick.glob("*/*")) == [found.file]


def test_another_club_restored_here_leaves_the_copies_alone(desk, stick):
    other = storage.keep_backup(storage.Reason.FINAL)
    Club.objects.update(name="Oak Club")
    second_folder.choose(stick)
    desk.post(reverse("restore", args=[storage.kept_backups()[0].key]))
    assert second_folder.chosen()
    desk.post(reverse("restore", args=[other.key]))
    assert not second_folder.chosen()


def test_it_waits_for_its_own_stick_and_clears_only_its_own_copies(director, stick, tmp_path):
    second_folder.choose(stick)
    name, first = second_folder.chosen().name, final_backup(2)
    second_folder.catch_up()
    theirs = [stick / first, stick / name / "mine.tourney"]
    for file in theirs:
        file.touch()
    stick.rename(tmp_path / "pocket")
    for number in range(3, 9):
        final_backup(number)
    storage.keep_backup(storage.Reason.DOWNLOADED)
    second_folder.catch_up()
    assert not stick.exists()
    stick.mkdir()
    second_folder.catch_up()
    assert (list(stick.iterdir()), second_folder.status().trouble) == ([], Trouble.ABSENT)
    back = (tmp_path / "pocket").rename(stick.with_name("F"))
    second_folder.catch_up()
    assert finals_in(back / name) == [4, 5, 6, 7, 8]
    assert all((back / file.relative_to(stick)).exists() for file in theirs)


def test_a_full_stick_gives_up_old_copies_only_if_that_helps(director, stick, monkeypatch):
    second_folder.choose(stick)
    folder = second_folder.chosen()
    for file in (*folder.iterdir(), *storage.folder().glob("*.tourney")):
        file.unlink()

    def room_for_three(_):
        return SimpleNamespace(free=3500 - sum(file.stat().st_size for file in folder.iterdir()))

    monkeypatch.setattr(shutil, "disk_usage", room_for_three)
    for number in range(2, 7):
        final_backup(number)
        second_folder.catch_up()
    assert (finals_in(folder), second_folder.trouble()) == ([4, 5, 6], None)
    (storage.folder() / final_backup(7)).write_bytes(bytes(2000))
    second_folder.catch_up()
    assert (finals_in(folder), second_folder.trouble()) == ([4, 5, 6], Trouble.FULL)


@pytest.mark.parametrize(
    ("code", "trouble"), [(0, Trouble.GARBLED), (errno.ENOSPC, Trouble.FULL), (errno.EIO, Trouble.UNWRITABLE)]
)
def test_a_bad_copy_is_not_left_or_counted(director, stick, monkeypatch, code, trouble):
    def copy_badly(source, target):
        target.write_bytes(bytes(source.stat().st_size))
        if code:
            raise OSError(code, "")

    monkeypatch.setattr(shutil, "copyfile", copy_badly)
    second_folder.choose(stick)
    assert (second_folder.status().trouble, list(stick.glob("*/*")), last_left()) == (trouble, [], None)


def test_backups_and_websites_stay_apart(director, stick, settings):
    website = folders.make_folder(stick, "www")
    destination = Destination.objects.create(kind="folder", settings={"folder": str(website)})
    with pytest.raises(TourneyError, match="part of a website"):
        second_folder.choose(folders.make_folder(website, "private"))
    second_folder.choose(stick)
    second_folder.refuse_as_website(website)
    for folder in (stick, second_folder.chosen() / "www", settings.DATA_FOLDER):
        with pytest.raises(TourneyError, match="stay off the website"):
            second_folder.refuse_as_website(folder)
    destination.settings["folder"] = str(stick)
    destination.save()
    final_backup(2)
    second_folder.catch_up()
    assert (finals_in(second_folder.chosen()), second_folder.trouble()) == ([], Trouble.WEBSITE)


def test_a_hosted_tourney_shows_only_the_folder_set_aside(desk, stick, settings):
    settings.PUBLIC_ORIGIN = "https://club.example"
    assert desk.get(at("choose-folder", stick)).context["places"] == []
    settings.FOLDERS_ROOT = str(stick)
    assert desk.get(at("choose-folder", stick)).context["above"] is None
    assert "inside" not in desk.get(at("choose-folder", stick / "..")).context
    desk.post(at("choose-folder", stick), {"name": "../out"})
    desk.post(at("second-folder", stick.parent))
    assert list(stick.parent.iterdir()) == [stick]


@pytest.mark.parametrize(("way", "counts"), [("home", False), ("home/Dropbox", True), ("drives/E", True), ("", True)])
def test_the_notice_comes_after_a_month(desk, tmp_path, monkeypatch, way, counts):
    fill_in(new_section(), rounds=1)
    Change.objects.update(at=timezone.now() - timedelta(days=29))
    assert not backup_notice()
    Change.objects.update(at=timezone.now() - timedelta(days=31))
    assert backup_notice()
    response = desk.post(at("second-folder", tmp_path / way) if way else reverse("download-backup"))
    response.getvalue()
    Change.objects.filter(pk=Change.objects.latest("pk").pk).update(at=timezone.now())
    assert bool(backup_notice()) is not counts
    later = timezone.now() + timedelta(days=31)
    monkeypatch.setattr(timezone, "now", lambda: later)
    assert backup_notice()


def test_final_results_reach_the_stick_before_the_program_ends(director, stick, settings):
    second_folder.choose(stick)
    settings.BACK_UP_IN_BACKGROUND = True
    session = new_section().session
    session.state = session.State.FINAL
    background.back_up_if_final(session)
    background.back_up_if_due()
    assert finals_in(second_folder.chosen()) == [2]


def test_the_latest_backup_on_the_stick_knows_who_was_hidden_after_the_last_game(director, stick, settings):
    details = {"name": "Ann Oak", "member_number": "", "status": "member"}
    ann = save_player(player=None, **details)
    second_folder.choose(stick)
    settings.BACK_UP_IN_BACKGROUND = True
    save_player(player=ann, hidden=True, **details)
    background.back_up_if_due()
    folder = second_folder.chosen()
    latest = folder / storage.backups_in(folder)[0].file.name
    Player.objects.all().delete()  # as on another computer
    restore(latest, latest.name)
    assert Player.objects.get(name="Ann Oak").hidden
