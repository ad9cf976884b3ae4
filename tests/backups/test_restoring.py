"""Backing up and restoring, on whichever database the tests are using."""

from datetime import datetime, timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.db import connection, transaction
from django.test import Client
from django.utils import timezone

from tests.support.clubs import everything, from_the_future, sql
from tests.support.nights import PAT, enter, fill_in, new_section, percents
from tourney.actions.club.club import issue_link
from tourney.actions.events.states import move_to
from tourney.actions.history import refresh
from tourney.actions.players.roster import new_player, save_player
from tourney.actions.room.table_cards import cards_to_print, open_cards, replace_card
from tourney.actions.room.table_links import issue_links
from tourney.backups import background, storage
from tourney.backups.checking import check_backup
from tourney.backups.restoring import restore
from tourney.backups.schema import Schema
from tourney.backups.storage import BackupFile, Reason
from tourney.backups.writing import write_backup
from tourney.errors import TourneyError
from tourney.models import Change, Event, Player, Session, TableCard, TableLink
from tourney.queries.room.table_links import link_for

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def section(director):
    section = new_section()
    fill_in(section)
    player = new_player("Łucja Fern")
    player.save()
    section.entries.first().entrant.members.create(player=player, position=0)
    return section


@pytest.fixture
def file(section, tmp_path):
    write_backup(tmp_path / "club.tourney")
    return tmp_path / "club.tourney"


def test_a_restore_brings_back_every_row_and_can_be_undone(section, file):
    then, content = everything(), file.read_bytes()
    enter(section, 1, 1, "420")
    later = new_section()
    now = everything()
    replaced = restore(file, "club")
    assert everything() == then != now
    assert file.read_bytes() == content
    assert new_section().pk > later.pk
    restore(replaced.file, "replaced")
    assert everything() == now


def test_new_rows_follow_the_ids_of_a_backup_from_elsewhere(file):
    sql(file, "UPDATE tourney_change SET id = id + 900000")
    restore(file, "club")
    highest = Change.objects.first().pk
    assert new_section().session.changes.get().pk == highest + 1 > 900_000


def test_no_cached_page_outlives_a_restore(section, file, client):
    """A change of name moves the revision and not its time, so both histories could reach the same pair."""

    def rename(name):
        Player.objects.update(name=name)
        refresh(Session.objects.all())
        return client.get(f"/results/{section.session_id}/")

    before = rename("Ann Moss")
    assert "Ann Moss" in before.text
    restore(file, "club")
    poll = client.get(f"/results/{section.session_id}/", headers={"If-None-Match": before["ETag"]})
    assert "Łucja Fern" in poll.text
    assert "Bea Reed" in rename("Bea Reed").text


def cut_short(file):
    file.write_bytes(file.read_bytes()[:-9000])


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda file: file.write_bytes(b""), "not a Tourney backup"),
        (lambda file: sql(file, "DROP TABLE django_migrations"), "not a Tourney backup"),
        (from_the_future, "from a newer release"),
        (cut_short, "damaged"),
        (lambda file: file.write_bytes(file.read_bytes().replace(b"Monday Pairs", b"Monday Pears")), "damaged"),
        (lambda file: sql(file, "DELETE FROM tourney_player"), "damaged"),
        (lambda file: sql(file, "DROP TABLE tourney_savedmovement"), "damaged"),
        # Only the copying meets this one, when the club's own rows have been deleted already.
        (lambda file: sql(file, "UPDATE tourney_change SET at = 'noon' WHERE revision = 2"), "damaged"),
    ],
)
def test_a_bad_backup_changes_nothing(section, file, spoil, words):
    spoil(file)
    enter(section, 1, 1, "420")
    now = everything()
    with pytest.raises(TourneyError, match=f"^club: .*{words}.*Nothing has been changed"):
        restore(file, "club")
    assert everything() == now


def test_a_backup_lets_nobody_in(desk, tmp_path):
    issue_link()
    write_backup(tmp_path / "club")
    assert desk.session.session_key.encode() not in (tmp_path / "club").read_bytes()
    assert sql(tmp_path / "club", "SELECT * FROM tourney_accesslink") == []


def test_a_backup_lets_no_phone_in_and_laminated_cards_outlive_the_laptop(section, tmp_path):
    session, file = section.session, tmp_path / "club"
    link = issue_links(section)[0]
    lost, laminated = cards_to_print(letter="A", tables=[1, 2], origin="http://laptop")
    open_cards(session=session, letters={section: "A"}, author=PAT)
    phone = session.joined_phones.create(number=1, secret="from-its-cookie", until=timezone.now() + timedelta(1))
    visit = phone.visits.create(link=link)
    write_backup(file)
    assert not [secret for secret in (link.token, visit.token, phone.secret) if secret.encode() in file.read_bytes()]
    assert sql(file, "SELECT * FROM tourney_cardopening") == []

    replace_card(lost)
    restore(file, "club")
    assert link_for(link.token) == link and not link_for(visit.token)
    assert [card.token for card in TableCard.objects.all()] == [lost.token, laminated.token]

    for model in (TableCard, TableLink):  # as on a new laptop
        model.objects.all().delete()
    restore(file, "club")
    assert not link_for(link.token) and TableCard.objects.filter(token=laminated.token).exists()


