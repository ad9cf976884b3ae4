"""The results sheet: rows of cells, in a CSV file or a workbook, with one traveller line to a row."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import islice, repeat

from scoring.boards import HIGHEST_BOARD, Side, Vulnerability, vulnerability
from scoring.checks import impossibility
from scoring.errors import ScoringError
from scoring.game import Game, Match, Method, Seating
from scoring.notation import parse_lead
from scoring.outcomes import NoScore, Result
from scoring.wording import counted
from tourney.formats import cells, limits, making, spreadsheets, team_sheet, text
from tourney.formats.assembly import assemble
from tourney.formats.columns import SEATS, missing_columns, named_columns, read_header
from tourney.formats.details import with_details
from tourney.formats.draft import Detail, Draft, DraftDetail, DraftLine, DraftMatch, DraftPair
from tourney.formats.errors import Faults, FormatError
from tourney.formats.options import ReadOptions
from tourney.formats.results import read_result, read_two_decks
from tourney.formats.team_assembly import team_game

Row = Sequence[str]
Numbered = tuple[int, Row]

NOTE = "# Tourney: "  # leads each of `own_notes`

_RESULT_COLUMNS = (
    "score",
    "ns_score",
    "ew_score",
    "contract",
    "declarer",
    "tricks",
    "contract2",
    "declarer2",
    "tricks2",
)
_NOBODY = {"bye", "sit out", "sit-out", "sitout", "phantom"}
_SEATS = ("ns", "ew", "south", "west")  # in the order of `DraftLine.everyone`
_NAMES = tuple(f"{seat}_names" for seat in _SEATS)
_SIDES = (Side.NS, Side.EW, Side.NS, Side.EW)
_DETAILS = {f"{seat}_{kind.name.lower()}": (at, kind) for at, seat in enumerate(_SEATS) for kind in Detail}
_LACKING = re.compile(r"\b(?:has|is) no\b|\bmissing\b")
_TO_COME = Result(NoScore.PENDING, NoScore.PENDING)
_TEAMS = "If this is a teams event, score it with --method imps or --method board-a-match."


def read(data: bytes, options: ReadOptions, faults: Faults) -> Game:
    return read_rows(spreadsheets.rows_of(data, options.encoding, faults, named_columns), options, faults)


def read_rows(rows: Iterable[Row], options: ReadOptions, faults: Faults) -> Game:
    numbered = enumerate(rows, 1)
    title, (number, header) = _find_header(numbered, faults)
    positions = read_header(header, f"row {number}", faults)
    body, noted = _body(numbered, header, faults)
    notes = None
    if noted:
        from tourney.formats.own_notes import read_notes, with_notes  # slow to load, and few sheets have any

        notes = read_notes(noted, options, faults)
        options = notes.defaults(options) if notes else options
    method = options.method or Method.MATCHPOINTS
    if "south" in positions and (method.for_teams or options.swiss):
        raise faults.refusal("The sheet has four players to a row, so it cannot be scored as teams or Swiss pairs.")
    reader = _RowReader(positions, header, body, faults, teams=method.for_teams, swiss=options.swiss)
    for number, row in body:
        try:
            reader.read(row, f"row {number}")
        except ScoringError as error:
            faults.error(
                f"{error}{_unused(row, header, positions) if _LACKING.search(str(error)) else ''}", f"row {number}"
            )
    _drop_sole_versions(reader.draft.lines)
    game = Game((), (), title, method=method, rules=options.rules or options.default_rules)
    if reader.to_come:
        if len(reader.to_come) == len(reader.draft.lines):
            raise faults.refusal("No result has been filled in yet.")
        first = reader.draft.lines[min(reader.to_come)].place
        faults.warn(f"Still to be filled in, from here on: {counted(len(reader.to_come), 'row')}.", first)
    if notes and notes.matches:
        faults.raise_errors()
        game = replace(game, lines=tuple(line.between(*line.everyone) for line in reader.draft.lines))
        return with_notes(game, notes, options, faults)
    game = _assembled(game, reader, options, faults)
    return with_notes(game, notes, options, faults) if notes else game


def _unused(row: Row, header: Row, positions: dict[str, int]) -> str:
    """What a row lacks may be under a heading that is not understood."""
    filled = (at for at, cell in enumerate(row[: len(header)]) if cell.strip() and at not in positions.values())
    names = [text.quoted(text.tidy(header[at])) for at in filled if header[at].strip()]
    return f" Columns not used: {', '.join(names[:5])}. If it is in one of those, change the heading." if names else ""


def _assembled(game: Game, reader: "_RowReader", options: ReadOptions, faults: Faults) -> Game:
    if game.method.for_teams:
        faults.raise_errors()  # or the other table of each bad row would be reported too
        teams, matches = team_sheet.matches_of(reader.draft, faults)
        game = team_game(replace(game, entrants=teams), matches, options, faults)
        return with_details(game, reader.draft.details, faults)
    doubtful = not (options.method or options.swiss or reader.draft.individual) and team_sheet.looks_like_teams(
        reader.draft.lines
    )
    try:
        game = assemble(game, reader.draft, options, faults)
    except FormatError:
        if doubtful:
            raise faults.refusal(_TEAMS) from None
        raise
    if doubtful:
        faults.warn(f"The rows come in twos with the sides swapped, but are scored as pairs. {_TEAMS}")
    return _as_planned(game, reader.to_come) if reader.to_come and not game.matches else game


def _as_planned(game: Game, to_come: set[int]) -> Game:
    """The rows that are not filled in yet, by their index, are part of the movement and are not results."""
    boards = defaultdict(list)
    for line in game.lines:
        if line.round and line.table:
            boards[line.round, line.table, line.ns, line.ew, line.section].append(line.board)
    seatings = tuple(Seating(*seats[:4], tuple(its), seats[4]) for seats, its in boards.items())
    # A `Seating` has no room for four players or for a session, so there they stay, as late plays.
    if (
        game.individual
        or len({line.session for line in game.lines}) > 1
        or len({key[:2] + key[4:] for key in boards}) < len(boards)
    ):
        return game
    return replace(
        game, lines=tuple(line for at, line in enumerate(game.lines) if at not in to_come), seatings=seatings
    )


def _drop_sole_versions(lines: Sequence[DraftLine]) -> None:
    """A board whose rows all give the same version was not fouled."""
    versions = Counter(board for board, _ in {((line.session, line.board), line.version) for line in lines})
    for line in lines:
        if versions[line.session, line.board] == 1:
            line.version = ""


def _find_header(rows: Iterator[Numbered], faults: Faults) -> tuple[str, Numbered]:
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
        raise faults.refusal(f"The header has no {missing} column.", f"row {number}")
    refusal = faults.refusal if numeric else faults.not_results
    raise refusal("No header was found. A results sheet starts with a row such as: board,ns,ew,score")


def _body(rows: Iterator[Numbered], header: Row, faults: Faults) -> tuple[list[Numbered], list[tuple[str, str]]]:
    """Without empty rows, comments, or the header repeated on each page. Then our own notes, with their places."""
    body, notes = [], []
    for number, row in rows:
        if number > limits.MAX_ROWS:
            raise faults.refusal(f"The sheet has more than {limits.MAX_ROWS:,} rows.")
        if len(row) > limits.MAX_COLUMNS:
            raise faults.refusal(f"The sheet has more than {limits.MAX_COLUMNS} columns.", f"row {number}")
        if not "".join(row).strip(" \t\xa0\x1a\ufeff") or row[: len(header)] == header:
            continue
        if row[0].startswith("#") and not "".join(row[1:]).strip():
            if row[0].lower().startswith(NOTE.lower()):
                notes.append((f"row {number}", row[0][len(NOTE) :]))
            continue
        body.append((number, row))
        if len(body) > limits.MAX_LINES:
            raise faults.refusal(f"The sheet has more than {limits.MAX_LINES:,} results.")
    return body, notes


class _RowReader:
    """Builds a draft. A big sheet says the same few things over and over, so each is worked out once."""

    def __init__(
        self,
        positions: dict[str, int],
        header: Row,
        body: Sequence[Numbered],
        faults: Faults,
        *,
        teams: bool,
        swiss: bool,
    ) -> None:
        self.draft = Draft()
        self.to_come: set[int] = set()  # the lines of a movement that have no result yet
        self._teams = teams
        self._byes_score = teams or swiss
        self._individual = "south" in positions
        self._entrant = "team" if teams else "player" if self._individual else "pair"
        self._names = cache(cells.names)
        self._positions = positions
        self._width = len(header)
        self._faults = faults
        self._plain = cache(self._intact)
        self._check_id = cache(cells.check_id)
        self._number = cache(text.number)
        self._id = cache(text.identifier)
        self._result = cache(self._work_out)
        self._lead = cache(parse_lead)
        self._sections: dict[str, str] = {}
        self._named: set[tuple[int, str, str, Side, str]] = set()
        self._details = {name: meaning for name, meaning in _DETAILS.items() if name in positions}

        plain = cache(cells.plain)

        def column(name: str) -> list[str]:
            at = positions.get(name)
            return [] if at is None else [plain(row[at]) for _, row in body if at < len(row)]

        faults.double_trouble |= any(column("contract2"))
        tricks = column("tricks") + column("tricks2")
        self._made_is_total = making.has_totals(column("made"))
        self._making = False
        if "contract" in positions and "tricks" in positions:
            at = positions["contract"], positions["tricks"]
            self._making = making.is_making(
                (plain(row[at[0]]), plain(row[at[1]])) for _, row in body if max(at) < len(row)
            )
        if self._making:
            faults.warn(f"Numbers under {text.quoted(text.tidy(header[at[1]]))} are read as “making”: 4 is ten tricks.")
        self._bare_is_total = self._made_is_total or cells.bare_tricks_are_totals(tricks)
        self._lost_plus = cells.lost_plus_signs(tricks)
        self._has_margins = any(cell.startswith(("=", "+", "-", "−")) for cell in tricks)
        self._has_sections, self._has_sessions = any(column("section")), any(column("session"))

    def read(self, row: Row, place: str) -> None:
        if extra := " ".join(row[self._width :]).strip():
            raise ScoringError(f"{text.quoted(extra)} is beyond the last column. Put quotes round a cell with a comma.")
        cell = {name: self._plain(row[at]) for name, at in self._positions.items() if at < len(row)}
        if self._making:
            cell["tricks"] = making.as_margin(cell.get("tricks", ""), cell.get("contract", ""))
        if cell.get("made") or cell.get("down"):
            given = (cell.get(name, "") for name in ("tricks", "made", "down", "contract"))
            cell["tricks"] = making.tricks_from(*given, totals=self._made_is_total)
        parts = tuple(map(cell.get, _RESULT_COLUMNS, repeat("")))
        ns, ew = cell.get("ns", ""), cell.get("ew", "")
        partners = (cell.get("south", ""), cell.get("west", "")) if self._individual else ()
        if not _NOBODY.isdisjoint(map(str.lower, (ns, ew, *partners))):
            if "".join(parts).lower() in ("", "np", *_NOBODY):
                self._sit_out(ew if ns.lower() in _NOBODY else ns, cell, place)
                return
            raise ScoringError(
                f"A {self._entrant} that sits out has no result. Leave the score empty, or remove the row."
            )
        board = self._number(cell.get("board", ""), "board", HIGHEST_BOARD)
        for entrant in (ns, ew, *partners):
            self._check_id(entrant)
        if partners:
            ns, south, ew, west = (
                text.identifier(cell.get(SEATS[seat], ""), f"{seat.title()} player") for seat in SEATS
            )
            partners = south, west
        else:
            ns, ew = self._id(ns, f"N-S {self._entrant}"), self._id(ew, f"E-W {self._entrant}")
        to_come = not any(parts) and cell.get("round") and cell.get("table")
        result, doubt = (_TO_COME, "") if to_come else self._result(parts, vulnerability(board))
        if doubt:
            self._faults.warn(doubt, place)
        line = DraftLine(place, board, ns, ew, self._with_lead(result, cell.get("lead", ""), place), partners=partners)
        self._locate(line, cell)
        self._name(line, row)
        self._annotate(line, cell)
        if to_come:
            self.to_come.add(len(self.draft.lines))
        self.draft.lines.append(line)

    @staticmethod
    def _intact(cell: str) -> str:
        cells.check_intact(plain := cells.plain(cell))
        return plain

    def _sit_out(self, team: str, cell: dict[str, str], place: str) -> None:
        if self._byes_score and team.lower() not in _NOBODY:
            bye = DraftLine(
                place, 0, text.identifier(team, self._entrant), "", Result(NoScore.NOT_PLAYED, NoScore.NOT_PLAYED)
            )
            self._locate(bye, cell)
            self.draft.boardless.append(DraftMatch(place, Match(bye.round, bye.ns, None), bye.session, [], bye.section))

    def _annotate(self, line: DraftLine, cell: dict[str, str]) -> None:
        if version := cell.get("version"):
            line.version = text.identifier(version, "version").upper()
        if reason := cell.get("reason"):
            line.reason = text.limited(reason, "reason", limits.LONGEST_REASON)
        for name, (at, kind) in self._details.items():
            if value := cell.get(name):
                entrant, side = line.everyone[at], _SIDES[at]
                detail = DraftDetail(line.place, entrant, line.section, side, line.session, kind, value, line.reason)
                self.draft.details.append(detail)

    def _work_out(self, parts: tuple[str, ...], marking: Vulnerability) -> tuple[Result, str]:
        score, ns_score, ew_score, contract, declarer, tricks, contract2, declarer2, tricks2 = parts
        score, double_trouble = cells.one_score(score, ns_score, ew_score), self._faults.double_trouble
        tricks, bare_is_total, doubt = self._tricks(score, contract, tricks)
        if contract2 or declarer2 or tricks2:
            tricks2, bare_is_total2, doubt2 = self._tricks(score, contract2, tricks2)
            decks = (contract, declarer, tricks, bare_is_total), (contract2, declarer2, tricks2, bare_is_total2)
            result, doubt = read_two_decks(score, decks, marking), doubt or doubt2
        else:
            result = read_result(
                score, contract, declarer, tricks, marking, bare_is_total=bare_is_total, double_trouble=double_trouble
            )
        return result, impossibility(result, marking, double_trouble=double_trouble) or doubt

    def _tricks(self, score: str, contract: str, tricks: str) -> tuple[str, bool, str]:
        """The cell as it was meant, whether a bare number is the total, and any doubt."""
        bare_is_total, doubt = self._bare_is_total, ""
        if contract and re.fullmatch(r"[0-4](\.0+)?", tricks):
            if self._lost_plus and not score:
                doubt = f"“{tricks}” is read as +{tricks[0]}: a spreadsheet has dropped this column’s plus signs."
                tricks = f"+{tricks}"
            elif tricks < "4" and (score or self._has_margins):
                bare_is_total = False
            elif tricks < "3":
                doubt = f"“{tricks}” is read as all the tricks taken. Has a spreadsheet dropped a plus sign?"
        return tricks, bare_is_total, doubt

    def _with_lead(self, result: Result, lead: str, place: str) -> Result:
        if not lead:
            return result
        try:
            return replace(result, lead=self._lead(lead))
        except ScoringError as error:
            self._faults.warn(f"{error} It is left out.", place)
            return result

    def _locate(self, line: DraftLine, cell: dict[str, str]) -> None:
        if self._has_sections:
            section = text.identifier(cell.get("section", ""), "section")
            line.section = self._sections.setdefault(section.casefold(), section)
        if self._has_sessions:
            line.session = self._number(cell.get("session", ""), "session", limits.HIGHEST_SESSION)
        if cell.get("round"):
            line.round = self._number(cell["round"], "round", limits.HIGHEST_ROUND)
        if table := cell.get("table"):
            if line.section.isalpha():
                table = table.removeprefix(line.section)  # table 3 of section A is often written A3
            line.table = self._number(table, "table", limits.HIGHEST_TABLE)

    def _name(self, line: DraftLine, row: Row) -> None:
        if self._teams:
            ns, ew = (self._positions.get(name, len(row)) for name in ("ns_names", "ew_names"))
            line.names = self._names(row[ns] if ns < len(row) else ""), self._names(row[ew] if ew < len(row) else "")
            return
        for side, number, name in zip(_SIDES, line.everyone, _NAMES, strict=False):
            at = self._positions.get(name, len(row))
            if at < len(row) and (key := (line.session, number, line.section, side, row[at])) not in self._named:
                self._named.add(key)
                names = cells.names(row[at])
                if self._individual and names:
                    names = (text.limited(cells.unguarded(row[at]), "name", limits.LONGEST_NAME),)
                self.draft.pairs.append(DraftPair(line.place, number, line.section, side, names, session=line.session))
