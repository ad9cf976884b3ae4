"""What an entrant has besides its players, such as a team's name, a seed, a stratum or a handicap."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import asdict

from django.db import transaction

from tourney.actions.history import Author, StaleError, lock, record, refresh, require_open
from tourney.errors import TourneyError
from tourney.models import Change, Session
from tourney.queries.draws import places_of
from tourney.queries.names import Entry


@transaction.atomic
def change_entries(*, session: Session, entries: Mapping[int, tuple[Entry, str]], author: Author) -> None:
    """`entries` is by entrant: what was typed, and the fingerprint of what the page showed."""
    session = lock(session)
    require_open(session)
    places = places_of(session)
    said = []
    for place in places:
        old = Entry.of(place)
        new, seen = entries.get(place.entrant_id, (old, ""))
        if new == old or new.fingerprint == seen:
            continue
        if seen != old.fingerprint:
            raise StaleError(f"Somebody else has just changed the entry of {place.number}. Reload to see.")
        place.entrant.name, place.entrant.seed = new.name, new.seed
        place.stationary_table, place.withdrawn = new.table, new.withdrawn
        place.entrant.stratum, place.entrant.handicap = new.stratum, new.handicap
        place.entrant.eligible = not new.standby
        place.entrant.save()
        place.save()
        changed = (f"{name} {value or 'none'}" for name, value in asdict(new).items() if value != getattr(old, name))
        said.append(f"{place.number}: {', '.join(changed)}")
    for (section, table), count in Counter((place.section, place.stationary_table) for place in places).items():
        if table and table > len(places):
            raise TourneyError(f"There is no table {table}: this event needs at most {len(places)}.")
        if table and count > 1:
            numbers = " and ".join(
                one.number for one in places if (one.section, one.stationary_table) == (section, table)
            )
            raise TourneyError(f"{numbers} cannot both stay at table {table}.")
    if said:
        record(session, author, Change.Kind.NAMES, "; ".join(said))
        refresh(session.event.sessions.exclude(pk=session.pk))
