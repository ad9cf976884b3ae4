"""Runs the benchmarks on a scratch data folder, and prints each figure beside its target."""

import os
import platform
import sys
import tempfile
from importlib import import_module

import django

NAMES = ("adviser", "club_night", "draws", "fairness", "history", "importing", "live_room", "scaling")


def main() -> int:
    print(f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    missed = False
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        os.environ.update(TOURNEY_DATA=scratch, DJANGO_SETTINGS_MODULE="tourney.settings", DATABASE_URL="")
        django.setup()
        for name in sys.argv[1:] or NAMES:
            for figure in import_module(f"benchmarks.{name}").run():
                print(figure, flush=True)
                missed |= not figure.met
    return missed


if __name__ == "__main__":
    sys.exit(main())
