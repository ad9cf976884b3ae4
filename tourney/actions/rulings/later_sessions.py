"""Whether a pair is ranked goes on to the event's later sessions, when a ruling or its undoing changes it."""

from dataclasses import replace

from tourney.actions.events.later_ranking import pass_on_eligibility
from tourney.actions.history import Author, lock, record
from tourney.models import Change, Entrant, Session
from tourney.models.history import Happened


def pass_on_ranking(change: Change, author: Author) -> None:
    """Call it once `change` has been made or undone, and recorded."""
    rows = (change.undo or {}).get("Entrant", {})
    moved = [key for key, (old, new) in rows.items() if old and new and old["eligible"] != new["eligible"]]
    following: set[Session] = set()
    for entrant in Entrant.objects.filter(pk__in=moved):
        following |= pass_on_eligibility(entrant.pk, eligible=entrant.eligible)
    for session in sorted(following, key=lambda other: other.number):
        record(lock(session), replace(author, request_id=None), Happened.RATINGS_FOLLOWED, number=change.session.number)
