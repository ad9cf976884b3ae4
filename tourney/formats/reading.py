"""The one way in for a results file. Its format is told from its content, never from its name."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from scoring.game import Game
from tourney.formats import acbl, bridgemate, pbn, sheet, spreadsheets, usebio
from tourney.formats.details import with_strata
from tourney.formats.errors import Faults
from tourney.formats.limits import MAX_BYTES
from tourney.formats.options import ReadOptions

__all__ = ["MAX_BYTES", "ReadOptions", "Reading", "event_names", "read_game"]

Reader = Callable[[bytes, ReadOptions, Faults], Game]

# The first format to recognise a file reads it.
_FORMATS: tuple[tuple[Callable[[bytes], bool], Reader], ...] = (
    (acbl.recognises, acbl.read),
    (bridgemate.recognises, bridgemate.read),
    (usebio.recognises, usebio.read),
    (pbn.recognises, pbn.read),
    (spreadsheets.recognises, sheet.read),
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
    if options.swiss and options.method and options.method.for_teams:
        raise faults.refusal(f"Swiss pairs cannot be scored with --method {options.method}. For teams, omit --swiss.")
    if options.event not in (None, 1) and not acbl.recognises(data):
        raise faults.refusal(f"There is no event {options.event}. The file holds only one.")
    for recognises, read in _FORMATS:
        if recognises(data):
            game = _as_chosen(read(data, options, faults), options, faults)
            return Reading(game, faults.warnings)
    raise faults.refusal("This is not a results sheet (CSV or XLSX), nor a USEBIO, PBN, ACBLscore or Bridgemate file.")


def event_names(data: bytes, *, name: str) -> tuple[str, ...]:
    """What `ReadOptions.event` chooses from, numbered from 1. Empty for a format that holds only one event."""
    return acbl.event_names(data, Faults(name)) if acbl.recognises(data) else ()


def _as_chosen(game: Game, options: ReadOptions, faults: Faults) -> Game:
    """The choices that mean the same in every format."""
    game = with_strata(game, options.strata, faults)
    if game.matches:
        if options.apart or options.masterpoints:
            faults.warn("This is played in matches, so --sections and --masterpoints are not used.")
        return game
    if options.vp or options.boards:
        faults.warn("This is scored as pairs, so --vp and --boards are not used. For teams, add --method imps.")
    if game.individual and (options.masterpoints or "").startswith("acbl"):
        faults.warn("Only the EBU’s masterpoints can be estimated for an individual.")
    if options.apart:
        game = replace(game, pools={one: one for one in sorted({line.section for line in game.lines})})
        if len(game.pools) < 2:
            faults.warn("The file has only one section, so there is nothing to score apart.")
    return replace(game, rules=replace(game.rules, masterpoints=options.masterpoints or game.rules.masterpoints))
