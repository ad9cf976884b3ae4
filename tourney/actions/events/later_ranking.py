"""Whether a pair is ranked goes on to the event's later sessions."""

from tourney.actions.events.later_entrants import open_successors
from tourney.models import Change, Entrant, Session
from tourney.models.history import Happened


def pass_on_eligibility(entrant: int, *, eligible: bool) -> set[Session]:
    """Call it when that has changed. Returns the sessions that followed, for the caller to record."""
    following = set()
    for later, session in open_successors(entrant):
        if substitution := _first_unranked_substitute(later, session):
            _undo_to(substitution, later, eligible=eligible)
            break
        if later.eligible == eligible:
            break
        later.eligible = eligible
        later.save(update_fields=["eligible"])
        following.add(session)
    return following


def _first_unranked_substitute(entrant: Entrant, session: Session) -> Change | None:
    standing = session.changes.filter(code=Happened.SUBSTITUTED.name, undone_by=None).order_by("pk")
    unranked = (change for change in standing if change.details.get("unranked"))
    return next((change for change in unranked if str(entrant.pk) in (change.undo or {}).get("Entrant", {})), None)


def _undo_to(substitution: Change, entrant: Entrant, *, eligible: bool) -> None:
    """The pair stays unranked for its own substitute. Undoing that must give what the earlier session now says."""
    before, _ = (substitution.undo or {})["Entrant"][str(entrant.pk)]
    before["eligible"] = eligible
    substitution.save(update_fields=["undo"])
