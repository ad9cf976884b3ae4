"""Runs each benchmark on a scratch data folder, and prints each figure beside its target."""

import gc
import os
import platform
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator

import django
from django.conf import settings

from benchmarks.measuring import Figure
from tourney.cli import GC_THRESHOLDS


def _benchmarks() -> dict[str, Callable[[], Iterator[Figure]]]:
    """Most of them use models, which cannot be imported until Django is set up."""
    from benchmarks import (
        club_night,
        crowded_room,
        folders,
        growth,
        hard_kills,
        heats,
        history,
        live_room,
        long_printouts,
        national,
        planning,
        replay,
        salliere,
        website,
    )

    return {
        "adviser": planning.adviser,
        "club_night": club_night.run,
        "crowded_room": crowded_room.run,
        "draws": planning.draws,
        "fairness": planning.fairness,
        "folders": folders.run,
        "hard_kills": hard_kills.run,
        "heats": heats.run,
        "history": history.run,
        "live_room": live_room.run,
        "live_room_bridgemates": live_room.on_bridgemates,
        "long_printouts": long_printouts.run,
        "national": national.run,
        "printouts": growth.printouts,
        "replay": replay.run,
        "salliere": salliere.run,
        "scaling": growth.scaling,
        "website": website.run,
    }


def main() -> int:
    gc.set_threshold(*GC_THRESHOLDS)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        os.environ.update(TOURNEY_DATA=scratch, DJANGO_SETTINGS_MODULE="tourney.settings", DATABASE_URL="")
        django.setup()
        settings.BACK_UP_IN_BACKGROUND = False  # this process only sets the scene, in a folder that will go
        benchmarks = _benchmarks()
        names = sys.argv[1:] or list(benchmarks)
        if len(names) == 1:
            return _run(names[0], benchmarks[names[0]])
    # Each starts with an empty club, so that none is timed on what another has played.
    statuses = [subprocess.call([sys.executable, "-m", "benchmarks", name]) for name in names]
    return any(statuses)


def _run(name: str, benchmark: Callable[[], Iterator[Figure]]) -> bool:
    """Whether it missed a target."""
    print(f"\n{name}, on {platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    missed, start = False, time.monotonic()
    for figure in benchmark():
        print(figure, flush=True)
        missed |= not figure.met
    print(f"That took {time.monotonic() - start:.0f} s.")
    return missed


if __name__ == "__main__":
    sys.exit(main())
