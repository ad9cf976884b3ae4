"""The backups in the data folder. A file's name says when and why it was made, so listing needs no database.

The name also numbers the backups in the order that they were made. That says which is newest: the clock may be wrong.
"""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime
from itertools import groupby, islice
from pathlib import Path

from django.conf import settings
from django.db.models import TextChoices
from django.utils import timezone

from tourney.backups.checking import check_backup
from tourney.backups.scratch import scratch_folder
from tourney.backups.writing import move_into_place, write_backup

SUFFIX = ".tourney"
STAMP = "%Y-%m-%d-%H%M%S-%f"
LATEST, DAYS, MONTHS = 5, 10, 12
KEY = re.compile(r"(?P<stamp>[0-9-]+)(-n(?P<number>[0-9]+))?-(?P<reason>[a-z]+)")


class Reason(TextChoices):
    FINAL = "final", "After results were made final"
    HIDDEN = "hidden", "After a player was hidden"
    UPGRADE = "upgrade", "Before Tourney was upgraded"
    REPLACED = "replaced", "Before a backup was restored"
    CHOSEN = "chosen", "When a second folder was chosen"
    DOWNLOADED = "downloaded", "Downloaded"
    UPLOADED = "uploaded", "Brought in from a file"


@dataclass(frozen=True)
class BackupFile:
    made: datetime  # by this computer's clock
    reason: Reason
    number: int = 0  # those with none were made before all those with one

    @property
    def key(self) -> str:
        number = f"-n{self.number}" if self.number else ""
        return f"{self.made:{STAMP}}{number}-{self.reason}"

    @property
    def file(self) -> Path:
        return folder() / f"{self.key}{SUFFIX}"


def folder() -> Path:
    return Path(settings.DATA_FOLDER) / "backups"


def name_to_give(made: datetime) -> str:
    return f"tourney-backup-{made:%Y-%m-%d-%H%M%S}{SUFFIX}"


def kept_backups() -> list[BackupFile]:
    return backups_in(folder())


def backups_in(place: Path) -> list[BackupFile]:
    """Newest first. A file with any other name is somebody's own, and is left alone."""
    found = []
    for file in place.glob(f"*{SUFFIX}"):
        if key := KEY.fullmatch(file.stem):
            with suppress(ValueError):
                made = datetime.strptime(key["stamp"], STAMP)
                found.append(BackupFile(made, Reason(key["reason"]), int(key["number"] or 0)))
    present = (kept for kept in found if (place / kept.file.name).exists())
    return sorted(present, key=lambda kept: (kept.number, kept.made), reverse=True)


def keep_backup(reason: Reason) -> BackupFile:
    kept = _next(reason)
    write_backup(kept.file)
    _prune()
    return kept


def keep_upload(chunks: Iterable[bytes], name: str) -> BackupFile:
    """Only if it passes the checks."""
    kept = _next(Reason.UPLOADED)
    with scratch_folder(folder()) as scratch:
        draft = scratch / "upload"
        with draft.open("wb") as file:
            file.writelines(chunks)
        check_backup(draft, name)
        move_into_place(draft, kept.file)
    _prune()
    return kept


def worth_keeping(backups: Sequence[BackupFile]) -> set[BackupFile]:
    """Of backups that are newest first. Days and months count only if they have one, so a long break loses none."""
    by_reason = {reason: [kept for kept in backups if kept.reason == reason] for reason in Reason}
    chosen = {kept for same_reason in by_reason.values() for kept in same_reason[:LATEST]}
    for period, most in ((_day, DAYS), (_month, MONTHS)):
        # A clock that was set wrong can come to one day twice, with other days in between.
        runs = groupby(by_reason[Reason.FINAL], key=period)
        chosen.update(next(run) for _, run in islice(runs, most))
    return chosen


def _day(kept: BackupFile) -> date:
    return kept.made.date()


def _month(kept: BackupFile) -> date:
    return kept.made.date().replace(day=1)


def _next(reason: Reason) -> BackupFile:
    folder().mkdir(mode=0o700, exist_ok=True)
    highest = max((kept.number for kept in kept_backups()), default=0)
    return BackupFile(timezone.localtime().replace(tzinfo=None), reason, highest + 1)


def _prune() -> None:
    """Windows will not delete a file in use, which goes next time."""
    backups = kept_backups()
    for old in set(backups) - worth_keeping(backups):
        with suppress(OSError):
            old.file.unlink()
