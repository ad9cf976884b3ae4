"""What USEBIO and the results sheet have no place for, as notes that other programs skip.

A note is a line of text: its kind, then JSON. With them, a file that we wrote reads back to the same standings.
"""

import datetime
import json
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any

from scoring.boards import HIGHEST_BOARD
from scoring.entry.display import score_text
from scoring.entry.notation import parse_score
from scoring.errors import ScoringError
from scoring.game import ALL, Adjustment, Entrant, Game, Line, Method, Stratum
from scoring.match import LineUp, Match
from scoring.rules import Rules
from scoring.teams.eights import with_halves_numbered
from scoring.teams.matches import lines_by_match, scale_for
from scoring.teams.victory_points import LONGEST_MATCH
from tourney.formats import limits, text
from tourney.formats.assembly.choices import check_method
from tourney.formats.assembly.other_method import from_method, from_win
from tourney.formats.assembly.team_checks import check_length
from tourney.formats.errors import Diagnostics
from tourney.formats.options import ReadOptions
from tourney.formats.own_data import checks
from tourney.formats.own_data.checks import Section
from tourney.formats.own_data.rows import row_of, value_of

_LONGEST = 20_000
_MOST_LINE_UPS = 8 * LONGEST_MATCH  # of one match


@dataclass(frozen=True, slots=True)
class Heading:
    method: Method
    winners: int = 1
    club: str = ""
    date: datetime.date | None = None
    knockout: bool = False
    same_deals: bool = True
    maximum: int = 0
    tables_beside: int = 0
    sections: bool = False  # USEBIO gives a letter even to the only one
    replays: int = 0  # seats on a board that their entrant had already played; any more are typing errors
    session_dates: tuple[datetime.date, ...] = ()


@dataclass(frozen=True, slots=True)
class Ruling:
    """A line as it really is. If the file no longer has the score that was written, somebody has changed it since."""

    board: int
    ns: str
    ew: str
    score: str
    written: str = ""  # empty for a line that the file leaves out
    session: int = 1
    round: int = 0
    section: str = ""
    version: str = ""
    reason: str = ""
    partners: tuple[str, ...] = ()
    absent: tuple[str, ...] = ()
    half: int = 1

    @classmethod
    def of(cls, line: Line, written: str) -> "Ruling":
        details = line.session, line.round, line.section, line.version, line.reason, line.partners, line.absent
        return cls(line.board, line.ns, line.ew, score_text(line.result), written, *details, line.half)

    def as_line(self) -> Line:
        details = self.round, 0, self.section, self.session, self.version, self.reason, self.partners, self.absent
        return Line(self.board, self.ns, self.ew, parse_score(self.score), *details, half=self.half)


def notes_of(game: Game, rulings: Sequence[Ruling], *, strata_shown: bool) -> Iterator[str]:
    """With `strata_shown`, the file itself gives each pair's stratum."""
    winners = 2 if any(entrant.field != ALL for entrant in game.entrants) else 1
    sections = any(entrant.section for entrant in game.entrants)
    facts = game.club, game.date, game.type.is_knockout, game.same_deals, game.maximum, game.tables_beside, sections
    yield note_of(
        "Event", Heading(game.method, winners, *facts, replays=_replays(game), session_dates=game.session_dates)
    )
    yield note_of("Rules", game.rules)
    yield from (note_of("Stratum", listed) for listed in game.strata)
    if sections:
        yield from (note_of("Section", section) for section in checks.sections_of(game))
    north_south, east_west = Counter(line.ns for line in game.lines), Counter(line.ew for line in game.lines)
    seen = Counter(key for line in game.lines for key in line.everyone)
    seen.subtract(key for ruling in rulings if not ruling.written for key in (ruling.ns, ruling.ew, *ruling.partners))
    strata = {listed.name for listed in game.strata}
    for entrant in game.entrants:
        side = "NS" if north_south[entrant.id] > east_west[entrant.id] else "EW"
        usual = side if winners == 2 else ALL
        level = winners == 2 and north_south[entrant.id] == east_west[entrant.id]
        stratum = entrant.stratum if entrant.stratum in strata else ""
        ruled = not entrant.eligible or entrant.note or entrant.ranked_if_short
        odd = entrant.field != usual or level or ruled or (stratum and not strata_shown)
        if odd or game.matches or not seen[entrant.id]:
            yield note_of("Entrant", replace(entrant, stratum=stratum), "published", "member_numbers")
    yield from (note_of("Adjustment", adjustment) for adjustment in game.adjustments)
    for match in game.matches:
        yield note_of("Match", match, "published", "lineups")
        yield from (note_of("LineUp", lineup) for lineup in match.lineups)
    yield from (note_of("Ruling", ruling) for ruling in rulings)


