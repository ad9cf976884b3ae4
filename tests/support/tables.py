"""The published scales in tests/data."""

import csv
from pathlib import Path


def rows(name):
    with (Path(__file__).parent.parent / "data" / f"{name}.csv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))
