"""Drawing a round, changing the draw, and taking it back."""

from django.db import transaction

from movements.knockout import extra_boards
from tourney.actions import rounds
from tourney.actions.history import Author, StaleError, already_done, lock, record, require_open, start_play
from tourney.errors import TourneyError
from tourney.models import Change, Match, Place, Round, Session
from tourney.queries.draws import basis_of, named, next_draw, round_title, rounds_of
from tourney.queries.games import check_scorable, scored_session
from tourney.queries.match_sheets import match_sheets
from tourney.queries.matches import matches_of


@transaction.atomic
def draw_round(*, session: Session, number: int, author: Author) -> str:
    """`number` is the round that the director meant, so a second click draws nothing. Returns a warning, if any."""
    session = lock(session)
    require_open(session)
    schedule = session.schedule
    if number <= len(rounds_of(session)):
        return ""
    due = next_draw(schedule)
    if due is None or due.number != number:
        raise TourneyError(f"Round {number} is not the next to be drawn.")
    if due.obstacles:
        raise TourneyError(f"{due.title} cannot be drawn yet: {named(due.obstacles)}. Nothing has been changed.")
    section = session.sections.get()
    if schedule.is_knockout:
        rounds.lay_knockout_round(section, schedule, due)
        rematches = 0
    else:
        rematches = rounds.lay_swiss_round(section, schedule, due)
    check_scorable(session)
    start_play(session)
    record(session, author, Change.Kind.SETUP, f"{due.title} drawn")
    return f"Every possible draw has a rematch. This one has the fewest: {rematches}." if rematches else ""


@transaction.atomic
def take_back(*, round: Round, author: Author) -> None:
    session = lock(round.section.session)
    require_open(session)
    schedule = session.schedule
    title = round_title(schedule, round.number)
    if not schedule.is_drawn or [round] != rounds_of(session)[-1:]:
        raise TourneyError("Only the latest draw can be taken back.")
    if begun := [one.versus for one in match_sheets(session) if one.match.round_id == round.pk and one.begun]:
        raise TourneyError(f"{title} has results ({named(begun)}). Erase them first, or let the draw stand.")
    round.delete()
    record(session, author, Change.Kind.SETUP, f"{title}: the draw was taken back")


@transaction.atomic
def keep_draw(*, round: Round, author: Author) -> None:
    session = lock(round.section.session)
    round.drawn_from = basis_of(session.schedule, round)
    round.save()
    title = round_title(session.schedule, round.number)
    record(session, author, Change.Kind.SETUP, f"{title}: the draw stands after a correction")


@transaction.atomic
def swap(*, round: Round, one: Place, other: Place, author: Author) -> str:
    """Each takes the other's place in the round. Returns a warning, if any."""
    session = lock(round.section.session)
    if already_done(author):
        return ""
    require_open(session)
    noun = session.event.noun
    if one == other:
        raise TourneyError(f"Choose two different {noun}s. A {noun} cannot play itself.")
    if round.section.seatings.exists():
        raise TourneyError("These matches follow a movement, so they cannot be changed one by one.")
    exchange: dict[int | None, int] = {one.entrant_id: other.entrant_id, other.entrant_id: one.entrant_id}
    everything = match_sheets(session)
    involved = [sheet for sheet in everything if exchange.keys() & {sheet.match.home_id, sheet.match.away_id}]
    if any(sheet.match.round.number + sheet.match.span > round.number > sheet.match.round.number for sheet in involved):
        raise TourneyError("One of those is still playing the three-way from the round before.")
    sheets = [sheet for sheet in involved if sheet.match.round_id == round.pk]
    if not sheets:
        raise TourneyError(f"Neither of those {noun}s is in this round.")
    if begun := [sheet.versus for sheet in sheets if sheet.begun]:
        raise TourneyError(f"There is already a result for {begun[0]}. Erase it first.")
    _exchange(
        [sheet.match for sheet in sheets], exchange, stationary=bool(one.stationary_table or other.stationary_table)
    )
    title = round_title(session.schedule, round.number)
    record(session, author, Change.Kind.SETUP, f"{title}: {one.number} and {other.number} changed places")
    now = {key for sheet in sheets for key in (sheet.match.home_id, sheet.match.away_id)}
    if out := [
        place.number for place in (one, other) if place.entrant_id not in now and not session.schedule.is_knockout
    ]:
        return f"{noun.capitalize()} {out[0]} now has no match in this round."
    met = {frozenset((sheet.match.home_id, sheet.match.away_id)) for sheet in everything if sheet.match.round != round}
    again = any(sheet.away and {sheet.match.home_id, sheet.match.away_id} in met for sheet in sheets)
    return f"That makes a match between {noun}s who also meet in another round." if again else ""


def _exchange(matches: list[Match], exchange: dict[int | None, int], *, stationary: bool) -> None:
    """They exchange tables as well, unless one is stationary and both have a table."""
    sides = [
        (match, side) for match in matches for side in ("home", "away") if getattr(match, f"{side}_id") in exchange
    ]
    tables = {getattr(match, f"{side}_id"): getattr(match, f"{side}_table") for match, side in sides}
    shared = not matches[0].round.section.session.event.is_teams
    for match, side in sides:
        newcomer = exchange[getattr(match, f"{side}_id")]
        setattr(match, f"{side}_id", newcomer)
        if stationary and all(tables.get(key) for key in exchange):
            setattr(match, f"{side}_table", tables[newcomer])
            if shared:
                match.home_table = match.away_table = tables[newcomer]
    for match in matches:
        match.lineups.filter(entrant__in=exchange.values()).delete()
        match.version += 1
        match.save()


@transaction.atomic
def add_extra_boards(*, match: Match, author: Author) -> None:
    """`match` is the last segment of a knockout match that is level."""
    session = lock(match.round.section.session)
    require_open(session)
    if matches_of(session).filter(round=match.round, position=match.position, segment__gt=match.segment).exists():
        return
    where = match.round.number, match.position
    bout = next((bout for bout in scored_session(session).bouts if (bout.round, bout.position) == where), None)
    if bout is None or not bout.complete or bout.winner:
        raise StaleError("That match is not level, so it needs no extra boards.")
    first = max(match.boards, default=match.length) + 1
    boards = list(range(first, first + extra_boards(session.schedule.boards)))
    same = {name: getattr(match, name) for name in ("round", "home", "away", "home_table", "away_table", "position")}
    rounds.store(match.round.section, [Match(**same, boards=boards, segment=match.segment + 1)])
    record(session, author, Change.Kind.SETUP, f"{len(boards)} extra boards for {bout.home} v {bout.away}")
