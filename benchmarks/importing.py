"""Reading and storing the largest event: 5,000 named pairs and 65,000 results."""

import datetime
import random
from collections.abc import Iterator

from django.core.management import call_command

from benchmarks.measuring import Figure, milliseconds
from tourney.actions.file_imports import Fate, Wishes, import_file
from tourney.actions.history import Author
from tourney.formats.options import ReadOptions

TABLES = 2500


def run() -> Iterator[Figure]:
    call_command("migrate", verbosity=0)
    yield Figure("import 65,000 results", milliseconds(_import) / 1000, "s", 20)


def _import() -> None:
    wishes = Wishes(ReadOptions(), datetime.date(2020, 1, 5))
    (outcome,) = import_file(data=_sheet(), name="big.csv", wishes=wishes, author=Author("Benchmark"))
    assert outcome.fate is Fate.IMPORTED, outcome.why


def _sheet() -> bytes:
    dice, rows = random.Random(1), ["board,ns,ew,score,ns_names,ew_names"]
    for board in range(26):
        for ns in range(1, TABLES + 1):
            ew, score = TABLES + 1 + (ns + board // 2) % TABLES, dice.choice((170, 140, 110, 90, -100, -110, -140))
            rows.append(f"{board + 1},{ns},{ew},{score},North {ns} & South {ns},East {ew} & West {ew}")
    return "\n".join(rows).encode()
