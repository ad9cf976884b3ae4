"""The catalogue of searched movements. `generate` finds them and writes the file read here.

In the file a round is a line such as "1-5A 2-6B": for each table North-South, East-West and the letter of the set.
"""

import json
import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

FILE = Path(__file__).with_name("plans.json")


class Table(NamedTuple):
    ns: int  # from 1
    ew: int
    board_set: int  # from 0


Plan = tuple[tuple[Table, ...], ...]  # by round and table; a sit-out has no table


def catalogued(pairs: int, rounds: int) -> Plan | None:
    lines = _lines().get(f"{pairs}x{rounds}")
    return tuple(map(_round, lines)) if lines else None


def write(plans: dict[tuple[int, int], Plan]) -> None:
    lines = {
        f"{pairs}x{rounds}": [" ".join(f"{ns}-{ew}{chr(ord('A') + at)}" for ns, ew, at in row) for row in plan]
        for (pairs, rounds), plan in sorted(plans.items())
    }
    FILE.write_text(json.dumps(lines, indent=1) + "\n", encoding="utf-8", newline="\n")


@cache
def _lines() -> dict[str, list[str]]:
    return dict(json.loads(FILE.read_text(encoding="utf-8")))


def _round(line: str) -> tuple[Table, ...]:
    return tuple(Table(int(ns), int(ew), ord(at) - ord("A")) for ns, ew, at in re.findall(r"(\d+)-(\d+)([A-Z])", line))
