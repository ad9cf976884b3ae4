"""The results sheet: rows of cells, in a CSV file or a workbook, with one traveller line to a row."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from scoring.game import Game, Method, Seating
from scoring.wording import counted
from tourney.formats import limits, text
from tourney.formats.assembly.details import with_details
from tourney.formats.assembly.directions import looks_like_teams
from tourney.formats.assembly.draft import Draft, DraftLine
from tourney.formats.assembly.games import assemble
from tourney.formats.errors import Diagnostics, FormatError
from tourney.formats.messages import Message, Option
from tourney.formats.options import ReadOptions
from tourney.formats.sheets.body import Body, Row
from tourney.formats.sheets.columns import check_width, missing_columns, named_columns, read_header
from tourney.formats.sheets.results import TO_COME
from tourney.formats.sheets.rows import draft_of
from tourney.formats.spreadsheets import cells, tables

Numbered = tuple[int, Row]

NOTE = "# Tourney: "  # leads each of `own_data.notes`

_TEAMS = "If this is a teams event, score it with ", Option("method", "imps", "board-a-match"), "."


def read(data: bytes, options: ReadOptions, diagnostics: Diagnostics) -> Game:
    numbered = enumerate(tables.rows_of(data, options.encoding, diagnostics, named_columns), 1)
    title, (number, header) = _find_header(numbered, diagnostics)
    positions = read_header(header, f"row {number}", diagnostics)
    body, noted = _body(numbered, header, diagnostics)
    notes = None
    if noted:
        from tourney.formats.own_data.notes import read_notes, with_notes  # slow to load, and few sheets have any

        notes = read_notes(noted, options, diagnostics)
        options = notes.defaults(options) if notes else options
    method = options.method or (Method.IMPS if options.eights else Method.MATCHPOINTS)
    if "south" in positions and (method.for_teams or options.swiss):
        cause = "The sheet has four players to a row, so it cannot be scored as teams or Swiss pairs."
        raise diagnostics.refusal(cause)
    draft = draft_of(Body(header, positions, body), diagnostics, teams=method.for_teams, swiss=options.swiss)
    del body  # a big sheet's cells take more room than all that is made from them
    if "version" in positions:
        _drop_sole_versions(draft.lines)
    game = Game((), (), title, method=method, rules=options.rules or options.default_rules)
    to_come = {at for at, line in enumerate(draft.lines) if line.result is TO_COME}
    if to_come:
        if len(to_come) == len(draft.lines):
            raise diagnostics.refusal("No result has been filled in yet.")
        first = draft.lines[min(to_come)].place
        diagnostics.warn(f"Still to be filled in, from here on: {counted(len(to_come), 'row')}.", first)
    if notes and notes.matches:
        diagnostics.raise_errors()
        game = replace(game, lines=tuple(line.between(*line.everyone) for line in draft.lines))
        return with_notes(game, notes, options, diagnostics)
    draft.numbers_are_unique = notes is not None
    game = _assembled(game, draft, options, diagnostics, notes.heading.replays if notes else 0)
    if to_come and not game.matches:
        game = _as_planned(game, to_come)
    return with_notes(game, notes, options, diagnostics) if notes else game


def _assembled(game: Game, draft: Draft, options: ReadOptions, diagnostics: Diagnostics, replays: int) -> Game:
    if game.type.is_teams:
        from tourney.formats.assembly import team_rows  # a pairs game need not wait for these to load
        from tourney.formats.assembly.teams import team_game

        diagnostics.raise_errors()  # or the other table of each bad row would be reported too
        teams, matches = team_rows.matches_of(draft, options, diagnostics)
        game = team_game(replace(game, entrants=teams), matches, options, diagnostics)
        return with_details(game, draft.details, diagnostics)
    doubtful = not (options.method or options.swiss or draft.individual) and looks_like_teams(draft.lines)
    try:
        game = assemble(game, draft, options, diagnostics, replays)
    except FormatError:
        if doubtful:
            raise diagnostics.refusal(Message(*_TEAMS)) from None
        raise
    if doubtful:
        diagnostics.warn(Message("The rows come in twos with the sides swapped, but are scored as pairs. ", *_TEAMS))
    return game


def _as_planned(game: Game, to_come: set[int]) -> Game:
    """The rows that are not filled in yet, by their index, are part of the movement and are not results."""
    boards = defaultdict(list)
    for line in game.lines:
        if line.round and line.table:
            boards[line.round, line.table, line.ns, line.ew, line.section].append(line.board)
    seatings = tuple(Seating(*seats[:4], tuple(its), seats[4]) for seats, its in boards.items())
    # A `Seating` has no room for four players or for a session, so there they stay, as late plays.
    several_sessions = len({line.session for line in game.lines}) > 1
    tables_reused = len({(seating.round, seating.table, seating.section) for seating in seatings}) < len(seatings)
    if game.type.is_individual or several_sessions or tables_reused:
        return game
    played = tuple(line for at, line in enumerate(game.lines) if at not in to_come)
    return replace(game, lines=played, seatings=seatings)


def _drop_sole_versions(lines: Sequence[DraftLine]) -> None:
    """A board whose rows all give the same version was not fouled."""
    versions = Counter(board for board, _ in {((line.session, line.board), line.version) for line in lines})
    for line in lines:
        if versions[line.session, line.board] == 1:
            line.version = ""


def _find_header(rows: Iterator[Numbered], diagnostics: Diagnostics) -> tuple[str, Numbered]:
    """The header, and the first words above it as the title."""
    title, numeric = "", False
    nearest: tuple[int, set[str], Row] = (0, set(), ())
    for number, row in islice(rows, limits.HEADER_WITHIN):
        found = named_columns(row)
        if not missing_columns(row):
            last = max(at for at, cell in enumerate(row) if cell.strip())
            return title, (number, row[: last + 1])
        numeric = numeric or sum(cell.strip().isdecimal() for cell in row) >= 3
        if len(found) > len(nearest[1]):
            nearest = number, found, row
        words = text.title(", ".join(filter(None, map(cells.unguarded, row))).lstrip("# "))
        if not title and not words.lower().startswith("sep="):
            title = words
    number, found, row = nearest
    if len(found) > 1:
        missing = " or ".join(f"“{column}”" for column in missing_columns(row))
        raise diagnostics.refusal(f"The header has no {missing} column.", f"row {number}")
    refusal = diagnostics.refusal if numeric else diagnostics.not_results
    raise refusal("No header was found. A results sheet starts with a row such as: board,ns,ew,score")


def _body(
    rows: Iterator[Numbered], header: Row, diagnostics: Diagnostics
) -> tuple[dict[int, Row], list[tuple[str, str]]]:
    """Without empty rows, comments, or the header repeated on each page. Then our own notes, with their places."""
    body: dict[int, Row] = {}
    seen: dict[str, str] = {}  # a big sheet says the same things over and over, and one copy of each will do
    notes, width = [], len(header)
    for number, row in rows:
        if number > limits.MAX_ROWS:
            raise diagnostics.refusal(f"The sheet has more than {limits.MAX_ROWS:,} rows.")
        if len(row) != width or not row[0].isdecimal():  # most rows need none of this
            check_width(row, f"row {number}", diagnostics)
            if not any(map(cells.plain, row)) or row[:width] == header:
                continue
            if row[0].startswith("#") and not "".join(row[1:]).strip():
                if row[0].lower().startswith(NOTE.lower()):
                    notes.append((f"row {number}", row[0][len(NOTE) :]))
                continue
        body[number] = tuple(map(seen.setdefault, row, row))
        if len(body) > limits.MAX_LINES:
            raise diagnostics.refusal(f"The sheet has more than {limits.MAX_LINES:,} results.")
    return body, notes
