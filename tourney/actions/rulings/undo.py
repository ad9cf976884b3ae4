"""Undoing a ruling or a mishap. Its history entry keeps every row that it touched, as it was before and after."""

import json
from typing import Any

from django.core.serializers.json import DjangoJSONEncoder
from django.db import IntegrityError, models, transaction

from movements import own
from tourney.actions.history import Author, delete_lines, lock_open, record
from tourney.actions.rulings.later_sessions import pass_on_ranking
from tourney.errors import TourneyError
from tourney.models import (
    Adjustment,
    Board,
    Change,
    Entrant,
    EntrantCategory,
    Qualifier,
    Seating,
    Section,
    SectionEntry,
    Session,
    Traveller,
    TravellerLine,
)
from tourney.models.events import Member
from tourney.models.history import Happened
from tourney.models.plan import PlanChange
from tourney.models.results import Absence
from tourney.queries.events.seatings import seatings_of
from tourney.queries.packed import packed

Row = dict[str, Any]
Snapshot = dict[str, dict[str, Row]]  # by model, then by primary key
Touched = dict[str, dict[str, list[Row | None]]]  # likewise, each row before and after

# A row comes after those that it refers to.
_TO_SESSION: dict[type[models.Model], str] = {
    Section: "session",
    Entrant: "entries__section__session",
    Member: "entrant__entries__section__session",
    Qualifier: "entrant__entries__section__session",
    EntrantCategory: "entrant__entries__section__session",
    SectionEntry: "section__session",
    Absence: "entry__section__session",
    PlanChange: "section__session",
    Board: "session",
    Traveller: "section__session",
    Seating: "section__session",
    TravellerLine: "traveller__section__session",
    Adjustment: "session",
}
_LEAVES = (Seating, Member, Absence, PlanChange, Adjustment)
# Each field of these is a fact of its own, so a later change to another field does not stand in the way.
_BY_FIELD = (Section, Entrant, SectionEntry, Traveller)
_SINCE = "Something that it changed has been changed again since. Undo or erase the later change first."


def snapshot(session: Session) -> Snapshot:
    return {
        model.__name__: {str(row["id"]): row for row in model._default_manager.filter(**{path: session}).values()}
        for model, path in _TO_SESSION.items()
    }


def contents(session: Session) -> list[str]:
    """The rows of a `snapshot`, far quicker to read, and good only for comparing."""
    return [
        packed(model._default_manager.filter(**{path: session}), *(field.name for field in model._meta.concrete_fields))
        for model, path in _TO_SESSION.items()
    ]


def touched(before: Snapshot, after: Snapshot) -> Touched:
    return {
        name: {
            key: [_as_kept(old.get(key)), _as_kept(after[name].get(key))]
            for key in old | after[name]
            if old.get(key) != after[name].get(key)
        }
        for name, old in before.items()
    }


def _as_kept(row: Row | None) -> Row | None:
    """As a history entry holds it, in JSON."""
    kept: Row | None = json.loads(json.dumps(row, cls=DjangoJSONEncoder))
    return kept


@transaction.atomic
def undo(*, change: Change, author: Author) -> None:
    session = lock_open(change.session)
    if Change.objects.filter(undoes=change).exists():
        return
    change.refresh_from_db(fields=["undo"])  # a change in an earlier session, or a merge of players, may rewrite it
    if not change.undo:
        raise TourneyError("That change cannot be undone from here.")
    now = snapshot(session)
    # The history entry may be older than a model.
    rows: Touched = {name: change.undo.get(name, {}) for name in now}
    restored = {
        model: {
            key: _restored(model, before, after, now[model.__name__].get(key))
            for key, (before, after) in rows[model.__name__].items()
        }
        for model in _TO_SESSION
    }
    if rows["Seating"] and _entered_since(rows, now):
        raise TourneyError(
            "That cannot be undone, because results have since been entered for the seating that it made. "
            "Erase those results first, or choose “A seating has to change”."
        )
    if joined := _late_pair_since_stop(change):
        raise TourneyError(f"The dropped rounds have no seats for the late pair. First undo “{joined.summary}”.")
    later = _later_change_of_plan(change) if rows["Seating"] else None
    faults = _plan_faults(session) if later else set()
    try:
        with transaction.atomic():
            _restore(restored, now)
    except IntegrityError as error:
        raise TourneyError(_SINCE) from error
    if later and _plan_faults(session) - faults:
        raise TourneyError(f"The old seatings would not fit the plan as it is now. First undo “{later.summary}”.")
    record(session, author, Happened.UNDONE, summary=change.summary, touched=change.boards, undoes=change)
    pass_on_ranking(change, author)


def _restored(model: type[models.Model], before: Row | None, after: Row | None, now: Row | None) -> Row | None:
    """The row as it is to be, or None if it is to go. It refuses to overwrite a later change."""
    now = _as_kept(now)
    if (after is None) != (now is None):
        raise TourneyError(_SINCE)
    # A field may have come or gone since the history entry. A line's version only ever goes up.
    fields = {field.attname for field in model._meta.concrete_fields} - {"version"}
    if after is None or now is None:
        kept = fields | {"version"}
        return {name: value for name, value in before.items() if name in kept} if before else None
    if before and model in _BY_FIELD:
        return now | _merged(*({name: row[name] for name in fields & row.keys()} for row in (before, after)), now=now)
    if any(now[name] != after[name] for name in fields & after.keys()):
        raise TourneyError(_SINCE)
    return now | {name: before[name] for name in fields & before.keys()} if before else None


