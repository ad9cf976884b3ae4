"""The formats that a scored game can be written in. `reports.exports` adds the ones made for people to read."""

from collections.abc import Callable
from dataclasses import dataclass

from scoring.scored import ScoredGame
from tourney.formats import json_output


@dataclass(frozen=True, slots=True)
class Writer:
    key: str
    suffix: str  # of a file's name. Where two writers share one, the first has it
    label: str
    purpose: str  # a sentence for the export page
    write: Callable[[ScoredGame], bytes]  # raises `TourneyError` for a game that the format cannot hold
    member_numbers: bool = False  # its files carry them


WRITERS: tuple[Writer, ...] = (
    Writer(
        "json", ".json", "JSON", "Every figure, for your own scripts.", lambda one: json_output.render(one).encode()
    ),
)
