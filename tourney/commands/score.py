"""`tourney score FILE`: score a results file without storing it."""

import argparse
import sys
from dataclasses import replace
from importlib import import_module
from pathlib import Path

from scoring.engine import score
from scoring.game import Game, Method
from scoring.masterpoints import SCHEMES
from scoring.rules import RULE_SETS
from scoring.victory_points import NO_VPS, SCALES
from tourney.errors import TourneyError
from tourney.formats import json_output, text
from tourney.formats.reading import MAX_BYTES, ReadOptions, read_game
from tourney.reports import catalogue, terminal

HELP = "Score a results sheet (CSV) or a USEBIO file, and print the standings."

# Each option is named for its module in `tourney.reports`, and writes this report. The modules load slowly.
_EXPORTS = {"pdf": "full", "xlsx": "workbook"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="its format is told from its content")
    parser.add_argument("--json", action="store_true", help="print the standings and every board as JSON")
    parser.add_argument("--pdf", type=Path, metavar="OUT", help="write the results as a PDF")
    parser.add_argument("--xlsx", type=Path, metavar="OUT", help="write the results as a workbook")
    parser.add_argument("--rules", type=str.lower, choices=RULE_SETS, help="default: acbl for a sheet, ebu for USEBIO")
    parser.add_argument("--method", choices=[method.value for method in Method], help="default: the file's own")
    parser.add_argument("--swiss", action="store_true", help="score a sheet as Swiss pairs: a match in each round")
    parser.add_argument("--sections", choices=("together", "apart"), help="default: together, as one field")
    parser.add_argument("--strata", metavar="LIST", help="from the top, with any masterpoint limits: A,B:500,C:100")
    parser.add_argument("--masterpoints", choices=SCHEMES, metavar="SCHEME", help=f"estimate: {', '.join(SCHEMES)}")
    parser.add_argument("--vp", metavar="SCALE", help=f"for matches: {', '.join(SCALES)}, {NO_VPS}, or typed bands")
    parser.add_argument("--boards", type=int, metavar="N", help="in a full match, where the file does not say")
    parser.add_argument("--winners", type=int, choices=(1, 2), help="one ranking, or N-S and E-W apart")
    parser.add_argument("--encoding", metavar="NAME", help="such as cp1250, if names come out wrong")


def run(options: argparse.Namespace) -> None:
    targets: dict[str, Path] = {kind: path for kind in _EXPORTS if (path := getattr(options, kind))}
    _check_targets(options.file, list(targets.values()))
    scored = score(_read(options))
    for kind, path in targets.items():
        path.write_bytes(import_module(f"tourney.reports.{kind}").render(catalogue.build(_EXPORTS[kind], scored)))
    if options.json:
        print(json_output.render(scored))
    else:
        print(terminal.render(catalogue.build("ranking", scored)).rstrip("\n"))


def _read(options: argparse.Namespace) -> Game:
    choices = ReadOptions(
        rules=RULE_SETS.get(options.rules),
        method=options.method and Method(options.method),
        winners=options.winners,
        encoding=options.encoding,
        vp=options.vp,
        boards=options.boards,
        swiss=options.swiss,
        apart=options.sections == "apart",
        strata=options.strata,
        masterpoints=options.masterpoints,
    )
    with options.file.open("rb") as file:
        reading = read_game(file.read(MAX_BYTES + 1), name=str(options.file), options=choices)
    for warning in reading.warnings:
        print(f"warning: {warning}", file=sys.stderr)
    return replace(reading.game, title=reading.game.title or text.title(options.file.stem))


def _check_targets(source: Path, targets: list[Path]) -> None:
    for index, target in enumerate(targets):
        if target.exists() and target.samefile(source):
            raise TourneyError(f"{target}: This is the file being scored. Choose another name for the output.")
        if any(target.resolve() == other.resolve() for other in targets[:index]):
            raise TourneyError(f"{target}: Two outputs cannot share one file.")