def _merged(before: Row, after: Row, *, now: Row) -> Row:
    """`now`, without what changed from `before` to `after`. It looks inside a field that is itself a dictionary."""
    merged = dict(now)
    for name in before.keys() | after.keys():
        old, new = before.get(name), after.get(name)
        if old == new:
            continue
        if isinstance(old, dict) and isinstance(new, dict):
            merged[name] = _merged(old, new, now=now[name])
        elif now.get(name) != new:
            raise TourneyError(_SINCE)
        elif name in before:
            merged[name] = old
        else:
            del merged[name]
    return merged


def _entered_since(rows: Touched, now: Snapshot) -> bool:
    """Whether a later result rests on a seating that the change made and the old plan did not have."""

    def meetings(side: int) -> set[tuple[int, ...]]:
        seatings = filter(None, (pair[side] for pair in rows["Seating"].values()))
        return {_meeting(seating["section_id"], seating, board) for seating in seatings for board in seating["boards"]}

    made = meetings(1) - meetings(0)
    for key, line in now["TravellerLine"].items():
        if line["score"] and key not in rows["TravellerLine"]:
            traveller = now["Traveller"][str(line["traveller_id"])]
            if _meeting(traveller["section_id"], line, now["Board"][str(traveller["board_id"])]["number"]) in made:
                return True
    return False


def _meeting(section: int, row: Row, board: int) -> tuple[int, ...]:
    return section, row["round"], row["table"], row["ns_id"], row["ew_id"], board


def _standing_since(change: Change) -> models.QuerySet[Change]:
    """The latest first."""
    return change.session.changes.filter(pk__gt=change.pk, undo__isnull=False, undone_by=None)


def _later_change_of_plan(change: Change) -> Change | None:
    return next((other for other in _standing_since(change) if other.undo and other.undo.get("Seating")), None)


def _late_pair_since_stop(change: Change) -> Change | None:
    """A pair that came after an early stop was seated only in the rounds that were left."""
    if not (stopped := _sections_with(change, PlanChange.Kind.STOPPED)):
        return None
    later = _standing_since(change)
    return next((other for other in later if stopped & _sections_with(other, PlanChange.Kind.LATE_PAIR)), None)


def _sections_with(change: Change, kind: str) -> set[int]:
    rows = (change.undo or {}).get("PlanChange", {}).values()
    return {after["section_id"] for _, after in rows if after and after["kind"] == kind}


def _plan_faults(session: Session) -> set[tuple[int, object]]:
    """By section: clashes, rounds that are skipped, and boards that have no traveller."""
    faults: set[tuple[int, object]] = set()
    for section in session.sections.all():
        seatings = seatings_of(section)
        rounds = {seating.round for seating in seatings}
        boards = {board for seating in seatings for board in seating.boards}
        found = (
            *own.clashes(seatings),
            *(("round", round) for round in set(range(1, max(rounds, default=0))) - rounds),
            *(("board", board) for board in boards - set(section.travellers.values_list("board__number", flat=True))),
        )
        faults |= {(section.pk, fault) for fault in found}
    return faults


def _restore(rows: dict[type[models.Model], dict[str, Row | None]], now: Snapshot) -> None:
    def made(model: type[models.Model]) -> models.QuerySet[Any]:
        return model._default_manager.filter(pk__in=[key for key, row in rows[model].items() if row is None])

    delete_lines(made(TravellerLine))
    for leaf in _LEAVES:
        made(leaf).delete()
    # Two lines may be about to exchange slots.
    for key in rows[TravellerLine]:
        TravellerLine.objects.filter(pk=key).update(slot=f"undoing-{key}")
    for model in _TO_SESSION:
        for key, row in rows[model].items():
            if row and model is TravellerLine:
                row = row | {"version": now["TravellerLine"].get(key, row)["version"] + 1}
            if row:
                _require_referred_to(model, row)
                model(**row).save()
    theirs = models.Q(ns__in=made(Entrant)) | models.Q(ew__in=made(Entrant))
    later = TravellerLine.objects.filter(theirs | models.Q(traveller__in=made(Traveller)))
    in_the_way = (
        later.exclude(score=""),
        Seating.objects.filter(theirs),
        Absence.objects.filter(entry__in=made(SectionEntry)),
        Entrant.objects.filter(earlier__in=made(Entrant)),
    )
    if any(rows_since.exists() for rows_since in in_the_way):
        raise TourneyError(_SINCE)
    delete_lines(later)
    for model in (Traveller, Board, SectionEntry, Entrant):
        made(model).delete()


def _require_referred_to(model: type[models.Model], row: Row) -> None:
    """A pair or a board may have gone since. The database itself would not say so until the commit."""
    for field in model._meta.concrete_fields:
        key = row.get(field.attname)
        referred_to = field.related_model if isinstance(field, models.ForeignKey) else None
        if referred_to and key and not referred_to._base_manager.filter(pk=key).exists():
            raise TourneyError(_SINCE)
