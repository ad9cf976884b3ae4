"""Storing a game that was read from a file: all of it, or none."""

import datetime
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import asdict, replace

from django.db import transaction
from django.utils import timezone

from scoring import game as values
from scoring.series import sessions_of
from tourney.actions.cards.hands import store_deals
from tourney.actions.events.cuts import keep_order
from tourney.actions.events.plan import new_seating, put_in_play
from tourney.actions.history import Author, already_done, record, refresh
from tourney.actions.imports.entrant_imports import FilePlayers, everyone_in, store_entrants
from tourney.actions.imports.line_imports import NewLines
from tourney.actions.imports.match_imports import store_matches
from tourney.actions.imports.stage_imports import link_stage
from tourney.actions.results.publications import publish
from tourney.backups.background import back_up_if_final
from tourney.models import Event, Seating, Section, SectionEntry, Session
from tourney.models.history import Happened
from tourney.models.plan import slot_name
from tourney.queries.games import check_scorable
from tourney.queries.players.player_matching import Person, people_of
from tourney.queries.stored import decimal_of, rules_field


@transaction.atomic
def import_game(
    *,
    game: values.Game,
    title: str,
    date: datetime.date,
    source: str,
    author: Author,
    demo: bool = False,
    mark: str = "",
    final: bool = False,
    unfinished: bool = False,
    people: Sequence[Person] | None = None,
) -> Session:
    """Returns the first session. `mark` is the fingerprint of the game as it was read.

    The last session of an `unfinished` game is left in play, like any whose movement expects more results.
    `people` are the players of `everyone_in` the game, if they have been matched to the roster in this transaction.
    """
    if done := already_done(author):
        return done.session
    event = Event.objects.create(
        title=title,
        type_key=game.type.key,
        method=game.method.value,
        rules=rules_field(game.rules),
        strata=[asdict(stratum) for stratum in game.strata],
        handicapped=any(entrant.handicap is not None for entrant in game.entrants),
        is_demo=demo,
        fingerprint=mark,
    )
    everyone = everyone_in(game)
    players = FilePlayers(everyone, people_of(everyone, demo=demo) if people is None else people)
    players.refresh_their_games()

    parts = sessions_of(replace(game, date=date))
    sessions: list[Session] = []
    entrants: dict[str, int] = {}
    for number, own in enumerate(parts, 1):
        part, day = own.game, own.game.date or date
        is_over = final and (day == date or day < timezone.localdate())
        state = Session.State.FINAL if is_over else Session.State.PROVISIONAL
        session = event.sessions.create(number=number, date=day, state=state, carry=str(own.carry))
        entrants = store_entrants(event, own, entrants)
        players.seat(part.entrants, entrants)
        _store(session, part, entrants, players)
        store_deals(session, part.deals)
        linked = not sessions and game.stage is not None and link_stage(session, game.stage, entrants)
        expected = sum(len(seating.boards) for seating in part.seatings)
        if (unfinished and own is parts[-1]) or len(part.lines) < expected:
            session.state = Session.State.PLAYING if part.lines else Session.State.DRAFT
        check_scorable(session)
        if sessions:
            keep_order(session, sessions[-1])
        if sessions and part.matches:
            # The event's awards have moved on to this session.
            refresh(event.sessions.filter(pk=sessions[-1].pk))
            sessions[-1].refresh_from_db()
            publish(sessions[-1])
        by = Author(author.who, "file", request_id=None if sessions else author.request_id)
        record(session, by, Happened.IMPORTED, count=len(part.lines), source=source)
        if linked and game.stage:
            earlier = list(dict.fromkeys(entrant.title for entrant in game.stage.qualified))
            record(session, Author(author.who, "file"), Happened.STAGE_FILLED, sources=earlier, carry=game.stage.carry)
        back_up_if_final(session)
        sessions.append(session)
    return sessions[0]


def _store(session: Session, game: values.Game, entrants: dict[str, int], players: FilePlayers) -> None:
    if game.matches:
        in_one_section = tuple(replace(entrant, section="") for entrant in game.entrants)
        _fill(session, replace(game, entrants=in_one_section, lines=()), entrants)
        store_matches(session.sections.get(), game, entrants, players)
    else:
        _fill(session, game, entrants)
    in_matchpoints = game.method is values.Method.MATCHPOINTS and not game.matches
    for adjustment in game.adjustments:
        figures = adjustment.points, adjustment.out_of
        is_finer = not adjustment.of_top and any(decimal_of(figure) != figure for figure in figures)
        session.adjustments.create(
            entrant_id=entrants[adjustment.entrant],
            points=decimal_of(adjustment.of_top if adjustment.of_top and in_matchpoints else adjustment.points),
            of_top=bool(adjustment.of_top) and in_matchpoints,
            exact=[str(figure) for figure in figures] if is_finer else [],
            reason=adjustment.reason,
            carry_over=adjustment.carry_over,
            out_of=decimal_of(adjustment.out_of),
        )
    for board, marking in game.markings.items():
        session.boards.filter(number=board).update(marking=marking.value)


def _fill(session: Session, game: values.Game, entrants: dict[str, int]) -> None:
    letters = {entrant.id: entrant.section for entrant in game.entrants}
    sections = {
        letter: session.sections.create(
            letter=letter, pool=game.pools.get(letter, ""), ranking=game.rankings.get(letter, "")
        )
        for letter in sorted(set(letters.values()) or {""})
    }
    SectionEntry.objects.bulk_create(
        SectionEntry(
            section=sections[entrant.section], entrant_id=entrants[entrant.id], number=entrant.id, field=entrant.field
        )
        for entrant in game.entrants
    )
    session.maximum, session.tables_beside = game.maximum, game.tables_beside
    by_section = defaultdict(list)
    for line in game.lines:
        by_section[letters[line.ns]].append(line)
    for letter, section in sections.items():
        plan = [seating for seating in game.seatings if seating.section == letter]
        _add_lines(section, by_section[letter], plan, entrants)


def _add_lines(
    section: Section, lines: Sequence[values.Line], plan: Sequence[values.Seating], entrants: dict[str, int]
) -> None:
    """Lines that name their round and table give the section a plan as well, or add to the file's own."""
    travellers = put_in_play(section, {line.board for line in lines}.union(*(seating.boards for seating in plan)))
    seatings = {
        (seating.round, seating.table): new_seating(section, seating, (entrants[seating.ns], entrants[seating.ew]))
        for seating in plan
    }
    filled = set()
    rows = NewLines()
    for index, line in enumerate(lines):
        where = {"round": line.round, "table": line.table, "ns_id": entrants[line.ns], "ew_id": entrants[line.ew]}
        where |= {seat: entrants[key] for seat, key in zip(("south_id", "west_id"), line.partners, strict=False)}
        slot = f"file-{index}"
        if line.round and line.table:
            seating = seatings.setdefault((line.round, line.table), Seating(section=section, boards=[], **where))
            if (line.round, line.table, line.board) not in filled:
                filled.add((line.round, line.table, line.board))
                if line.board not in seating.boards:
                    seating.boards.append(line.board)
                slot = slot_name(line.round, line.table)
        rows.add(line, travellers[line.board], slot, **where)
    Seating.objects.bulk_create(seatings.values())
    rows.save()


def add_members(entrants: Sequence[values.Entrant], keys: dict[str, int], demo: bool) -> list[Person]:
    people = people_of(entrants, demo=demo)
    players = FilePlayers(entrants, people)
    players.seat(entrants, keys)
    players.refresh_their_games()
    return people
