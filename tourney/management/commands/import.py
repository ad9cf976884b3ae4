"""`tourney import FILE…`: store results files, and folders of them, in the club's database."""

import datetime
from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, call_command
from django.utils import timezone

from scoring.rules import RULE_SETS
from scoring.wording import counted
from tourney.actions.file_imports import Fate, Outcome, Wishes, import_file
from tourney.actions.history import Author
from tourney.errors import TourneyError
from tourney.formats.arguments import add_read_arguments, read_options
from tourney.formats.file_names import is_clutter
from tourney.formats.reading import MAX_BYTES
from tourney.queries.club import the_club
from tourney.reports.terminal import printable


class Command(BaseCommand):
    help = "Store results files, and whole folders of them. A file that is here already is skipped."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("paths", nargs="+", type=Path, metavar="FILE", help="a file or a folder")
        date = datetime.date.fromisoformat
        parser.add_argument("--date", type=date, metavar="YYYY-MM-DD", help="for files that have none")
        parser.add_argument("--again", action="store_true", help="add a second version of a game that is here")
        add_read_arguments(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        files = list(_files(options["paths"]))
        if not files:
            raise TourneyError(f"{options['paths'][0]}: There are no files in this folder.")
        call_command("migrate", verbosity=0)
        choices = read_options(Namespace(**options))._replace(default_rules=RULE_SETS[the_club().rules])
        # One file by itself may well be tonight's. Among many, today is surely wrong.
        alone = len(files) == 1 and files == options["paths"]
        wishes = Wishes(choices, options["date"] or (timezone.localdate() if alone else None), options["again"])
        fates: Counter[Fate] = Counter()
        others, rosters = [], 0
        for at, path in enumerate(files, 1):
            for outcome in _import(path, wishes):
                if alone and outcome.fate in (Fate.REFUSED, Fate.OTHER):
                    raise TourneyError(printable(f"{path}: {outcome.why}"))
                if outcome.fate is Fate.OTHER:
                    others.append(path.name)
                    continue
                rosters += outcome.roster
                fates[outcome.fate] += not outcome.roster
                self._report(f"[{at}/{len(files)}] " * (not alone), path, outcome)
        if others:
            self.stdout.write(printable(f"Not results, so left alone: {', '.join(others)}."))
        parts = [f"{counted(fates[fate], 'event')} {fate}" for fate in Fate if fates[fate]]
        parts += [f"{counted(rosters, 'roster')} read"] * bool(rosters)
        summary = f"{counted(len(files), 'file')}: {', '.join(parts) or 'no results'}."
        if fates[Fate.REFUSED] or not parts:
            raise TourneyError(summary)
        self.stdout.write(summary)

    def _report(self, progress: str, path: Path, outcome: Outcome) -> None:
        number = f" (event {outcome.session.event_id})" if outcome.session else ""
        stream = self.stderr if outcome.fate is Fate.REFUSED else self.stdout
        stream.write(printable(f"{progress}{path}: {outcome.fate}{number}. {outcome.why}"))
        for note in outcome.notes:
            self.stderr.write(printable(f"warning: {path}: {note}"), style_func=str)


def _files(paths: Sequence[Path]) -> Iterator[Path]:
    for path in paths:
        if path.is_dir():
            for found in sorted(path.rglob("*")):
                if found.is_file() and not is_clutter(found.relative_to(path).as_posix()):
                    yield found
        else:
            yield path


def _import(path: Path, wishes: Wishes) -> list[Outcome]:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        return [Outcome(Fate.REFUSED, f"{error.strerror}.")]
    return import_file(data=data, name=path.name, wishes=wishes, author=Author("Command line", "file"))
