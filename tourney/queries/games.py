"""A session as a `Game`, and its scored result."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import datetime
from fractions import Fraction
from functools import lru_cache, partial
from itertools import chain
from operator import attrgetter, itemgetter
from threading import RLock

from scoring import game as values
from scoring.boards import Vulnerability
from scoring.engine import score
from scoring.pairs.penalties import Tops
from scoring.places.carry_over import carried
from scoring.places.ranking import natural
from scoring.scored import ScoredGame
from scoring.teams.matches import scale_for
from scoring.teams.sessions import following
from tourney.errors import TourneyError
from tourney.models import Match, Member, Seating, SectionEntry, Session, Traveller, TravellerLine
from tourney.queries.cards.hands import Recorded, recorded_cards, secret_deals
from tourney.queries.club.club import the_club
from tourney.queries.events.sessions import session_before
from tourney.queries.matches.matches import match_values, schedule_of
from tourney.queries.matches.sessions import later_sessions
from tourney.queries.packed import memo_of, packed, unpacked
from tourney.queries.privacy.hidden_boards import hidden_boards_for
from tourney.queries.privacy.hidden_players import NO_HIDDEN_PLAYERS, HiddenPlayers, current_hidden_players
from tourney.queries.rulings.absences import absences_by_entrant, missed_phrase
from tourney.queries.rulings.derived_awards import derived_in_session
from tourney.queries.stages.carrying import check_carry, with_stage_carry
from tourney.queries.stored import result_from, rules_of, strata_of
from tourney.queries.travellers import StoredTraveller, stored_travellers

Entrants = Mapping[int, values.Entrant]  # by primary key


@dataclass
class _Memory:
    """One revision of a session, scored. A big one fills 60 MB, so its earlier revisions are not kept."""

    # The time is in it because a restored database can reach the same revision by other changes.
    revision: tuple[int, datetime] | None
    scored: dict[HiddenPlayers, ScoredGame]


# Requests that miss the cache together wait for one of them to score.
_scoring = [RLock() for _ in range(16)]


@lru_cache(maxsize=16)
def _memory(session: int) -> _Memory:
    return _Memory(None, {})


@contextmanager
def _remembered(session: Session) -> Iterator[dict[HiddenPlayers, ScoredGame]]:
    with _scoring[session.pk % len(_scoring)]:
        memory, revision = _memory(session.pk), (session.revision, session.revised_at)
        if memory.revision != revision:
            memory.revision, memory.scored = revision, {}
        yield memory.scored


def scored_session(session: Session) -> ScoredGame:
    """As the one who is looking may see it: see `queries.privacy.hidden_players`."""
    hidden = current_hidden_players()
    with _remembered(session) as known:
        if NO_HIDDEN_PLAYERS not in known:
            known[NO_HIDDEN_PLAYERS] = score_now(session)
        if hidden not in known:
            whole = known[NO_HIDDEN_PLAYERS]
            game = hidden.game(whole.game)
            known[hidden] = whole if game == whole.game else score(game, memo_of(session.pk))
        scored = known[hidden]
    return hidden_boards_for(session).scored(scored)


def score_now(session: Session) -> ScoredGame:
    """From its rows as they stand, with nothing hidden. An action uses this, since it has yet to raise the revision."""
    return score(game_of(session), memo_of(session.pk))


def remember_scored(session: Session, scored: ScoredGame) -> None:
    """For an action that has scored the revision that it made. Not before it has been committed."""
    with _remembered(session) as known:
        known[NO_HIDDEN_PLAYERS] = scored


def check_scorable(session: Session) -> None:
    """For an action to call once it has written: a `ScoringError` then undoes what no page could have shown."""
    check_carry(session)
    game = score_now(session).game
    lines = TravellerLine.objects.filter(traveller__section__session__event=session.event_id)
    if not game.rules.double_trouble and lines.filter(play__contains="&").exists():
        raise TourneyError("Some results have two contracts, so Double Trouble must be ticked in the event’s details.")
    if scale := scale_for(game):
        scale.bands(max((match.size for match in game.matches), default=0) or 1)


def game_of(session: Session) -> values.Game:
    entered = _entrants(session)
    entrants, lines = _with_absences(session, entered), _lines(session, entered)
    sections = list(session.sections.values_list("letter", "pool", "ranking"))
    game = values.Game(
        entrants=tuple(entrants.values()),
        lines=lines,
        title=session.title,
        club=(club := the_club()).name,
        club_number=club.number,
        date=session.date,
        method=values.Method(session.event.method),
        rules=rules_of(session.event),
        swiss=session.type.is_swiss,
        markings={board.number: Vulnerability(board.marking) for board in session.boards.exclude(marking="")},
        pools={letter: pool for letter, pool, _ in sections},
        rankings={letter: ranking for letter, _, ranking in sections if ranking},
        maximum=session.maximum,
        tables_beside=session.tables_beside,
        strata=strata_of(session.event),
        deals=secret_deals(session) if session.hands_published else {},
    )
    game = replace(game, adjustments=tuple(_adjustments(session, game, entrants)))
    before = session_before(session) if session.carry != Session.Carry.NONE else None
    if schedule := schedule_of(session):
        matches = tuple(match_values(session, {key: entrant.id for key, entrant in entrants.items()}).values())
        game = replace(game, matches=matches, knockout=session.type.is_knockout, same_deals=schedule.same_deals)
        game = replace(game, goes_on=later_sessions(session).exists())
        if before:
            return following(score_now(before), game, session.number)
    if before:
        return replace(game, adjustments=(*_carry_over(before, session, game, entrants), *game.adjustments))
    if session.number == 1:
        return with_stage_carry(session, game, entrants, partial(planned_top, session, game))
    return game


def _adjustments(session: Session, game: values.Game, entrants: dict[int, values.Entrant]) -> list[values.Adjustment]:
    stored = list(session.adjustments.all())
    # After a change to another method there is no top, and a share of one is nothing.
    of_top = game.method is values.Method.MATCHPOINTS and any(row.of_top for row in stored)
    tops = Tops(game, memo_of(session.pk)) if of_top else None
    adjustments = []
    for row in stored:
        entrant, (points, out_of) = entrants[row.entrant_id].id, row.figures
        if row.of_top:
            points = tops.share(points, entrant, session.number) if tops else Fraction(0)
        if points or not row.of_top:
            details = row.reason, row.carry_over, session.number, out_of
            adjustments.append(values.Adjustment(entrant, points, *details, of_top=Fraction(row.of_top and row.points)))
    return adjustments


def _lines(session: Session, entrants: Entrants) -> tuple[values.Line, ...]:
    """The lines that count, in North-South's order, and then in the order of play."""
    # This is where hands are kept secret. An auction or a play gives the cards away too.
    cards = recorded_cards(session) if session.hands_published else {}
    memo, lines = memo_of(session.pk), []
    for traveller in stored_travellers(Traveller.objects.filter(section__session=session), derived_in_session(session)):
        own_cards = cards.get(traveller.pk, {})
        lines += memo.answer(traveller.pk, _traveller_lines, traveller, entrants, own_cards, session.number)
    by_north_south: dict[str, list[values.Line]] = {entrant.id: [] for entrant in entrants.values()}
    for line in lines:
        by_north_south[line.ns].append(line)
    in_play_order = partial(sorted, key=attrgetter("round", "table"))
    return tuple(chain.from_iterable(map(in_play_order, by_north_south.values())))


