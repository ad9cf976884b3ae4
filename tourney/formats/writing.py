"""The formats that a scored game can be written in. `reports.exports` adds the ones made for people to read."""

from collections.abc import Callable
from dataclasses import dataclass

from scoring.scored import ScoredGame
from tourney.formats import json_output, pbn_output, sheet_output, usebio_output


@dataclass(frozen=True, slots=True)
class Writer:
    key: str
    suffix: str  # of a file's name. Where two writers share one, the first has it
    label: str
    purpose: str  # a sentence for the export page
    write: Callable[[ScoredGame], bytes]  # raises `TourneyError` for a game that the format cannot hold
    member_numbers: bool = False  # its files carry them
    cautions: Callable[[ScoredGame], list[str]] = lambda _: []  # what the format cannot hold of this game


WRITERS: tuple[Writer, ...] = (
    Writer(
        "usebio",
        ".xml",
        "USEBIO",
        "For a federation, BridgeWebs or Pianola.",
        usebio_output.write,
        member_numbers=True,
        cautions=usebio_output.cautions,
    ),
    Writer(
        "csv",
        ".csv",
        "Results sheet",
        "A row for each result, which Tourney can read again.",
        sheet_output.write_csv,
        cautions=sheet_output.cautions,
    ),
    Writer(
        "sheet",
        ".xlsx",
        "Results sheet",
        "The same rows, for Excel and the like.",
        sheet_output.write_xlsx,
        cautions=sheet_output.cautions,
    ),
    Writer("pbn", ".pbn", "PBN", "Results and deals, for other bridge programs.", pbn_output.write, True),
    Writer(
        "json", ".json", "JSON", "Every figure, for your own scripts.", lambda one: json_output.render(one).encode()
    ),
)
