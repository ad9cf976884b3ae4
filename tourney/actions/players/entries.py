"""What an entrant has besides its players, such as a team's name, a seed, a stratum or a handicap."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, replace

from django.db import transaction

from movements.teams.home_tables import first_table, place_of
from tourney.actions.events.later_entrants import open_onwards, open_successors
from tourney.actions.events.later_ranking import pass_on_eligibility
from tourney.actions.history import Author, StaleError, lock, lock_open, record
from tourney.errors import TourneyError
from tourney.models import SectionEntry, Session
from tourney.models.history import Happened
from tourney.queries.matches.draws import entries_of
from tourney.queries.players.names import Entry
from tourney.queries.stored import rules_of


@transaction.atomic
def change_entries(*, session: Session, entries: Mapping[int, tuple[Entry, str]], author: Author) -> None:
    """`entries` is by entrant: what was typed, and the fingerprint of what the page showed."""
    session = lock_open(session)
    seated = entries_of(session)
    said = []
    elsewhere: set[Session] = set()
    for entry in seated:
        old = Entry.of(entry)
        new, seen = entries.get(entry.entrant_id, (old, ""))
        if new == old or new.fingerprint == seen:
            continue
        if seen != old.fingerprint:
            raise StaleError(f"Somebody else has just changed the entry of {entry.number}. Reload to see.")
        elsewhere |= _pass_on(entry.entrant_id, old, new)
        entry.entrant.name, entry.entrant.seed = new.name, new.seed
        entry.stationary_table, entry.withdrawn = new.table, new.withdrawn
        entry.entrant.stratum, entry.entrant.handicap = new.stratum, new.handicap
        entry.entrant.eligible = not new.standby
        if new.table != old.table:
            entry.entrant.stationary = bool(new.table)
        entry.entrant.save()
        entry.save()
        changed = (f"{name} {_shown(value)}" for name, value in asdict(new).items() if value != getattr(old, name))
        said.append(f"{entry.number}: {', '.join(changed)}")
    for each in (seated, *(entries_of(later) for later in elsewhere if later.event_id == session.event_id)):
        _check_tables(each, len(rules_of(session.event).halves))
    if said:
        record(session, author, Happened.ENTRIES_CHANGED, changes=said)
        for later in sorted(elsewhere, key=lambda other: other.number):
            by = replace(author, request_id=None)
            if later.event_id == session.event_id:
                record(lock(later), by, Happened.RATINGS_FOLLOWED, number=session.number)
            else:
                record(lock(later), by, Happened.ENTRIES_CHANGED, changes=[f"team names, as in {session.event.title}"])


def _shown(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "none" if value in (None, "") else str(value)


def _check_tables(seated: Sequence[SectionEntry], halves: int) -> None:
    """A team of eight that stays at one table has its neighbour too."""
    taken: dict[int, SectionEntry] = {}
    for entry in seated:
        if table := entry.stationary_table:
            if table > (most := len(seated) * halves):
                raise TourneyError(f"There is no table {table}: this event needs at most {most}.")
            if (other := taken.setdefault(place := place_of(table, halves), entry)) is not entry:
                first = first_table(place, halves)
                where = f"tables {first} and {first + 1}" if halves > 1 else f"table {table}"
                raise TourneyError(f"{other.number} and {entry.number} cannot both stay at {where}.")


def _pass_on(entrant: int, old: Entry, new: Entry) -> set[Session]:
    """What is changed goes on to the later open sessions that had the same, and a name to later stages too."""
    changed = pass_on_eligibility(entrant, eligible=not new.standby) if old.standby != new.standby else set()
    if old.withdrawn != new.withdrawn:
        for later, session in open_successors(entrant):
            if not later.entries.filter(withdrawn=old.withdrawn).update(withdrawn=new.withdrawn):
                break
            changed.add(session)
    for later, session in open_successors(entrant) if old.table != new.table else ():
        if not later.entries.filter(stationary_table=old.table).update(stationary_table=new.table):
            break
        later.stationary = bool(new.table)
        later.save(update_fields=["stationary"])
        changed.add(session)
    for name, was, now, linked in (
        ("name", old.name, new.name, open_onwards),
        ("stratum", old.stratum, new.stratum, open_successors),
        ("handicap", old.handicap, new.handicap, open_successors),
    ):
        for later, session in linked(entrant) if was != now else ():
            if getattr(later, name) != was:
                break
            setattr(later, name, now)
            later.save(update_fields=[name])
            changed.add(session)
    return changed
