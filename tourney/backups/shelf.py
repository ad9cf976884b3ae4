"""The backups in the data folder. A file's name says when and why it was made, so listing needs no database."""

import shutil
import time
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings
from django.db.models import TextChoices
from django.utils import timezone

from tourney.backups.checking import check_backup
from tourney.backups.writing import UNFINISHED, move_into_place, write_backup

SUFFIX = ".tourney"
STAMP = "%Y-%m-%d-%H%M%S-%f"
LATEST, DAYS, MONTHS = 5, 10, 12
ABANDONED_SECONDS = 24 * 3600


class Reason(TextChoices):
    FINAL = "final", "After results were made final"
    UPGRADE = "upgrade", "Before Tourney was upgraded"
    REPLACED = "replaced", "Before a backup was restored"
    DOWNLOADED = "downloaded", "Downloaded"
    UPLOADED = "uploaded", "Brought in from a file"


@dataclass(frozen=True)
class Kept:
    made: datetime  # by this computer's clock
    reason: Reason

    @property
    def key(self) -> str:
        return f"{self.made:{STAMP}}-{self.reason}"

    @property
    def file(self) -> Path:
        return folder() / f"{self.key}{SUFFIX}"


def folder() -> Path:
    return Path(settings.DATA_FOLDER) / "backups"


def name_to_give(made: datetime) -> str:
    return f"tourney-backup-{made:%Y-%m-%d-%H%M%S}{SUFFIX}"


def kept_backups() -> list[Kept]:
    """Newest first. A file with any other name is somebody's own, and is left alone."""
    found = []
    for file in folder().glob(f"*{SUFFIX}"):
        stamp, _, reason = file.stem.rpartition("-")
        with suppress(ValueError):
            found.append(Kept(datetime.strptime(stamp, STAMP), Reason(reason)))
    return sorted((one for one in found if one.file.exists()), key=lambda one: one.made, reverse=True)


def keep_backup(reason: Reason) -> Kept:
    kept = _next(reason)
    write_backup(kept.file)
    _prune(kept)
    return kept


def keep_upload(chunks: Iterable[bytes], name: str) -> Kept:
    """Only if it passes the checks."""
    kept = _next(Reason.UPLOADED)
    with TemporaryDirectory(prefix=UNFINISHED, dir=folder()) as scratch:
        draft = Path(scratch) / "upload"
        with draft.open("wb") as file:
            file.writelines(chunks)
        check_backup(draft, name)
        move_into_place(draft, kept.file)
    _prune(kept)
    return kept


def worth_keeping(backups: Sequence[Kept]) -> set[Kept]:
    """Of backups that are newest first. Days and months count only if they have one, so a long break loses none."""
    chosen = {one for reason in Reason for one in [one for one in backups if one.reason == reason][:LATEST]}
    finals = [one for one in reversed(backups) if one.reason == Reason.FINAL]
    for period, most in (("%Y-%m-%d", DAYS), ("%Y-%m", MONTHS)):
        last_of_each = {f"{one.made:{period}}": one for one in finals}
        chosen.update(list(last_of_each.values())[-most:])
    return chosen


def _next(reason: Reason) -> Kept:
    folder().mkdir(mode=0o700, exist_ok=True)
    return Kept(timezone.localtime().replace(tzinfo=None), reason)


def _prune(newest: Kept) -> None:
    """`newest` stays even if the clock is wrong. Windows will not delete a file in use, which goes next time."""
    backups = kept_backups()
    for old in set(backups) - worth_keeping(backups) - {newest}:
        with suppress(OSError):
            old.file.unlink()
    for draft in folder().glob(f"{UNFINISHED}*"):
        with suppress(OSError):
            if time.time() - draft.stat().st_mtime > ABANDONED_SECONDS:
                shutil.rmtree(draft)
