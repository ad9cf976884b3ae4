"""Setting up, changing and deleting an event of heats. No stored session is touched."""

from typing import Any

from django.db import transaction
from django.db.models import F
from django.template.defaultfilters import yesno
from django.utils import timezone

from scoring.rules import RULE_SETS
from tourney.actions.heats.final_events import check_can_be_final, require_open
from tourney.actions.history import changed_fields
from tourney.backups.background import back_up_soon
from tourney.backups.storage import Reason
from tourney.errors import TourneyError
from tourney.models import Heat, JoinedEvent, Session
from tourney.models.history import Happened
from tourney.queries.stored import rules_field


@transaction.atomic
def save_event(*, event: JoinedEvent | None, rule_set: str, who: str, **details: Any) -> JoinedEvent:
    """`details` are the model's fields."""
    saved = JoinedEvent.objects.get(pk=event.pk) if event else JoinedEvent(rules={})
    old, scoring = _details(saved) if event else None, _scoring(saved)
    was_final = saved.state == JoinedEvent.State.FINAL
    for name, value in details.items():
        setattr(saved, name, value)
    if saved.state == JoinedEvent.State.FINAL and saved.more_to_play:
        raise TourneyError("The results cannot be final while some heats have yet to play.")
    if saved.rules.get("name") != rule_set:
        saved.rules = rules_field(RULE_SETS[rule_set])
    is_final = saved.state == JoinedEvent.State.FINAL
    if is_final and _scoring(saved) != scoring:
        require_open(saved)
    saved.save()
    if is_final and not was_final:
        check_can_be_final(saved)
    if old is None:
        record(saved, who, Happened.JOINED_EVENT_CREATED)
    elif changed := changed_fields(old, _details(saved)):
        record(saved, who, Happened.DETAILS_CHANGED, changed=changed)
    revise(saved)
    return saved


def _scoring(event: JoinedEvent) -> tuple[object, ...]:
    return event.method, event.rules, event.one_winner


def _details(event: JoinedEvent) -> dict[str, object]:
    return {
        "title": event.title,
        "date": event.date,
        "scoring": event.method,
        "rules": event.rules["name"],
        "one ranking": yesno(event.one_winner),
        "boards secret": yesno(event.more_to_play),
        "results": event.state,
    }


def record(event: JoinedEvent, who: str, happened: Happened, **details: Any) -> None:
    event.changes.create(code=happened.name, details=details, who=who)


def revise(event: JoinedEvent) -> None:
    JoinedEvent.objects.filter(pk=event.pk).update(revision=F("revision") + 1, revised_at=timezone.now())
    # Their own pages link to this event, and keep its boards secret.
    Session.objects.filter(heats__event=event).update(revision=F("revision") + 1)
    event.refresh_from_db()
    if event.state == JoinedEvent.State.FINAL:
        back_up_soon(Reason.FINAL)


@transaction.atomic
def delete_event(*, event: JoinedEvent) -> None:
    if event.heats.filter(state=Heat.State.COUNTED).exists():
        raise TourneyError("This event still has heats. Take them out first.")
    event.delete()
