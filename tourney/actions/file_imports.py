"""Importing files that nobody has previewed, as from a folder: each is stored, skipped or refused, and says why."""

import datetime
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from django.db import transaction
from django.utils import timezone

from scoring.engine import score
from scoring.errors import ScoringError
from scoring.game import Game
from scoring.opinion.comparison import as_published, second_opinion
from scoring.opinion.findings import findings
from scoring.wording import counted
from tourney.actions.history import Author
from tourney.actions.imports import import_game
from tourney.actions.merging import merge_game
from tourney.actions.publications import PUBLISHED
from tourney.actions.roster_imports import import_roster
from tourney.errors import TourneyError
from tourney.formats.errors import NotResultsError
from tourney.formats.file_names import date_in, title_in
from tourney.formats.reading import Reading, ReadOptions, event_names, read_game
from tourney.formats.roster_sheet import is_roster, read_roster
from tourney.models import Session
from tourney.queries.imported import evening_of, fingerprint, imported_as, lookalike
from tourney.queries.player_matching import number_warnings, people_of


class Fate(StrEnum):
    IMPORTED = "imported"
    SKIPPED = "skipped"
    REFUSED = "refused"
    OTHER = "other"  # not results at all


@dataclass(frozen=True, slots=True)
class Outcome:
    fate: Fate
    why: str
    session: Session | None = None
    notes: tuple[str, ...] = ()
    roster: bool = False


@dataclass(frozen=True, slots=True)
class Wishes:
    options: ReadOptions
    undated: datetime.date | None = None  # for a file with no date in it or in its name
    again: bool = False  # store a game even if it looks like another version of one that is here


def import_file(*, data: bytes, name: str, wishes: Wishes, author: Author) -> list[Outcome]:
    """One outcome for each event in the file."""
    try:
        if is_roster(data, wishes.options.encoding):
            return [_roster(data, name, wishes)]
        count = 0 if wishes.options.event else len(event_names(data, name=name))
    except TourneyError as error:
        return [_refusal(error, name)]
    outcomes = []
    for options in [wishes.options._replace(event=at + 1) for at in range(count)] or [wishes.options]:
        try:
            outcomes.append(_import(read_game(data, name=name, options=options), name, wishes, author))
        except (TourneyError, ScoringError) as error:
            outcomes.append(_refusal(error, name))
    return outcomes


def _roster(data: bytes, name: str, wishes: Wishes) -> Outcome:
    players, warnings = read_roster(data, name=name, encoding=wishes.options.encoding)
    changes = import_roster(players=players)
    notes = (*(_unnamed(warning, name) for warning in warnings), *changes.left_out)
    fate = Fate.IMPORTED if changes.added or changes.changed else Fate.SKIPPED
    return Outcome(fate, f"It is a roster: {changes.summary}.", notes=notes, roster=True)


def _refusal(error: Exception, name: str) -> Outcome:
    fate = Fate.OTHER if isinstance(error, NotResultsError) else Fate.REFUSED
    return Outcome(fate, "\n".join(_unnamed(line, name) for line in str(error).splitlines()))


def _unnamed(message: str, name: str) -> str:
    """The list has the file's name beside it already."""
    rest = message.removeprefix(name).lstrip(":, ")
    return rest[:1].upper() + rest[1:]


@transaction.atomic
def _import(reading: Reading, name: str, wishes: Wishes, author: Author) -> Outcome:
    game, mark = reading.game, fingerprint(reading.game)
    notes = [_unnamed(warning, name) for warning in reading.warnings]
    if not (game.lines or game.matches or game.seatings):
        return Outcome(Fate.SKIPPED, "It holds no results.")
    if earlier := imported_as(mark):
        differences = _reconciled(game, keep_vps=False)[1]
        return Outcome(Fate.SKIPPED, f"It is here already, as {described(earlier)}.", earlier, tuple(differences))
    if not wishes.again and (evening := evening_of(game)):
        merge = merge_game(session=evening, game=game, source=name, author=author)
        fate = Fate.IMPORTED if merge.changes else Fate.SKIPPED
        return Outcome(fate, f"{described(evening)}: {merge.summary}.", evening, (*merge.warnings, *notes))
    date = game.date or date_in(name) or wishes.undated
    if date is None:
        raise TourneyError("The file has no date. Put one in its name, such as 2024-03-05, or give --date.")
    if not wishes.again and (earlier := lookalike(game, date)):
        why = f"It looks like another version of {described(earlier)}. To replace that, remove it and import again."
        return Outcome(Fate.SKIPPED, why, earlier)
    if not game.date:
        source = "has the one in the file’s name" if date_in(name) else f"is dated {date}"
        notes.append(f"The file has no date, so the event {source}.")
    if not game.title:
        notes.append("The file has no title, so the event is named after it.")
    notes += number_warnings(people_of(game.entrants))
    game, differences = _reconciled(game, keep_vps=not wishes.options.vp)
    if game is not reading.game:
        notes = without_scale_warning(notes)
    session = import_game(
        game=game,
        title=game.title or title_in(name),
        date=date,
        source=name,
        author=author,
        mark=mark,
        final=date < timezone.localdate(),
    )
    if session.state not in PUBLISHED:
        notes.append("Its movement expects more results. Import a later copy, or make it final on its Overview.")
    size = counted(len(game.entrants), game.noun)
    return Outcome(Fate.IMPORTED, f"{described(session)}: {size}, {session.state}.", session, (*differences, *notes))


def _reconciled(game: Game, *, keep_vps: bool) -> tuple[Game, list[str]]:
    """Matches keep the club's published standings. Elsewhere, a place that changes is reported."""
    if not any(one.published for one in game.entrants):
        return game, []
    scored = score(game)
    moved = any(one.entrant.published.rank not in (None, one.rank) for one in scored.standings if one.entrant.published)
    opinion = second_opinion(scored) if moved or game.matches else None
    if keep_vps and (kept := as_published(scored, opinion)):
        return kept, ["The file’s own VPs and ties are kept, since Tourney’s would change the published standings."]
    return game, [" ".join(findings(scored, opinion))] if opinion and (moved or not opinion.agrees) else []


def without_scale_warning(warnings: Iterable[str]) -> list[str]:
    """A reader says which scale it assumed, which is no longer true once the file's own VPs are kept."""
    return [warning for warning in warnings if "--vp" not in warning]


def described(session: Session) -> str:
    return f"“{session.event.title}” of {session.date.day} {session.date:%B %Y}"
