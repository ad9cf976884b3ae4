"""What the tables are waiting for the director to do, oldest first. Each `link` has a section, a table and a name."""

from django.db.models import QuerySet

from tourney.models import DirectorCall, Dispute, Session


def open_calls(session: Session) -> QuerySet[DirectorCall]:
    return DirectorCall.objects.filter(link__section__session=session, answered_at=None).select_related("link__section")


def open_disputes(session: Session) -> QuerySet[Dispute]:
    disputes = Dispute.objects.filter(entry__link__section__session=session, settled_at=None)
    return disputes.select_related("entry__link__section")


def calls_stamp(session: Session) -> str:
    """Changes whenever either list does. Neither raises the session's revision, since neither changes a score."""
    lists = open_calls(session), open_disputes(session)
    return "/".join(".".join(map(str, waiting.values_list("pk", flat=True))) for waiting in lists)
