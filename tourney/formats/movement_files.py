"""The one way in for a file of movements. Its format is told from its content."""

import csv
import io
from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from itertools import islice
from pathlib import PurePath
from zipfile import ZipFile

from tourney.formats import csv_sheet, movement_ebuscore, movement_sheet
from tourney.formats.errors import Faults
from tourney.formats.movement_cells import Found
from tourney.formats.text import decode, title

MAX_BYTES = 2**20
MAX_UNPACKED = 16 * 2**20
MAX_MOVEMENTS = 1_000
MAX_ROWS = 5_000
MAX_COLUMNS = 50
MAX_SHEETS = 20
_READ = 2 * MAX_ROWS  # far enough to see that a sheet goes on
_UNKNOWN = (
    "No movement was found. Choose an EBUScore movement file, or a sheet (CSV or XLSX) with the headings Round, Table, "
    "N-S, E-W and Boards."
)


def read_movements(data: bytes, *, name: str) -> list[Found]:
    """At least one can be played. Raises `FormatError`, and nothing else, whatever the bytes."""
    faults = Faults(name)
    if len(data) > MAX_BYTES:
        raise faults.refusal(f"The file is larger than the limit of {MAX_BYTES // 2**20} MB.")
    if not data.strip():
        raise faults.refusal("The file is empty.")
    found = list(islice(_read(data, title(PurePath(name).stem), faults), MAX_MOVEMENTS + 1))
    if not found:
        raise faults.refusal(_UNKNOWN)
    if len(found) > MAX_MOVEMENTS:
        raise faults.refusal(f"The file holds more than the limit of {MAX_MOVEMENTS:,} movements.")
    if not any(one.movement for one in found):
        for one in found:
            faults.error(one.fault, one.name if len(found) > 1 else "")
        faults.raise_errors()
    return found


def _read(data: bytes, name: str, faults: Faults) -> Iterator[Found]:
    if data.startswith(b"PK\x03\x04"):
        sheets = [(tab, rows, movement_sheet.header_of(rows)) for tab, rows in _workbook(data, faults).items()]
        headed = [(tab, rows, header) for tab, rows, header in sheets if header is not None]
        for tab, rows, header in headed:
            yield _sheet(title(f"{name}, {tab}") if len(headed) > 1 else name, rows, header)
    elif csv_sheet.recognises(data):
        text = decode(data, None, faults)
        for separator in ",;\t|":
            with suppress(csv.Error):
                rows = _clipped(csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True))
                if (start := movement_sheet.header_of(rows)) is not None:
                    yield _sheet(name, rows, start)
                    return
        if movement_ebuscore.recognises(text):
            yield from movement_ebuscore.read(text)


def _sheet(name: str, rows: list[list[str]], header: int) -> Found:
    if any(any(row) for row in rows[MAX_ROWS:]):
        return Found(name, fault=f"The sheet is longer than the limit of {MAX_ROWS:,} rows.")
    if any(cell.count("\n") > 2 for row in rows[header + 1 :] for cell in row):
        return Found(name, fault="A cell runs over many lines. Look for an unmatched quotation mark.")
    return movement_sheet.read(name, rows, header)


def _clipped(rows: Iterable[Iterable[object]]) -> list[list[str]]:
    return [["" if cell is None else str(cell) for cell in islice(row, MAX_COLUMNS)] for row in islice(rows, _READ)]


def _workbook(data: bytes, faults: Faults) -> dict[str, list[list[str]]]:
    from openpyxl import load_workbook  # slow to load

    try:
        if sum(part.file_size for part in ZipFile(io.BytesIO(data)).infolist()) <= MAX_UNPACKED:
            with closing(load_workbook(io.BytesIO(data), read_only=True, data_only=True)) as book:
                return {
                    sheet.title: _clipped(sheet.iter_rows(max_row=_READ, max_col=MAX_COLUMNS, values_only=True))
                    for sheet in book.worksheets[:MAX_SHEETS]
                }
    except Exception:  # a damaged workbook can make openpyxl raise anything
        raise faults.refusal("This is not an XLSX workbook, or it is damaged. Save it again as XLSX or CSV.") from None
    raise faults.refusal(f"Unpacked, the workbook is larger than the limit of {MAX_UNPACKED // 2**20} MB.")
