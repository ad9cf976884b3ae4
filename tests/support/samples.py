"""`python -m tests.support.samples` stores a sample database and backup, named after the latest migration."""

import gzip
import os
import tempfile
from pathlib import Path

import django

SAMPLES = Path(__file__).parents[1] / "data" / "samples"


def main():
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.update(TOURNEY_DATA=scratch, DJANGO_SETTINGS_MODULE="tourney.settings", DATABASE_URL="")
        django.setup()
        from django.conf import settings
        from django.core.management import call_command
        from django.db import connection

        from tests.support.sample_club import play_everything
        from tourney.backups.schema import Schema

        settings.BACK_UP_IN_BACKGROUND = False
        call_command("migrate", verbosity=0)
        play_everything()
        call_command("backup", Path(scratch) / "backup")
        latest = max(name for app, name in Schema(connection).known if app == "tourney")
        connection.close()
        SAMPLES.mkdir(exist_ok=True)
        for kind, file in {"database": "tourney.sqlite3", "backup": "backup"}.items():
            (SAMPLES / f"{latest}.{kind}.gz").write_bytes(gzip.compress((Path(scratch) / file).read_bytes(), mtime=0))


if __name__ == "__main__":
    main()
