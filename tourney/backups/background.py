"""The backup that follows final results, or the hiding of a player. Nobody waits, and a failure undoes nothing."""

import atexit
import logging
import threading
from functools import partial

from django.conf import settings
from django.db import connection, transaction

from tourney.backups.second_folder import catch_up
from tourney.backups.storage import Reason, keep_backup
from tourney.models import Session
from tourney.storage_trouble import storage_trouble

PAUSE_SECONDS = 2.0  # so that a folder of imported games gets one backup, not one each
_timers: list[threading.Timer] = []
_due: set[Reason] = set()
_changing, _writing = threading.Lock(), threading.Lock()


def back_up_if_final(session: Session) -> None:
    if session.is_final and not session.event.is_demo:
        back_up_soon(Reason.FINAL)


def back_up_soon(reason: Reason) -> None:
    """Once the caller's transaction has committed."""
    if settings.BACK_UP_IN_BACKGROUND:
        transaction.on_commit(partial(_put_off, reason), robust=True)


def _put_off(reason: Reason) -> None:
    timer = threading.Timer(PAUSE_SECONDS, _in_own_thread)
    timer.daemon = True
    with _changing:
        _cancel()
        _timers.append(timer)
        _due.add(reason)
    timer.start()


def _in_own_thread() -> None:
    try:
        back_up_if_due()
    finally:
        connection.close()


def _cancel() -> None:
    while _timers:
        _timers.pop().cancel()


@atexit.register
def back_up_if_due() -> None:
    """A process that is ending does not wait out the pause, and finishes a backup that it has begun."""
    with _writing:
        with _changing:
            _cancel()
            due = next((reason for reason in Reason if reason in _due), None)  # one serves for all
            _due.clear()
        try:
            if due:
                keep_backup(due)
        except Exception as error:  # nobody is waiting to be told; the Backups page shows that one is missing
            logging.getLogger(__name__).error(
                "The changes are saved, but their backup failed. %s", storage_trouble(error) or error
            )
    if due:  # outside the lock, so that a slow stick holds up no backup
        catch_up()
