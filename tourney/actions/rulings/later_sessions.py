"""Whether a pair is ranked goes on to the event's later sessions, when a ruling or its undoing changes it."""

from dataclasses import replace

from tourney.actions.events.later_entrants import open_successors
from tourney.actions.history import Author, lock, record
from tourney.models import Change, Entrant, Session
from tourney.models.history import Happened


def pass_on_ranking(change: Change, author: Author) -> None:
    """Call it once `change` has been made or undone, and recorded."""
    rows = (change.undo or {}).get("Entrant", {})
    moved = [key for key, (old, new) in rows.items() if old and new and old["eligible"] != new["eligible"]]
    following = set()
    for entrant in Entrant.objects.filter(pk__in=moved):
        for later, session in open_successors(entrant.pk):
            if substitution := _first_unranked_substitute(later, session):
                _undo_to(substitution, later, eligible=entrant.eligible)
                break
            if later.eligible == entrant.eligible:
                break
            later.eligible = entrant.eligible
            later.save(update_fields=["eligible"])
            following.add(session)
    for session in sorted(following, key=lambda other: other.number):
        record(lock(session), replace(author, request_id=None), Happened.RATINGS_FOLLOWED, number=change.session.number)


def _first_unranked_substitute(entrant: Entrant, session: Session) -> Change | None:
    standing = session.changes.filter(code=Happened.SUBSTITUTED.name, undone_by=None).order_by("pk")
    unranked = (change for change in standing if change.details.get("unranked"))
    return next((change for change in unranked if str(entrant.pk) in (change.undo or {}).get("Entrant", {})), None)


def _undo_to(substitution: Change, entrant: Entrant, *, eligible: bool) -> None:
    """The pair stays unranked for its own substitute. Undoing that must give what the earlier session now says."""
    before, _ = (substitution.undo or {})["Entrant"][str(entrant.pk)]
    before["eligible"] = eligible
    substitution.save(update_fields=["undo"])
