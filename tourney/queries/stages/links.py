"""A stage's link to the earlier ones as a file holds it: by their titles and dates, and each entrant's number there."""

from collections import defaultdict
from collections.abc import Sequence

from scoring.links import Qualified, StageLink
from tourney.models import SectionEntry, Session
from tourney.queries.events.sessions import current_sessions
from tourney.queries.matches.sessions import later_sessions
from tourney.queries.stages.carrying import came_from
from tourney.queries.stages.chain import first_session, places_taken, sources_of, stage_of
from tourney.queries.stages.results import candidates_of


def link_of(session: Session) -> StageLink | None:
    stage = stage_of(session)
    if stage is None:
        return None
    sources = sources_of(stage)
    earlier = {candidate.key: candidate for candidate in candidates_of(sources)}
    numbers = dict(SectionEntry.objects.filter(section__session=first_session(stage)).values_list("entrant", "number"))
    qualified = []
    for entrant, key in came_from(stage).items():
        if candidate := earlier.get(key):
            source, standing = candidate.session, candidate.standing
            title = Session.title_of(source.event.title, 1, is_demo=source.event.is_demo)
            where = sources.index(source) + 1, title, source.date
            qualified.append(Qualified(numbers[entrant], *where, standing.entrant.id, standing.score))
    return StageLink(stage.carry, stage.cap, tuple(qualified))


def find_sources(link: StageLink, session: Session) -> tuple[list[Session], dict[str, int]] | None:
    """The earlier stages, and by each entrant's id its key there. None unless all are here, with those places free."""
    groups = defaultdict(list)
    for entrant in link.qualified:
        groups[entrant.group, entrant.title, entrant.date].append(entrant)
    sources: list[Session] = []
    keys: dict[str, int] = {}
    for (_, title, date), entrants in groups.items():
        named = current_sessions().filter(event__title=title, date=date, event__is_demo=session.event.is_demo)
        for source in named.exclude(event=session.event_id).order_by("-event"):
            if source not in sources and source.type.noun == session.type.noun and (free := _places(source, entrants)):
                sources.append(source)
                keys |= free
                break
        else:
            return None
    return (sources, keys) if sources else None


def _places(source: Session, entrants: Sequence[Qualified]) -> dict[str, int]:
    """Empty unless each of them has that score there, and has gone on to no other stage."""
    taken = places_taken([source])
    free = {
        (own.standing.entrant.id, own.standing.score): own.key
        for own in candidates_of([source])
        if own.key not in taken
    }
    wanted = {(entrant.was, entrant.score): entrant.id for entrant in entrants}
    if later_sessions(source).exists() or len(wanted.keys() & free.keys()) < len(entrants):
        return {}
    return {number: free[was] for was, number in wanted.items()}
