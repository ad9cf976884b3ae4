"""The boards that somebody has yet to play, which the public must not see."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import datetime
from functools import lru_cache
from typing import NamedTuple

from scoring.game import Game
from scoring.match import Match
from scoring.scored import ScoredGame
from scoring.scored_match import ScoredMatch
from scoring.teams.matches import lines_by_match, redealt
from tourney.models import HandRecord, SectionEntry, Session
from tourney.queries.events.plan import tables_of
from tourney.queries.games import scored_session
from tourney.queries.heats.events import heats_of, joined_events_of
from tourney.queries.privacy.hidden_boards import ANY_ROUND, Deal, Withheld, viewed_by


class _Unplayed(NamedTuple):
    to_come: frozenset[Deal]
    put_off: frozenset[Deal]
    secret_cards: frozenset[int]


def withheld_from_the_public(session: Session) -> Withheld:
    """During play, nearly every board has tables to come, so a director who shows the travellers then means them to
    be seen, all but those that have been put off. Making results final says that the rest will never be played.
    """
    own, shared = _unplayed(session), _due_elsewhere(session)
    boards = {board for its in shared.values() for board in its}
    if session.state in (Session.State.DRAFT, Session.State.PLAYING):
        return Withheld(own.put_off, own.secret_cards | boards)
    results = own.to_come | {(board, ANY_ROUND) for board in boards}
    return Withheld(results, own.secret_cards | boards, tuple(shared))


def yet_to_be_played(session: Session) -> Withheld:
    """Every deal that somebody here, or in another session, is still due to play, whatever the session's state."""
    elsewhere = {(board, ANY_ROUND) for boards in _due_elsewhere(session).values() for board in boards}
    return Withheld(_unplayed(session).to_come | elsewhere)


def _due_elsewhere(session: Session) -> dict[str, set[int]]:
    """By the title of each game that has the same deals and has yet to play some, their numbers in this one."""
    found = defaultdict(set)
    if numbers := dict(session.hand_records.values_list("deal", "number")):
        for record in _same_deals_to_come(session, list(numbers)):
            found[record.session.title].add(numbers[record.deal])
    for title, boards in _due_in_other_heats(session):
        found[title] |= boards
    return found


def _same_deals_to_come(session: Session, deals: list[str]) -> list[HandRecord]:
    same = HandRecord.objects.filter(
        deal__in=deals,
        session__date__gte=session.date,
        session__event__removed=False,
        session__event__is_demo=session.event.is_demo,
    )
    same = same.exclude(session=session).exclude(session__state=Session.State.FINAL).select_related("session__event")
    return [record for record in same if record.number in {board for board, _ in _unplayed(record.session).to_come}]


def _due_in_other_heats(session: Session) -> Iterator[tuple[str, set[int]]]:
    """Heats have the same deals whether or not anybody has loaded their hand records."""
    for event in joined_events_of(session):
        own = set(session.boards.values_list("number", flat=True))
        if event.more_to_play:
            yield event.title, own
            continue
        others = heats_of(event).filter(session__event__removed=False).exclude(session=session)
        for other in (heat.session for heat in others if heat.session):
            if due := own & {board for board, _ in _unplayed(other).to_come}:
                yield other.title, due


def _unplayed(session: Session) -> _Unplayed:
    return _unplayed_at(session, session.revision, session.revised_at)


@lru_cache(maxsize=64)
@viewed_by()
def _unplayed_at(session: Session, _revision: int, _revised_at: datetime) -> _Unplayed:
    scored = scored_session(session)
    put_off = set() if session.is_final else _put_off(scored)
    to_come = set() if session.is_final else _to_come(session, scored) | put_off
    # A hand record is of the first deal with its number.
    latest_first = sorted(scored.game.matches, key=lambda match: -match.round)
    first = {board: match.round for match in latest_first for board in match.boards}
    cards = {board for board, round in to_come if round in (ANY_ROUND, first.get(board))}
    return _Unplayed(frozenset(to_come), frozenset(put_off), frozenset(cards | _never_played(scored.game)))


def _to_come(session: Session, scored: ScoredGame) -> set[Deal]:
    if scored.matches:
        return _in_matches(scored, filter(_unfinished, scored.matches))
    # By entrant and not by table, because a board may have been played at the wrong table or in another round.
    tables = [table for section in session.sections.all() for table in tables_of(section)]
    if not tables:
        return set()
    numbers = dict(SectionEntry.objects.filter(section__session=session).values_list("entrant", "number"))
    due = {(board, numbers[key]) for table in tables for key in table.everyone for board in table.boards}
    done = {(line.board, number) for line in scored.game.lines for number in line.everyone}
    return {(board, ANY_ROUND) for board, _ in due - done}


def _put_off(scored: ScoredGame) -> set[Deal]:
    """Late plays, and matches that the others have gone on without."""
    late = [line for line in scored.game.lines if line.result.pending]
    if not scored.matches:
        return {(line.board, ANY_ROUND) for line in late}
    matches = scored.game.matches
    contested = (played for played in scored.matches if played.match.away and not any(played.match.conceded))
    started = (played.match for played in contested if played.boards or played.complete)
    begun = {(match.round, match.date): match for match in started}.values()
    postponed = [
        played
        for played in filter(_unfinished, scored.matches)
        if any(_is_postponed(played.match, other) for other in begun)
    ]
    held_up = [
        (match, {line.board for line in lines})
        for match, lines in zip(matches, lines_by_match(matches, late), strict=True)
        if lines
    ]
    return _in_matches(scored, postponed) | _deals(scored.game, held_up)


def _is_postponed(match: Match, begun: Match) -> bool:
    if begun.round != match.round:
        return begun.round >= match.round + match.span
    return bool(match.date and begun.date and match.date > begun.date)


def _unfinished(played: ScoredMatch) -> bool:
    return played.match.away is not None and not played.complete


def _in_matches(scored: ScoredGame, unfinished: Iterable[ScoredMatch]) -> set[Deal]:
    return _deals(scored.game, [(played.match, set(_boards_lacking(scored.game, played))) for played in unfinished])


def _boards_lacking(game: Game, played: ScoredMatch) -> Iterator[int]:
    """Where each match deals its own boards, the only secret is what its other table did."""
    entered = {board.number: board for board in played.boards}
    for number in played.match.boards:
        board = entered.get(number)
        if (board is None or board.waiting) and (game.same_deals or (board and board.lines)):
            yield number


def _deals(game: Game, lacking: list[tuple[Match, set[int]]]) -> set[Deal]:
    if not lacking or (game.same_deals and not _dealt_again(game)):
        return {(board, ANY_ROUND) for _, boards in lacking for board in boards}
    # A three-way that takes two rounds has the deals of both, and is stored under the first.
    spans = {range(match.round, match.round + match.span) for match in game.matches}
    return {
        (board, round)
        for match, boards in lacking
        for span in spans
        if match.round in span
        for round in span
        for board in boards
    }


def _dealt_again(game: Game) -> bool:
    return redealt(game.matches, [()] * len(game.matches))


def _never_played(game: Game) -> set[int]:
    """A set of deals often has more boards than the night used, and the rest may be kept for another session."""
    totals = [match for match in game.matches if match.result]
    if not game.deals or any(not match.boards for match in totals):
        return set()
    played = {line.board for line in game.lines if line.result.ns_score is not None}
    return game.deals.keys() - played - {board for match in totals for board in match.boards}
