"""Penalties and carry-over on an entrant's total."""

from decimal import Decimal

from django.db import transaction

from tourney.actions.history import Author, already_done, lock, record, require_open
from tourney.models import Adjustment, Change, Place, Session


@transaction.atomic
def adjust(*, place: Place, points: Decimal, carry_over: bool, author: Author) -> None:
    session = lock(place.section.session)
    if already_done(author):
        return
    require_open(session)
    made = session.adjustments.create(entrant=place.entrant, points=points, reason=author.why, carry_over=carry_over)
    record(session, author, Change.Kind.CORRECTION, _described(made))


@transaction.atomic
def remove_adjustment(*, session: Session, key: int, author: Author) -> None:
    session = lock(session)
    require_open(session)
    if found := session.adjustments.filter(pk=key).first():
        found.delete()
        record(session, author, Change.Kind.CORRECTION, f"Removed: {_described(found)}")


def _described(adjustment: Adjustment) -> str:
    place = Place.objects.get(section__session=adjustment.session, entrant=adjustment.entrant)
    return f"{adjustment.label} of {adjustment.points.normalize():+f} for {place.number}"
