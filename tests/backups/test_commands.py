"""The real command, in processes of its own."""

import pytest

from tests.support.clubs import everything, from_the_future, python, run, sql
from tests.support.nights import fill_in, new_section
from tourney.backups.restoring import restore
from tourney.backups.writing import write_backup


@pytest.fixture
def file(transactional_db, director, tmp_path):
    fill_in(new_section())
    write_backup(tmp_path / "club.tourney")
    return tmp_path / "club.tourney"


def test_a_club_moves_to_a_computer_whose_database_is_damaged_and_back(file, tmp_path):
    then, other = everything(), tmp_path / "other"
    other.mkdir()
    (other / "tourney.sqlite3").write_bytes(b"ruined" * 1000)
    done = run(other, ["export", "1", tmp_path / "out.csv"], ["restore", file], ["backup", other])
    assert done.stdout.startswith("exit 1\n") and done.stderr.startswith("tourney: The club’s database is damaged. ")
    assert "Restored Elm Club, with 1 event" in done.stdout
    assert next(other.glob("backups/damaged-*/tourney.sqlite3")).read_bytes() == b"ruined" * 1000
    assert "Backed up Elm Club" in done.stdout
    new_section()
    restore(next(other.glob("tourney-backup-*.tourney")), "back")
    assert everything() == then


def test_every_command_refuses_a_newer_database(file, tmp_path):
    database = tmp_path / "tourney.sqlite3"
    database.write_bytes(file.read_bytes())
    from_the_future(database)
    commands = [
        ["serve", "--no-browser", "--port", "0"],
        ["import", "fixtures/monday-pairs.csv"],
        ["export", "1", str(tmp_path / "out.csv")],
        ["backup", str(tmp_path / "out")],
        ["restore", str(file)],
        ["reset-password"],
    ]
    script = f"import sys; from tourney.cli import main\nfor sys.argv[1:] in {commands}: print(main())"
    done = python(tmp_path, "-c", script)
    assert done.stdout.split() == ["1"] * len(commands)
    assert done.stderr.count("tourney: The club’s database comes from a newer release") == len(commands)
    assert sql(database, "SELECT count(*) FROM tourney_event") == [(1,)]


def test_a_backup_overwrites_neither_the_database_nor_another_kind_of_file(tmp_path):
    (tmp_path / "results.csv").write_text("board,ns,ew", encoding="utf-8")
    done = run(tmp_path, ["backup", tmp_path / "results.csv"], ["backup", tmp_path / "tourney.sqlite3"])
    other_file, database = done.stderr.splitlines()
    assert "is not a backup" in other_file and "own database" in database
    assert (tmp_path / "results.csv").read_text(encoding="utf-8") == "board,ns,ew"


@pytest.mark.slow
def test_a_server_that_is_killed_loses_no_acknowledged_result(tmp_path):
    script = (
        "import os, django; os.environ['DJANGO_SETTINGS_MODULE'] = 'tourney.settings'; django.setup()\n"
        "from benchmarks.hard_kills import run; print([figure.value for figure in run(kills=1)])"
    )
    done = python(tmp_path, "-c", script)
    assert done.stdout == f"{[0] * 8}\n", done.stderr
    assert sql(tmp_path / "tourney.sqlite3", "SELECT count(*) >= 3 FROM tourney_change WHERE version > 0") == [(1,)]
