"""`tourney backup OUT`: the whole club in one file."""

from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, call_command
from django.utils import timezone

from tourney.backups.checking import check_backup, is_sqlite
from tourney.backups.shelf import name_to_give
from tourney.backups.writing import write_backup
from tourney.errors import TourneyError
from tourney.reports.terminal import printable
from tourney.storage_trouble import FULL, storage_trouble


class Command(BaseCommand):
    help = "Write the whole club to one file. Tourney may be running."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("out", type=Path, metavar="OUT", help="a file, or a folder to put a dated file in")

    def handle(self, *args: Any, **options: Any) -> None:
        out: Path = options["out"]
        if out.is_dir():
            out /= name_to_give(timezone.localtime())
        _check_free(out)
        call_command("migrate", verbosity=0)
        try:
            write_backup(out)
        except Exception as error:
            if storage_trouble(error) == FULL:
                raise TourneyError(f"{out}: The disk is full, so no backup was written.") from error
            if isinstance(error, OSError):
                raise TourneyError(f"{out}: {error.strerror}.") from error
            raise
        self.stdout.write(printable(f"Backed up {check_backup(out, str(out))} to {out}"))


def _check_free(out: Path) -> None:
    if not out.parent.is_dir():
        raise TourneyError(f"{out}: There is no folder {out.parent}.")
    if str(out.resolve()).casefold().startswith(str(settings.SQLITE["NAME"]).casefold()):
        raise TourneyError(f"{out}: That name belongs to the club’s own database. Choose another.")
    if out.exists() and not (out.is_file() and (not out.stat().st_size or is_sqlite(out))):
        raise TourneyError(f"{out}: This file is not a backup, so it has not been replaced. Choose another name.")
