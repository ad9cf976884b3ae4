"""Putting a backup in the club's place.

Rows are replaced in one transaction. No file is swapped, so servers carry on, and see the old club or the new one.
"""

import secrets
from datetime import timedelta
from pathlib import Path

from django.apps import apps
from django.db import DEFAULT_DB_ALIAS, DataError, IntegrityError, connection, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import F, Max, Model
from django.db.models.functions import Greatest

from tourney.backups import already_public, second_folder, storage, table_secrets
from tourney.backups.checking import damaged, opened_backup
from tourney.backups.copying import club_models, copy_rows, table_of
from tourney.errors import TourneyError
from tourney.models import BridgemateRun, Club, Session
from tourney.models.club import this_data_folder
from tourney.models.publishing import Outbox
from tourney.queries.bridgemates.status import live_runs


def restore(file: Path, name: str) -> storage.BackupFile | None:
    """Returns the backup of what it replaced, if there was anything."""
    with opened_backup(file, name) as backup:
        return replace_club(backup, name)


@transaction.atomic
def replace_club(backup: BaseDatabaseWrapper, name: str) -> storage.BackupFile | None:
    # Actions lock a session first, so this does too.
    models = sorted(club_models(apps), key=lambda model: model is not Session)
    postgresql = connection.vendor == "postgresql"
    with connection.cursor() as cursor:
        if postgresql:  # SQLite's transaction has shut other writers out already
            cursor.execute(f"LOCK TABLE {', '.join(map(table_of, models))} IN EXCLUSIVE MODE")
        # Under the lock, so that no result can be acknowledged and yet be in neither.
        in_use = any(model._base_manager.exists() for model in models)
        replaced = storage.keep_backup(storage.Reason.REPLACED) if in_use else None
        names = Club.objects.values_list("name", flat=True)
        same_club = names.first() in (None, names.using(backup.alias).first())
        if not same_club:
            transaction.on_commit(second_folder.forget, robust=True)
        highest = Session.objects.aggregate(revision=Max("revision", default=0))["revision"]
        own_runs = live_runs().filter(data_folder=this_data_folder()).exclude(state=BridgemateRun.State.STOPPING)
        driven = list(own_runs.values_list("guid", flat=True))
        uploads, hidden = already_public.known_uploads(), already_public.hidden_players()
        printed = table_secrets.printed()
        Outbox.objects.all().delete()  # a restored club sends nothing until a director says so
        for model in models:
            cursor.execute(f"DELETE FROM {table_of(model)}")
    for model in models:
        _fill(model, backup, name)
        if postgresql:
            _advance_sequence(model)
    _outdate_caches(highest)
    # Only the computer that was driving the Bridgemates goes on doing so. A copy would take its results from it.
    BridgemateRun.objects.exclude(guid__in=driven).update(state=BridgemateRun.State.STOPPED)
    BridgemateRun.objects.filter(guid__in=driven).update(data_folder=this_data_folder())
    already_public.recall_uploads(uploads)
    already_public.keep_hidden(hidden, add_missing=same_club)
    if same_club:
        table_secrets.keep(printed)
    transaction.on_commit(already_public.forget_websites_asked, robust=True)
    already_public.skip_published_ids()
    return replaced


def _fill(model: type[Model], backup: BaseDatabaseWrapper, name: str) -> None:
    try:
        copy_rows(model, backup, connections[DEFAULT_DB_ALIAS])
    except DataError as error:  # PostgreSQL is stricter than SQLite
        what = f"This database refuses one of the backup’s {model._meta.verbose_name_plural}"
        raise TourneyError(f"{name}: {what}: {str(error).splitlines()[0]}. Nothing has been changed.") from error
    except (IntegrityError, ValueError, TypeError) as error:
        raise damaged(name) from error


def _advance_sequence(model: type[Model]) -> None:
    """Never back, just as in SQLite: a page left open must not find a new row under an old one's id."""
    with connection.cursor() as cursor:
        cursor.execute(
            f"SELECT setval(name, GREATEST(nextval(name), (SELECT MAX(id) FROM {table_of(model)}))) "
            "FROM pg_get_serial_sequence(%s, 'id') AS name",
            [table_of(model)],
        )


def _outdate_caches(highest: int) -> None:
    """Every process and open page knows a session by its revision and time, so each gets a pair that none has seen.

    Pages accept only a higher revision. The time moves too little to show, and covers a session that had gone.
    """
    nudge = timedelta(microseconds=1 + secrets.randbelow(100_000))
    # A night that the federation has as it stands is known by these two times being equal.
    times = {name: F(name) + nudge for name in ("revised_at", "sent_revised_at")}
    Session.objects.update(revision=Greatest("revision", highest) + 1, **times)