def _traveller_lines(
    traveller: StoredTraveller, entrants: Entrants, cards: Mapping[str, Recorded], session: int
) -> list[values.Line]:
    return [
        values.Line(
            traveller.board,
            entrants[line.ns_id].id,
            entrants[line.ew_id].id,
            result_from(line.score, line.play, line.lead),
            line.round,
            line.table,
            entrants[line.ns_id].section,
            session,
            traveller.version_of(line),
            line.reason,
            tuple(entrants[key].id for key in line.everyone[2:]) if line.south_id else (),
            tuple(entrants[key].id for key in line.absent) if line.south_id else (),
            *cards.get(line.slot, (None, ())),
            half=Match.half_of(line.slot),
        )
        for line in sorted(traveller.lines(), key=attrgetter("slot"))
        if line.score
    ]


def _with_absences(session: Session, entered: Entrants) -> dict[int, values.Entrant]:
    entrants = dict(entered)
    for key, absences in absences_by_entrant(session).items():
        entrant = entrants[key]
        notes = (f"This {session.type.noun} {missed_phrase(absence)}." for absence in absences)
        ranked = entrant.eligible and all(absence.ranked for absence in absences)
        entrants[key] = replace(entrant, eligible=ranked, note=" ".join((entrant.note, *notes)).strip())
    return entrants


