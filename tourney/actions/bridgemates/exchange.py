"""One turn of the conversation with the Data Connector. All that it knows between turns is in the database."""

import datetime
from contextlib import suppress

from django.db import DatabaseError
from django.utils import timezone

from tourney.actions.bridgemates.collecting import collect
from tourney.actions.bridgemates.placing import place_new
from tourney.actions.bridgemates.sending import Sender
from tourney.actions.bridgemates.setup import open_link
from tourney.connections.bridgemates.link import Link, RefusedError
from tourney.connections.errors import Cause, SendError
from tourney.models import BridgemateRun
from tourney.models.club import this_data_folder
from tourney.queries.bridgemates.status import live_runs

State = BridgemateRun.State
HEARTBEAT = datetime.timedelta(seconds=30)
SAME_DAY = datetime.timedelta(hours=12)


def exchange(*, thorough: bool = False) -> None:
    """`thorough` compares everything on both sides, and not only what is known to have changed."""
    for run in live_runs():
        if run.data_folder != this_data_folder():  # a copy of the club would take the results from the real one
            BridgemateRun.objects.filter(pk=run.pk).update(state=State.STOPPED)
            continue
        try:
            _turn(run, thorough=thorough or bool(run.trouble) or run.state != State.RUNNING)
        except SendError as error:
            if isinstance(error, RefusedError) and run.trouble != error.cause:
                error.log()
            _note(run, error.cause)
        except DatabaseError:
            raise
        except Exception:
            _note(run, Cause.BAD_SOURCE)
            raise
        else:
            _note(run, "")


def _turn(run: BridgemateRun, *, thorough: bool) -> None:
    try:
        link = open_link()
        link.greet()
        _collect(run, link, thorough=thorough)
    finally:
        place_new(run)
    asked = run.state
    run.refresh_from_db(fields=["seats", "state"])
    if run.state != asked:  # the director has just pressed a button
        return
    if run.state == State.STOPPING:
        _move_on(run, State.STOPPED)
        return
    sender = Sender(run, link)
    # If the units have sent something, they were loaded and only the reply was lost. Loading again would empty them.
    if run.state == State.STARTING and not (run.sections or run.items.exists()):
        sender.load()
    _move_on(run, State.RUNNING)
    sender.send_changes(thorough=thorough)


def _collect(run: BridgemateRun, link: Link, *, thorough: bool) -> None:
    if run.state in (State.STARTING, State.STOPPING):
        with suppress(RefusedError):  # it need not know of this session
            collect(run, link, thorough=thorough)
        return
    # The control software may have been restarted. It is never sent back to a game of another day unasked.
    came_back = run.trouble == Cause.OFFLINE and timezone.now() - run.session.revised_at < SAME_DAY
    if run.state == State.RESUMING or (came_back and not run.session.is_final):
        try:
            Sender(run, link).carry_on()
        except RefusedError as error:  # its queues may hold results all the same
            error.log()
    collect(run, link, thorough=thorough)


def _move_on(run: BridgemateRun, state: State) -> None:
    if run.state != state:
        BridgemateRun.objects.filter(pk=run.pk, state=run.state).update(state=state)


def _note(run: BridgemateRun, trouble: str) -> None:
    if run.trouble != trouble or abs(timezone.now() - run.checked_at) > HEARTBEAT:
        BridgemateRun.objects.filter(pk=run.pk).update(trouble=trouble, checked_at=timezone.now())