def _replays(game: Game) -> int:
    if game.matches:
        return 0
    seats = [(line.session, line.board, key) for line in game.lines for key in line.everyone]
    return len(seats) - len(set(seats))


def note_of(kind: str, value: object, *without: str) -> str:
    cells = {column: cell for column, cell in row_of(value, without).items() if cell}
    return f"{kind} " + json.dumps(cells).replace(">", "\\u003e").replace("&", "\\u0026")  # safe in XML


@dataclass(slots=True)
class Notes:
    heading: Heading
    rules: Rules
    strata: list[Stratum] = field(default_factory=list)
    sections: list[Section] = field(default_factory=list)
    entrants: list[Entrant] = field(default_factory=list)
    adjustments: list[Adjustment] = field(default_factory=list)
    matches: list[Match] = field(default_factory=list)
    rulings: list[Ruling] = field(default_factory=list)

    def defaults(self, options: ReadOptions) -> ReadOptions:
        rules = options.rules or self.rules
        return options._replace(
            method=options.method or self.heading.method,
            winners=options.winners or self.heading.winners,
            swiss=options.swiss or (bool(self.matches) and not self.heading.method.for_teams),
            rules=replace(rules, vp_scale=options.vp or rules.vp_scale, eights=self.rules.eights),
        )


def _ruling(cells: dict[str, str]) -> Ruling:
    ruling = value_of(Ruling, cells)
    parse_score(ruling.score)
    if not (1 <= ruling.board <= HIGHEST_BOARD and 1 <= ruling.session <= limits.HIGHEST_SESSION):
        raise ScoringError("Its board or session is out of range.")
    return ruling


_KINDS: dict[str, Callable[[dict[str, str]], Any]] = {
    "event": lambda cells: value_of(Heading, cells),
    "rules": checks.rules_in,
    "stratum": lambda cells: value_of(Stratum, cells),
    "section": lambda cells: value_of(Section, cells),
    "entrant": checks.entrant_in,
    "adjustment": lambda cells: value_of(Adjustment, cells),
    "match": checks.match_in,
    "ruling": _ruling,
    "lineup": lambda cells: value_of(LineUp, cells),
}


def kind_of(note: str) -> str:
    return note.strip().partition(" ")[0].lower()


def cells_in(note: str) -> dict[str, str]:
    written = note.strip().partition(" ")[2]
    return {column.lower(): str(cell) for column, cell in json.loads(written[:_LONGEST]).items()}


@contextmanager
def damaged(place: str, diagnostics: Diagnostics) -> Iterator[None]:
    """Refuses the file if the block cannot read the note."""
    try:
        yield
    except (ValueError, KeyError, AttributeError, RecursionError, ScoringError) as error:
        cause = f" {error}" if isinstance(error, ScoringError) else ""
        raise diagnostics.refusal(f"Tourney’s own note is damaged.{cause}", place) from None


def read_notes(notes: Iterable[tuple[str, str]], options: ReadOptions, diagnostics: Diagnostics) -> Notes | None:
    """Each comes with its place."""
    found: dict[str, list[Any]] = defaultdict(list)
    for place, note in notes:
        with damaged(place, diagnostics):
            value = _KINDS[kind_of(note)](cells_in(note))
        if isinstance(value, LineUp) and (matches := found["match"]):
            matches[-1] = replace(matches[-1], lineups=(*matches[-1].lineups, value)[:_MOST_LINE_UPS])
        found[kind_of(note)].append(value)
    if not found:
        return None
    if len(found["event"]) != 1 or len(found["rules"]) != 1 or found["event"][0].winners not in (1, 2):
        raise diagnostics.refusal(
            "Tourney’s own notes need one “Event” and one “Rules”. Put them back, or remove them all."
        )
    kinds = ("stratum", "section", "entrant", "adjustment", "match", "ruling")
    read = Notes(found["event"][0], found["rules"][0], *(found[kind] for kind in kinds))
    diagnostics.double_trouble |= read.rules.double_trouble
    check_method(options, diagnostics, teams=read.heading.method.for_teams)
    return read


