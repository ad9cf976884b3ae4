"""The one way in for a results file. Its format is told from its content, never from its name."""

from collections.abc import Callable
from dataclasses import dataclass

from scoring.game import Game
from tourney.formats import csv_sheet, usebio
from tourney.formats.errors import Faults
from tourney.formats.limits import MAX_BYTES
from tourney.formats.options import ReadOptions

__all__ = ["MAX_BYTES", "ReadOptions", "Reading", "read_game"]

Reader = Callable[[bytes, ReadOptions, Faults], Game]

# The first format to recognise a file reads it.
_FORMATS: tuple[tuple[Callable[[bytes], bool], Reader], ...] = (
    (usebio.recognises, usebio.read),
    (csv_sheet.recognises, csv_sheet.read),
)
_NO_CHOICES = ReadOptions()


@dataclass(frozen=True, slots=True)
class Reading:
    game: Game
    warnings: tuple[str, ...]


def read_game(data: bytes, *, name: str, options: ReadOptions = _NO_CHOICES) -> Reading:
    """`name` is for messages. Raises `FormatError`, and nothing else, whatever the bytes."""
    faults = Faults(name)
    if len(data) > MAX_BYTES:
        raise faults.refusal(f"The file is larger than the limit of {MAX_BYTES // 2**20} MB.")
    if not data.strip():
        raise faults.refusal("The file is empty.")
    for recognises, read in _FORMATS:
        if recognises(data):
            game = read(data, options, faults)
            if not game.method.for_teams and (options.vp or options.boards):
                faults.warn("This is scored as pairs, so --vp and --boards are not used. For teams, add --method imps.")
            return Reading(game, faults.warnings)
    raise faults.refusal("This is neither a results sheet (CSV) nor a USEBIO file. Save a workbook as CSV first.")
