"""Whether the club has a file's game already."""

import datetime
import hashlib
import zlib
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from scoring.entry.display import score_text
from scoring.game import Game
from scoring.match import Match
from scoring.outcomes import NoScore
from tourney.formats.names.name_keys import name_key
from tourney.formats.names.person_names import is_name
from tourney.models import Change, Session
from tourney.queries.events.sessions import current_sessions
from tourney.queries.games import game_of
from tourney.queries.imports.bridgemate_sessions import session_of_file

FEWEST_ALIKE = 8  # results; a handful could be the same by chance
FEWEST_CONTAINED = 3  # where every result of one copy is in the other


class Results(NamedTuple):
    """A checksum for each result that has come in, which is small enough to keep for a whole folder.

    Each is there twice, since two files of one game may number its pairs differently, or one may have no names.
    """

    numbered: frozenset[int]
    named: frozenset[int]

    @property
    def size(self) -> int:
        return len(self.numbered)

    def not_in(self, other: "Results") -> int:
        """How many the other lacks."""
        by_name = len(self.named - other.named) + self.size - len(self.named)
        return min(len(self.numbered - other.numbered), by_name)


class Version(NamedTuple):
    """A stored event that a file is another copy of."""

    session: Session
    size: int  # its results, in all of its sessions
    results: Results
    names: int


def fingerprint(game: Game) -> str:
    """Of what was played, when and by whom. A file's name, its encoding and the rules chosen make no difference."""
    if not game.lines and not game.matches:
        return ""  # a movement alone is the same every week
    facts: tuple[object, ...] = (
        str(game.date),
        sorted((entrant.id, entrant.names) for entrant in game.entrants),
        sorted((line.session, line.board, line.everyone, score_text(line.result)) for line in game.lines),
        sorted(_total(match) for match in game.matches if match.result or not match.boards),
    )
    if not game.matches:  # its own lines are then only the last session's
        facts += tuple(fingerprint(session.game) for session in game.sessions[:-1])
    return hashlib.sha256(ascii(facts).encode()).hexdigest()


def imported_as(mark: str) -> Session | None:
    return current_sessions().filter(event__fingerprint=mark, number=1).first() if mark else None


def bridgemate_session_of(game: Game) -> Session | None:
    """The session that an earlier copy of a Bridgemate file became, unless it has been removed."""
    session = session_of_file(game)
    return None if session is None or session.event.removed else session


def results_in(game: Game) -> Results:
    if game.sessions:
        return _together([results_in(session.game) for session in game.sessions])
    lines = [line for line in game.lines if line.result.ns is not NoScore.PENDING]
    totals = [_total(match) for match in game.matches if not game.lines and (match.result or match.awarded)]
    names = {entrant.id: sorted(map(name_key, filter(is_name, entrant.names))) for entrant in game.entrants}
    scores = [(line, score_text(line.result)) for line in lines]
    return Results(
        _checksums([*(f"{line.board} {line.ns} {text}" for line, text in scores), *totals]),
        _checksums(f"{line.board} {names[line.ns]} {text}" for line, text in scores if names.get(line.ns)),
    )


def _together(results: Iterable[Results]) -> Results:
    return Results(*(frozenset().union(*kind) for kind in zip(*results, strict=True)))


def _total(match: Match) -> str:
    return f"{match.round} {match.teams} {match.result or match.awarded}"


def _checksums(facts: Iterable[str]) -> frozenset[int]:
    counts = Counter(facts).items()
    return frozenset(zlib.crc32(ascii((fact, at)).encode()) for fact, count in counts for at in range(count))


def same_game(first: Results, second: Results) -> bool:
    """For two games of one day: whether one is the other before a correction, or before its last rounds."""
    strangers = first.named and second.named and first.named.isdisjoint(second.named)
    if strangers and first.size == second.size < FEWEST_ALIKE:
        return False
    return _alike(first.numbered, second.numbered) or _alike(first.named, second.named)


def _alike(first: frozenset[int], second: frozenset[int]) -> bool:
    shared, fewer = len(first & second), min(len(first), len(second))
    if shared == fewer:
        return shared >= FEWEST_CONTAINED
    return shared >= max(FEWEST_ALIKE, 0.8 * fewer)


def lookalike(results: Results, date: datetime.date) -> Version | None:
    """The fullest version of this game that the club has."""
    sessions = current_sessions().filter(date=date, event__is_demo=False)
    alike = [
        key
        for key, revision, mark in sessions.values_list("pk", "revision", "event__fingerprint")
        if same_game(results, _imported_results(key, revision, mark) if mark else _stored_results(key))
    ]
    versions = map(version_of, current_sessions().filter(pk__in=alike))
    return max(versions, key=lambda version: version.size, default=None)


def version_of(session: Session) -> Version:
    games = [game_of(other) for other in session.event.sessions.all()]
    results = [results_in(game) for game in games]
    return Version(session, sum(part.size for part in results), _together(results), max(map(names_in, games)))


def names_in(game: Game) -> int:
    return sum(is_name(name) for entrant in game.entrants for name in entrant.names)


def only_from_files(session: Session) -> bool:
    """Whether its event was imported, and nobody has put any work into it since."""
    by_hand = Change.objects.filter(session__event=session.event_id).exclude(how="file").exclude(kind=Change.Kind.STATE)
    return bool(session.event.fingerprint) and not by_hand.exists()


def _stored_results(session: int) -> Results:
    return results_in(game_of(Session.objects.get(pk=session)))


@lru_cache(maxsize=2048)
def _imported_results(session: int, revision: int, mark: str) -> Results:
    """A folder of undated files gives them all one day, and each is then compared with all the others."""
    return _stored_results(session)
