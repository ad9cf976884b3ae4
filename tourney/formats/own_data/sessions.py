"""The notes of a file that holds several sessions: each session's own follow a “Session”, which ties it to the last."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from scoring.game import Game
from scoring.links import SessionGame
from scoring.places.stages import CarryRule
from tourney.formats import limits, text
from tourney.formats.errors import Diagnostics
from tourney.formats.own_data.notes import cells_in, damaged, kind_of, note_of
from tourney.formats.own_data.rows import value_of


@dataclass(frozen=True, slots=True)
class _Start:
    carry: CarryRule


@dataclass(frozen=True, slots=True)
class _Earlier:
    id: str
    was: str


@dataclass(slots=True)
class SessionNotes:
    carry: CarryRule
    earlier_ids: dict[str, str] = field(default_factory=dict)
    own: list[tuple[str, str]] = field(default_factory=list)  # as a file of that session alone has them

    def of(self, game: Game, before: Sequence[SessionGame], diagnostics: Diagnostics) -> SessionGame:
        """`game` was read with these notes, and follows the sessions `before`."""
        place, last = f"session {len(before) + 1}", before[-1].game if before else Game((), ())
        if before and (game.type, game.method, game.rules) != (last.type, last.method, last.rules):
            raise diagnostics.refusal("Tourney’s own notes give it other rules than the session before.", place)
        if self.carry not in (CarryRule.NONE, CarryRule.FULL, CarryRule.HALF):
            raise diagnostics.refusal(f"Tourney’s own notes cannot give it the carry-over “{self.carry}”.", place)
        now, then = ({entrant.id for entrant in own.entrants} for own in (game, last))
        for key, was in self.earlier_ids.items():
            if key not in now or was not in then or (game.matches and key != was):
                cause = f"Tourney’s own note that {text.quoted(key)} was {text.quoted(was)} no longer fits the file."
                raise diagnostics.refusal(cause, place)
            then.remove(was)
        if game.matches and before and (then or self.carry is not CarryRule.FULL):
            raise diagnostics.refusal("Tourney’s own notes do not carry every match’s result into it.", place)
        return SessionGame(game, self.carry if before else CarryRule.NONE, self.earlier_ids)


def opening_notes(session: SessionGame) -> Iterator[str]:
    yield note_of("Session", _Start(CarryRule(session.carry)))
    yield from (note_of("Earlier", _Earlier(key, was)) for key, was in session.earlier_ids.items())


def notes_by_session(notes: Iterable[tuple[str, str]], diagnostics: Diagnostics) -> list[SessionNotes]:
    """Each comes with its place. Empty unless the first of them opens a session."""
    sessions: list[SessionNotes] = []
    for place, note in notes:
        with damaged(place, diagnostics):
            if kind_of(note) == "session":
                sessions.append(SessionNotes(value_of(_Start, cells_in(note)).carry))
            elif not sessions:
                break
            elif kind_of(note) == "earlier":
                earlier = value_of(_Earlier, cells_in(note))
                sessions[-1].earlier_ids[earlier.id] = earlier.was
            else:
                sessions[-1].own.append((place, note))
    diagnostics.check_limit(len(sessions), limits.HIGHEST_SESSION, "sessions")
    return sessions
