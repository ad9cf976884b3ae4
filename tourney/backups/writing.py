"""Writing a backup of the club as it stands at one instant, while others go on entering results."""

import os
from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory

from django.db import connection, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import Model

from tourney.backups.copying import club_models, connected, copy_rows, scratch_database
from tourney.backups.schema import Schema
from tourney.backups.seal import seal

UNFINISHED = ".tourney-unfinished-"
# Whoever found a backup could sign in with the first, and the others say who tried to.
LEFT_OUT = ("django_session", "tourney_accesslink", "axes_")


def write_backup(out: Path) -> None:
    """`out` appears only when it is whole and on the disk. It holds what has been committed."""
    with TemporaryDirectory(prefix=UNFINISHED, dir=out.parent) as folder:
        draft = Path(folder) / "backup"
        with connected() as club:
            (_from_sqlite if connection.vendor == "sqlite" else _from_postgresql)(club, draft)
        seal(draft)
        move_into_place(draft, out)


def move_into_place(draft: Path, out: Path) -> None:
    with draft.open("rb+") as file:
        os.fsync(file.fileno())
    draft.replace(out)


def _from_sqlite(club: BaseDatabaseWrapper, draft: Path) -> None:
    # A copy of the file itself would lack the latest results, which are still in its log.
    with club.cursor() as cursor:
        cursor.execute("VACUUM INTO %s", [str(draft)])
    with scratch_database(draft) as backup, transaction.atomic(backup.alias), backup.cursor() as cursor:
        for table in backup.introspection.table_names():
            if table.startswith(LEFT_OUT):
                cursor.execute(f"DELETE FROM {backup.ops.quote_name(table)}")


def _from_postgresql(club: BaseDatabaseWrapper, draft: Path) -> None:
    empty, models = _empty_backup(frozenset(Schema(club).applied))
    draft.write_bytes(empty)
    with scratch_database(draft) as backup, transaction.atomic(backup.alias), transaction.atomic(club.alias):
        club.cursor().execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        for model in models:
            copy_rows(model, club, backup)


@lru_cache(maxsize=1)
def _empty_backup(migrations: frozenset[tuple[str, str]]) -> tuple[bytes, list[type[Model]]]:
    """Before an upgrade, its tables are those of the release before. Making them takes longer than filling them."""
    with TemporaryDirectory() as folder:
        file = Path(folder) / "empty"
        with scratch_database(file) as database:
            models = club_models(Schema(database).migrate(set(migrations)))
        return file.read_bytes(), models
