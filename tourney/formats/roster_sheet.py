"""The club's roster as a sheet: a row for each player."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import islice

from scoring.errors import ScoringError
from tourney.formats import cells, limits, spreadsheets, text
from tourney.formats.columns import named_columns
from tourney.formats.errors import Faults, FormatError
from tourney.formats.grid import Grid
from tourney.formats.signatures import is_xml

MAX_PLAYERS = 50_000

_BODIES = "member|membership|player|national|nationalid|federation|acbl|ebu|abf|wbu|sbu|nzb|cbai"
_HEADINGS = {
    "name": "(full|player|member)?name|player|names",
    "first": "(first|given|fore|christian)names?|first",
    "last": "(last|sur|family)name|last",
    "number": f"({_BODIES})+(number|num|no|nr|id)|number|no|id|acbl|ebu|abf",
    "status": "(member|membership)?(status|type)",
    "masterpoints": "(total)?(master?points?|mps?)(total|held)?|points",
}
_STATUSES = {
    "member": "(full |life |social |honorary )?member|active|current|full|life|honorary|yes|y|m",
    "visitor": "visitor|guest|non-? ?member|v",
    "former": "(former|ex|past)([ -]member)?|no longer plays here|inactive|left|lapsed|resigned|deceased",
}
_MANGLED = re.compile(r"[0-9][.,]?[0-9]*e\+[0-9]+|[0-9]{4}-[0-9]{2}-[0-9]{2}", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Listed:
    """Whatever is empty or None, the file does not say."""

    name: str
    number: str = ""
    status: str = ""  # member, visitor or former
    masterpoints: Decimal | None = None
    row: int = 0


def is_roster(data: bytes, encoding: str | None = None) -> bool:
    """A sheet with a column of names, and none of the columns that results or standings have."""
    if len(data) > limits.MAX_BYTES or not spreadsheets.recognises(data) or is_xml(data):
        return False
    try:
        rows = spreadsheets.rows_of(data, encoding, Faults(""), lambda row: {*_known(row), *named_columns(row)})
        opening = list(islice(rows, limits.HEADER_WITHIN))
    except FormatError:
        return False
    headers = [row for row in opening if _is_header(row)]
    ranked = any(cell.strip().lower() in ("place", "pair", "score", "%") for row in headers for cell in row)
    return bool(headers) and not ranked and not any({"board", "ns"} <= named_columns(row) for row in opening)


def read_roster(data: bytes, *, name: str, encoding: str | None = None) -> tuple[list[Listed], tuple[str, ...]]:
    """The players and any warnings. Raises `FormatError`, and nothing else, whatever the bytes."""
    faults = Faults(name)
    if len(data) > limits.MAX_BYTES:
        raise faults.refusal(f"The file is larger than the limit of {limits.MAX_BYTES // 2**20} MB.")
    if not data.strip():
        raise faults.refusal("The file is empty.")
    if not spreadsheets.recognises(data):
        raise faults.refusal("This is not a CSV file or an XLSX workbook.")
    rows = enumerate(spreadsheets.rows_of(data, encoding, faults, _known), 1)
    columns = _header(rows, faults)
    players: dict[object, Listed] = {}
    for number, row in rows:
        place = f"row {number}"
        if number > limits.MAX_ROWS or len(players) >= MAX_PLAYERS:
            raise faults.refusal(f"A roster has at most {MAX_PLAYERS:,} players, in {limits.MAX_ROWS:,} rows.", place)
        if not text.tidy("".join(row)).strip("\x1a") or _columns(row)[: len(columns)] == columns:
            continue
        try:
            if extra := " ".join(row[len(columns) :]).strip():
                raise ScoringError(f"{text.quoted(extra)} is beyond the last column. Quote a cell that has a comma.")
            one = _listed(dict(zip(columns, row, strict=False)), number, faults)
        except ScoringError as error:
            faults.error(error, place)
            continue
        if re.fullmatch(r"(grand |sub ?)?totals?( members| players)?\b[ :0-9]*", one.name.lower()):
            faults.warn(f"{text.quoted(one.name)} is not a player, so this row is left out.", place)
            continue
        first = players.setdefault(one.number.casefold().lstrip("0") or (one.name.casefold(),), one)
        if first.name.casefold() != one.name.casefold():
            faults.error(f"{one.name} has the same member number as {first.name} in row {first.row}.", place)
        elif first is not one:
            faults.warn(f"{one.name} is in row {first.row} already, so this row is left out.", place)
    faults.raise_errors()
    if not players:
        raise faults.refusal("The file lists no players.")
    return list(players.values()), faults.warnings


def roster_grid(players: Iterable[Listed]) -> Grid:
    rows = [
        (one.name, one.number, one.status, str("" if one.masterpoints is None else one.masterpoints)) for one in players
    ]
    return Grid("Roster", ("Name", "Member number", "Status", "Masterpoints"), rows)


def _columns(row: Sequence[str]) -> list[str]:
    words = (re.sub("[^a-z]", "", cell[:60].lower().replace("#", "no")) for cell in row[: limits.MAX_COLUMNS])
    named = [next((name for name, known in _HEADINGS.items() if re.fullmatch(known, word)), "") for word in words]
    # Beside a first name, "Name" is the surname.
    return [("last" if one == "name" else one) for one in named] if "first" in named and "last" not in named else named


def _known(row: Sequence[str]) -> set[str]:
    return set(_columns(row)) - {""}


def _is_header(row: Sequence[str]) -> bool:
    return "name" in (known := _known(row)) or {"first", "last"} <= known


def _header(rows: Iterator[tuple[int, list[str]]], faults: Faults) -> list[str]:
    found = next((one for one in islice(rows, limits.HEADER_WITHIN) if _is_header(one[1])), None)
    if found is None:
        raise faults.refusal("No header was found. A roster starts with a row such as: name,member number,status")
    place, row = f"row {found[0]}", found[1]
    if len(row) > limits.MAX_COLUMNS:
        raise faults.refusal(f"The sheet has more than {limits.MAX_COLUMNS} columns.", place)
    columns = _columns(row)
    for name in _HEADINGS:
        alike = [at for at, column in enumerate(columns) if column == name]
        # A bare "No." or "ID" beside the federation's number only counts the rows.
        exact = [at for at in alike if name != "number" or re.search(_BODIES, row[at].lower())] or alike
        if len(exact) > 1:
            both = " and ".join(text.quoted(text.tidy(row[at])) for at in exact[:2])
            raise faults.refusal(f"Two columns, {both}, mean the same. Remove or rename one.", place)
        columns = ["" if at in alike and at not in exact else column for at, column in enumerate(columns)]
    if unused := [
        text.quoted(text.tidy(cell)) for cell, column in zip(row, columns, strict=True) if cell and not column
    ]:
        faults.warn(f"Columns not used: {', '.join(unused)}.", place)
    return columns


def _listed(row: dict[str, str], at: int, faults: Faults) -> Listed:
    said = {column: cells.unguarded(cell) for column, cell in row.items() if column}
    for cell in said.values():
        cells.check_intact(cell)
    name = text.tidy(f"{said.get('first', '')} {said.get('last', '')}")
    if not (name and "first" in said):
        name = re.sub(r"^([^,]+), ?(?!(?:Jr|Sr|II|III)\b)([^,]+)$", r"\2 \1", said.get("name", name))
    if not any(map(str.isalpha, name)):
        raise ScoringError("The name is missing.")
    number = re.sub(r"^([0-9]+)[.,]0+$", r"\1", cells.plain(said.get("number", "")))
    if _MANGLED.fullmatch(number):
        raise ScoringError(f"A spreadsheet has turned the member number into {number}. Format the column as text.")
    word = cells.plain(said.get("status", "")).lower()
    status = next((status for status, known in _STATUSES.items() if re.fullmatch(known, word)), "")
    if word and not status:
        faults.warn(f"The status {text.quoted(word)} is not member, visitor or former, so it is not used.", f"row {at}")
    return Listed(
        text.limited(name, "name", limits.LONGEST_NAME),
        text.limited(number, "member number", limits.LONGEST_MEMBER_NUMBER) if number.strip("0") else "",
        status,
        _masterpoints(cells.plain(said.get("masterpoints", ""))),
        at,
    )


def _masterpoints(cell: str) -> Decimal | None:
    """They have two decimals at most, so three digits after a comma are thousands. After a lone point, who knows?"""
    if not cell:
        return None
    found = re.fullmatch(r"([0-9]{1,7}|[1-9][0-9]{0,2}[,. '’][0-9]{3})(?:[.,]([0-9]{1,2}))?", cell)
    if not found or (not found[2] and "." in found[1]):
        raise ScoringError(f"{text.quoted(cell)} is not a number of masterpoints. Write it like 1250 or 1250.75.")
    return Decimal(f"{re.sub('[^0-9]', '', found[1])}.{found[2] or 0}")