def test_an_upgrade_is_preceded_by_a_backup_that_still_restores(section):
    call_command("migrate", "auth", "0011", verbosity=0)
    call_command("migrate", verbosity=0)
    call_command("migrate", verbosity=0)
    older, _before_going_back = storage.kept_backups()
    assert older.reason == Reason.UPGRADE
    assert sql(older.file, "SELECT max(name) LIKE '0011%' FROM django_migrations WHERE app = 'auth'") == [(1,)]
    assert not Schema(connection).is_behind
    then = everything()
    restore(older.file, "older")
    assert everything() == then


def test_a_hidden_player_stays_hidden_in_a_backup_that_has_a_later_spelling(director):
    details = {"member_number": "", "status": "member"}
    ann = save_player(player=None, name="Ann Oak", **details)
    older = storage.keep_backup(Reason.FINAL)
    save_player(player=ann, name="Ann Oakley", **details)
    newer = restore(older.file, "older")
    save_player(player=ann, name="Ann Oak", hidden=True, **details)
    restore(newer.file, "newer")
    assert list(Player.objects.values_list("name", "hidden")) == [("Ann Oakley", True)]


@pytest.fixture
def automatic(settings, monkeypatch):
    settings.BACK_UP_IN_BACKGROUND = True
    monkeypatch.setattr(background, "PAUSE_SECONDS", 600)


def test_final_results_are_backed_up_once_committed(section, automatic, monkeypatch):
    with transaction.atomic():
        move_to(session=section.session, state="final", author=PAT)
        transaction.set_rollback(True)
    move_to(session=section.session, state="provisional", author=PAT)
    background.back_up_if_due()
    assert storage.kept_backups() == []
    monkeypatch.setattr(background, "PAUSE_SECONDS", 0.2)
    move_to(session=section.session, state="final", author=PAT)
    for timer in list(background._timers):
        timer.join()
    background.back_up_if_due()
    (kept,) = storage.kept_backups()
    assert check_backup(kept.file, "kept").latest.is_final


def test_a_failed_backup_leaves_the_results_final_and_is_pointed_out(section, automatic, desk, caplog):
    storage.folder().write_text("a file, where the folder should be", encoding="utf-8")
    move_to(session=section.session, state="final", author=PAT)
    background.back_up_if_due()
    assert Session.objects.get().is_final
    assert "their backup failed" in caplog.text
    storage.folder().unlink()
    Change.objects.update(at=timezone.now() - timedelta(hours=1))
    assert "in no backup yet" in desk.get("/director/backups/").text
    desk.post("/director/backups/download/").getvalue()
    assert "in no backup yet" not in desk.get("/director/backups/").text


def test_pruning_keeps_the_latest_then_days_then_months():
    storage.folder().mkdir()
    noons = [datetime(2020, 12, 31, 12) - timedelta(days) for days in range(500)]
    finals = [BackupFile(noon + timedelta(hours=hours), Reason.FINAL) for noon in noons for hours in (9, 0)]
    upgrade, own = BackupFile(datetime(2001, 1, 1), Reason.UPGRADE), storage.folder() / "mine.tourney"
    for file in (own, upgrade.file, *(final.file for final in finals)):
        file.touch()
    storage.keep_backup(Reason.DOWNLOADED)
    kept = [f"{backup.made:%m-%d %H}" for backup in storage.kept_backups() if backup.reason == Reason.FINAL]
    days = [f"12-{day} 21" for day in range(29, 21, -1)]
    months = [f"{datetime(2020, month, 1) - timedelta(1):%m-%d} 21" for month in range(12, 1, -1)]
    assert kept == ["12-31 21", "12-31 12", "12-30 21", "12-30 12", *days, *months]
    assert own.exists() and upgrade.file.exists()


def test_download_upload_and_restore_from_the_pages(section, desk):
    then = percents(section)
    download = desk.post("/director/backups/download/")
    assert download["Content-Disposition"].startswith('attachment; filename="tourney-backup-')
    upload = SimpleUploadedFile("stick.tourney", download.getvalue())
    enter(section, 1, 1, "420")
    new_section()
    asking = desk.post("/director/backups/", {"file": upload}, follow=True)
    assert (asking.context["in_backup"].events, asking.context["now"].events, Event.objects.count()) == (1, 2, 2)
    done = desk.post(asking.redirect_chain[0][0], follow=True)
    assert "The backup has been restored" in done.text
    assert [backup.reason for backup in done.context["backups"]] == [
        Reason.REPLACED,
        Reason.UPLOADED,
        Reason.DOWNLOADED,
    ]
    assert (Event.objects.count(), percents(section)) == (1, then)


def test_the_pages_refuse_other_files_and_other_people(desk, django_user_model):
    page = desk.post("/director/backups/", {"file": SimpleUploadedFile("<b>.csv", b"board,ns,ew")})
    assert "&lt;b&gt;.csv: This is not a Tourney backup" in page.text
    assert list(storage.folder().iterdir()) == []
    assert desk.post("/director/backups/download/", {"key": "../secret-key"}).status_code == 404
    scorer = Client()
    scorer.force_login(django_user_model.objects.create_user("Sam"))
    for path in ("", "download/", f"{storage.keep_backup(Reason.FINAL).key}/"):
        assert scorer.post(f"/director/backups/{path}").status_code == 403
        assert Client().post(f"/director/backups/{path}").url.startswith("/sign-in/")
