"""Creating an event, and changing what describes it."""

import datetime

from django.db import transaction

from movements.movement import Movement
from scoring.rules import Rules
from tourney.actions.history import Author, already_done, lock, record, refresh, require_open
from tourney.actions.plan import lay_out
from tourney.models import Change, Event, Session
from tourney.queries.games import check_scorable
from tourney.queries.stored import rules_field, rules_of


@transaction.atomic
def create_event(*, title: str, date: datetime.date, movement: Movement, rules: Rules, author: Author) -> Session:
    if done := already_done(author):
        return done.session
    session = Event.objects.create(title=title, rules=rules_field(rules)).sessions.create(date=date)
    lay_out(session.sections.create(), movement)
    record(session, author, Change.Kind.SETUP, f"Created for {len(movement.pairs)} pairs: {movement.name}")
    return session


@transaction.atomic
def change_details(*, session: Session, title: str, date: datetime.date, rules: Rules, author: Author) -> None:
    session = lock(session)
    event = session.event
    old = {"title": event.title, "date": session.date, **rules_field(rules_of(event))}
    new = {"title": title, "date": date, **rules_field(rules)}
    changes = [f"{name.replace('_', ' ')} {old[name]} → {new[name]}" for name in new if old[name] != new[name]]
    if not changes:
        return
    for affected in event.sessions.all() if rules != rules_of(event) else [session]:
        require_open(affected)
    event.title, event.rules, session.date = title, rules_field(rules), date
    event.save()
    check_scorable(session)
    record(session, author, Change.Kind.SETUP, "Details changed: " + "; ".join(changes))
    refresh(event.sessions.exclude(pk=session.pk))


@transaction.atomic
def set_removed(*, session: Session, removed: bool, author: Author) -> None:
    """A removed event leaves every list but keeps all it holds, so it can be put back."""
    session = lock(session)
    if session.event.removed != removed:
        session.event.removed = removed
        session.event.save()
        record(session, author, Change.Kind.SETUP, "Event removed" if removed else "Event put back")
