"""The results sheet as delimited text."""

import csv
import io
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from scoring.game import Game
from tourney.formats.columns import HEADER_WITHIN, named_columns
from tourney.formats.errors import Faults
from tourney.formats.options import ReadOptions
from tourney.formats.sheet import read_rows
from tourney.formats.text import decode

_SEPARATORS = ",;\t|"
_OPENING = 100_000  # characters in which to look for the header
_NOT_TEXT = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF", b"\x1f\x8b")


def recognises(data: bytes) -> bool:
    return not data.startswith(_NOT_TEXT) and b"\0\0\0" not in data[:1024]


def read(data: bytes, options: ReadOptions, faults: Faults) -> Game:
    text = decode(data, options.encoding, faults)
    # `csv.Sniffer` is misled by titles, so the separator is the one that makes the best header.
    separator = max(_SEPARATORS, key=lambda candidate: _columns_found(text[:_OPENING], candidate))
    return read_rows(_rows(text, separator, faults), options, faults)


def _columns_found(opening: str, separator: str) -> int:
    most = 0
    with suppress(csv.Error):
        for row in islice(csv.reader(io.StringIO(opening, newline=""), delimiter=separator), HEADER_WITHIN):
            most = max(most, len(named_columns(row)))
    return most


def _rows(text: str, separator: str, faults: Faults) -> Iterator[list[str]]:
    # Unless it is strict, the reader lets an unclosed quote swallow the rest of the file.
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=True)
    number = 1
    try:
        for row in reader:
            yield row
            number += 1
    except csv.Error as error:
        cause = f"A quotation mark is unmatched, or a cell is far too long ({error})."
        raise faults.refusal(cause, f"row {number}") from None
