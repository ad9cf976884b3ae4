"""What the director asks of the Bridgemates. The server's watcher carries it out, so no page waits for the link."""

from django.db import transaction

from tourney.actions.history import Author, StaleError, lock, lock_open, record
from tourney.errors import TourneyError
from tourney.models import BridgemateItem, BridgemateRun, Session
from tourney.models.club import this_data_folder
from tourney.models.history import Happened
from tourney.queries.bridgemates.layout import layouts_of
from tourney.queries.bridgemates.status import live_runs, run_on_the_units, unplaced_items
from tourney.queries.stored import is_double_trouble

State = BridgemateRun.State


@transaction.atomic
def start(*, session: Session, seen: int, author: Author) -> None:
    """This empties the units. `seen` is the key of the run that the page took them to hold, or 0."""
    session, last = lock_open(session), run_on_the_units()
    if (last.pk if last else 0) != seen:
        raise StaleError("The Bridgemates have been started since that page was opened. Look again, then choose.")
    if is_double_trouble(session):
        raise TourneyError("A Bridgemate takes one contract to a board, and Double Trouble has two. Use phones.")
    if not any(layout.parts for layout in layouts_of(session).values()):
        raise TourneyError("Nobody has a table yet. Choose a movement, or draw the first round.")
    going = list(live_runs().values_list("pk", flat=True))
    BridgemateRun.objects.exclude(pk__in=going).update(state=State.STOPPED)
    BridgemateRun.objects.filter(pk__in=going).update(state=State.STOPPING)
    session.bridgemate_runs.create()
    record(session, author, Happened.BRIDGEMATES_STARTED)


@transaction.atomic
def stop(*, session: Session, author: Author) -> None:
    session = lock(session)
    if session.bridgemate_runs.exclude(state__in=[State.STOPPING, State.STOPPED]).update(state=State.STOPPING):
        record(session, author, Happened.BRIDGEMATES_STOPPED)


@transaction.atomic
def carry_on(*, session: Session, author: Author) -> None:
    """The units keep what they hold."""
    session, run = lock_open(session), run_on_the_units()
    if run is None or run.session_id != session.pk:
        raise TourneyError("The Bridgemates no longer hold this session. Start them afresh.")
    if run.state in (State.STOPPING, State.STOPPED):
        record(session, author, Happened.BRIDGEMATES_RESUMED)
    state = State.RESUMING if run.sections else State.STARTING
    BridgemateRun.objects.filter(pk=run.pk).update(state=state, data_folder=this_data_folder())


def dismiss(*, session: Session, item: int) -> None:
    unplaced_items(session).filter(pk=item).update(state=BridgemateItem.State.DISMISSED)
