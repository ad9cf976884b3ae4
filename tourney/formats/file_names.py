"""What a file's name says of a game whose content has no date or title."""

import datetime
import re
from contextlib import suppress
from pathlib import PurePath

from tourney.formats import text

_MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
_YEAR, _DAY = r"(?P<year>(?:19|20)\d\d)", r"(?P<day>\d\d?)(?:st|nd|rd|th)?"
_MONTH = rf"(?<![a-z])(?P<month>{'|'.join(_MONTHS)})[a-z]*"
# 03-04-2024 is left alone: it is March in America and April elsewhere.
_DATES = (
    rf"{_YEAR}[-_. ]?(?P<month>\d\d)[-_. ]?(?P<day>\d\d)",
    rf"{_DAY}[-_. ]?{_MONTH}[-_., ]*{_YEAR}",
    rf"{_MONTH}[-_. ]?{_DAY}[-_., ]+{_YEAR}",
)


def date_in(name: str) -> datetime.date | None:
    for pattern in _DATES:
        if found := re.search(rf"(?<!\d){pattern}(?!\d)", name.lower(), re.ASCII):
            month = found["month"]
            with suppress(ValueError):
                number = int(month) if month.isdigit() else _MONTHS.index(month) + 1
                return datetime.date(int(found["year"]), number, int(found["day"]))
    return None


def title_in(name: str) -> str:
    return text.title(PurePath(name).stem.replace("_", " ")) or "Imported results"


def is_clutter(path: str) -> bool:
    """What a desktop or an office program leaves in a folder. `path` is within that folder."""
    parts = path.lower().split("/")
    return any(part.startswith((".", "~$", "__macosx")) for part in parts) or parts[-1] in ("thumbs.db", "desktop.ini")