def _carry_over(
    before: Session, session: Session, game: values.Game, entrants: dict[int, values.Entrant]
) -> list[values.Adjustment]:
    brought = carried(score_now(before), session.carry, planned_top(session, game))
    reason = f"From session {before.number}"
    if session.carry == Session.Carry.HALF:
        reason += ", at half weight"
    entries = SectionEntry.objects.filter(section__session=before).order_by("id")
    return [
        values.Adjustment(entrants[key].id, carry.points, reason, True, session.number, carry.out_of)
        for key, number in entries.values_list("entrant__later", "number")
        if key in entrants and (carry := brought.get(number))
    ]


def planned_top(session: Session, game: values.Game) -> int:
    """By the plan where there is one, so that a carry-over does not grow as the results come in."""
    seatings = Seating.objects.filter(section__session=session).values_list("section__pool", "boards")
    plays = Counter((pool, board) for pool, boards in seatings for board in boards)
    plays = plays or Counter((game.pools[line.section], line.board) for line in game.lines)
    return game.rules.win * (max(plays.values(), default=1) - 1)


def entrants_of(session: Session) -> dict[int, values.Entrant]:
    """By primary key, in the order of their numbers, and as the one who is looking may see them."""
    hidden = current_hidden_players()
    return {key: hidden.entrant(entrant) for key, entrant in _entrants(session).items()}


def _entrants(session: Session) -> Entrants:
    members = Member.objects.filter(entrant__entries__section__session=session)
    entries = SectionEntry.objects.filter(section__session=session)
    own = (f"entrant__{name}" for name in ("ranked_if_short", "name", "stratum", "handicap", "eligible", "note"))
    return memo_of(session.pk).answer(
        None,
        _unpacked_entrants,
        packed(entries, "entrant", "section__letter", "field", "number", *own),
        packed(members, "pk", "position", "entrant", "player__name", "player__member_number"),
        session.type.is_teams,
        session.type.is_individual,
    )


def _unpacked_entrants(entries: str, members: str, teams: bool, individual: bool) -> Entrants:
    players = defaultdict(list)
    for _, _, entrant, name, number in sorted(unpacked(members), key=itemgetter(1)):
        players[entrant].append((name, number))
    return {
        key: values.Entrant(
            id=number,
            names=tuple(name for name, _ in players[key]),
            field=field,
            section=letter,
            member_numbers=tuple(number for _, number in players[key]),
            team_name=team if teams else None,
            stratum=stratum,
            handicap=None if handicap is None else Fraction(handicap),
            eligible=bool(eligible),
            ranked_if_short=bool(ranked_if_short),
            note=note,
            individual=individual,
        )
        for key, letter, field, number, ranked_if_short, team, stratum, handicap, eligible, note in sorted(
            unpacked(entries), key=lambda row: _order(*row[1:4])
        )
    }


def entry_order(entry: SectionEntry) -> tuple[str, bool, list[tuple[int, str]]]:
    return _order(entry.section.letter, entry.field, entry.number)


def _order(letter: str, field: str, number: str) -> tuple[str, bool, list[tuple[int, str]]]:
    return letter, field == "EW", natural(number)