def with_notes(game: Game, notes: Notes, options: ReadOptions, diagnostics: Diagnostics) -> Game:
    """`game` has what the file itself says. Its matches, if it is played in them, come from the notes."""
    heading = notes.heading
    entrants = {entrant.id: entrant for entrant in game.entrants}
    for noted in notes.entrants:
        own = entrants.get(noted.id, noted)
        ranked = noted.field if options.winners == heading.winners else own.field
        named = own if own.names and not game.type.is_teams else noted
        numbers = dict(zip(own.names, own.member_numbers, strict=False))
        members = tuple(numbers.get(name, "") for name in named.names) if numbers else ()
        entrants[noted.id] = replace(
            noted, names=named.names, member_numbers=members, field=ranked, published=own.published
        )
    if not heading.sections and len({entrant.section for entrant in game.entrants}) == 1:
        entrants = {key: replace(pair, section="") for key, pair in entrants.items()}
        game = replace(game, lines=tuple(line._replace(section="") for line in game.lines))
    typed_since = game.adjustments
    game = replace(game, lines=with_halves_numbered(replace(game, matches=tuple(notes.matches))).lines)
    game = replace(
        checks.with_rankings(game, notes.sections),
        entrants=tuple(entrants.values()),
        lines=tuple(_ruled(game.lines, notes.rulings, in_matches=bool(notes.matches))),
        club=game.club or text.title(heading.club),
        date=game.date or heading.date,
        session_dates=heading.session_dates,
        knockout=heading.knockout and bool(notes.matches),
        same_deals=heading.same_deals,
        maximum=heading.maximum,
        tables_beside=heading.tables_beside,
        strata=tuple(notes.strata) or game.strata,
        matches=tuple(notes.matches) or game.matches,
        adjustments=tuple(notes.adjustments),
    )
    game = from_win(from_method(game, heading.method, diagnostics), notes.rules.win)
    game = replace(game, adjustments=(*typed_since, *game.adjustments))
    try:
        _check(game)
    except ScoringError as error:
        cause = f"{error} Tourney’s own notes no longer fit the file: correct them or remove them."
        raise diagnostics.refusal(cause) from None
    return game


def _ruled(lines: Iterable[Line], rulings: Sequence[Ruling], *, in_matches: bool) -> Iterator[Line]:
    def key(played: Line | Ruling) -> object:
        return played.session, played.round if in_matches else 0, played.board, played.ns, played.ew, played.half

    left = {key(ruling): ruling for ruling in rulings}
    for line in lines:
        if noted := left.pop(key(line), None):
            if score_text(line.result) == noted.written:
                true = parse_score(noted.score)
                line = line._replace(result=replace(line.result, ns=true.ns, ew=true.ew))
            line = line._replace(version=noted.version, reason=noted.reason, absent=noted.absent)
        yield line
    yield from (ruling.as_line() for ruling in left.values() if not ruling.written)


def _check(game: Game) -> None:
    known = {entrant.id for entrant in game.entrants}
    meetings = [*(line.everyone for line in game.lines), *(match.teams for match in game.matches)]
    for ids in (*meetings, *((adjustment.entrant,) for adjustment in game.adjustments)):
        if strangers := [key for key in ids if key not in known]:
            raise ScoringError(f"There is no {game.type.noun} {text.quoted(strangers[0])}.")
        if len(set(ids)) < len(ids):
            raise ScoringError(f"{text.quoted(ids[0])} is on both sides.")
    if any(len(line.partners) != (2 if game.type.is_individual else 0) for line in game.lines):
        raise ScoringError("Pairs and individuals are mixed.")
    if len(known) > limits.MAX_PAIRS:
        raise ScoringError(f"There are more than {limits.MAX_PAIRS:,} entrants.")
    if not game.matches:
        if game.type.is_teams:
            raise ScoringError("There are no matches.")
        return
    placed = {id(line) for lines in lines_by_match(game.matches, game.lines) for line in lines}
    seen = set()
    for line in game.lines:
        seat = line.session, line.round, line.board, line.ns, line.ew, line.half
        if id(line) not in placed or line.half not in game.rules.halves or seat in seen:
            raise ScoringError(f"Board {line.board}, {line.versus}, has no place in a match.")
        seen.add(seat)
    if game.type.is_knockout:
        checks.check_bracket(game.matches)
    scale = scale_for(game)
    for match in game.matches:
        if not game.type.is_knockout and match.size:
            check_length(match, game.method, scale)
