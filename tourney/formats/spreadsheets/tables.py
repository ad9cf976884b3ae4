"""A table in a CSV file or an XLSX workbook, found by its header. The results sheet and the roster share this."""

import csv
import io
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice

from tourney.formats.errors import Diagnostics
from tourney.formats.limits import HEADER_WITHIN, MAX_COLUMNS, MAX_EMPTY_ROWS, MAX_ROWS
from tourney.formats.signatures import is_workbook
from tourney.formats.text import decode, quoted

Known = Callable[[Sequence[str]], Collection[str]]  # the columns that a row would name, as a header

_OTHER_SEPARATORS = ";\t|"
_OPENING = 1_000_000  # characters in which to look for the header
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_NOT_TEXT = (b"PK\x03\x04", _OLD_OFFICE, b"%PDF", b"\x1f\x8b")


def is_text(data: bytes) -> bool:
    return not data.startswith(_NOT_TEXT) and b"\0\0\0" not in data[:1024]


def recognises(data: bytes) -> bool:
    return is_text(data) or is_workbook(data) or data.startswith(_OLD_OFFICE)


def rows_of(data: bytes, encoding: str | None, diagnostics: Diagnostics, known: Known) -> Iterator[list[str]]:
    if data.startswith(_OLD_OFFICE):
        cause = "This is an old XLS workbook, or one with a password. Save it as XLSX or CSV, with none."
        raise diagnostics.refusal(cause)
    if is_workbook(data):
        from tourney.formats.spreadsheets import workbook  # a CSV file need not wait for it to load

        # In one of our reports, the tab of results would pass for the sheet of another game.
        return _filled(_best_tab(workbook.tabs(data, diagnostics, reports=False), diagnostics, known), diagnostics)
    text = decode(data, encoding, diagnostics)
    return _filled(_rows(text, _separator(text[:_OPENING], known), diagnostics), diagnostics)


def numbered_rows(
    data: bytes, encoding: str | None, diagnostics: Diagnostics, known: Known
) -> Iterator[tuple[int, list[str]]]:
    """For a file that must be a sheet, such as a roster."""
    diagnostics.check_size(data)
    if not recognises(data):
        raise diagnostics.refusal("This is not a CSV file or an XLSX workbook.")
    return enumerate(rows_of(data, encoding, diagnostics, known), 1)


def _filled(rows: Iterable[list[str]], diagnostics: Diagnostics) -> Iterator[list[str]]:
    """A spreadsheet saves every row and column that was ever formatted. Empty rows above others keep their numbers."""
    empty = 0
    for row in rows:
        if not (row and (row[0].strip() or any(map(str.strip, row)))):
            if (empty := empty + 1) > MAX_EMPTY_ROWS:
                raise diagnostics.refusal(f"The sheet has more than {MAX_ROWS:,} rows.")
            continue
        if empty:
            yield from ([] for _ in range(empty))
            empty = 0
        if len(row) > MAX_COLUMNS and not "".join(row[MAX_COLUMNS:]).strip():
            del row[MAX_COLUMNS:]
        yield row


def _best_tab(tabs: dict[str, Iterator[list[str]]], diagnostics: Diagnostics, known: Known) -> Iterator[list[str]]:
    openings = {name: list(islice(rows, HEADER_WITHIN)) for name, rows in tabs.items()}
    found = {name: _columns_found(rows, known) for name, rows in openings.items()}
    if not found:
        raise diagnostics.refusal("The workbook has no tab that can be read.")
    best = max(found, key=found.__getitem__)
    if others := [quoted(name) for name, count in found.items() if name != best and count >= min(found[best], 3) > 0]:
        diagnostics.warn(f"Only the tab {quoted(best)} is read, not {', '.join(others[:5])}.")
    return chain(openings[best], tabs[best])


def _separator(opening: str, known: Known) -> str:
    """`csv.Sniffer` is misled by titles, so it is the one that makes the best header."""
    if not any(other in opening for other in _OTHER_SEPARATORS):
        return ","
    lines = io.StringIO(opening, newline="")
    return max("," + _OTHER_SEPARATORS, key=lambda candidate: _columns_found(_first_rows(lines, candidate), known))


def _columns_found(rows: Iterable[Sequence[str]], known: Known) -> int:
    return max((len(known(row)) for row in rows), default=0)


def _first_rows(lines: io.StringIO, separator: str) -> Iterator[list[str]]:
    lines.seek(0)
    with suppress(csv.Error):
        yield from islice(csv.reader(lines, delimiter=separator), HEADER_WITHIN)


def _rows(text: str, separator: str, diagnostics: Diagnostics) -> Iterator[list[str]]:
    # Unless it is strict, the reader lets an unclosed quote swallow the rest of the file.
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=True)
    number = 1
    try:
        for row in reader:
            yield row
            number += 1
    except csv.Error as error:
        cause = f"A quotation mark is unmatched, or a cell is far too long ({error})."
        raise diagnostics.refusal(cause, f"row {number}") from None
