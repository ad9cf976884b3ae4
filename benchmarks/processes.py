"""A whole process, from its start to its end, as somebody at a terminal would meet it."""

import os
import subprocess
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import psutil

TOURNEY = [sys.executable, str(Path(__file__).parent.parent / "manage.py")]


def _environment() -> dict[str, str]:
    """With bytecode caching on, as it is for a user, and kept out of the checkout."""
    cache = {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(Path(os.environ["TOURNEY_DATA"], "bytecode"))}
    return os.environ | cache


def output_of(command: Sequence[str | Path]) -> str:
    return subprocess.run(command, env=_environment(), stdout=subprocess.PIPE, encoding="utf-8", check=True).stdout


def peak_megabytes(command: Sequence[str | Path]) -> float:
    """The most that was seen, looking every two milliseconds."""
    peak = 0
    with (
        subprocess.Popen(command, env=_environment(), stdout=subprocess.DEVNULL) as process,
        suppress(psutil.NoSuchProcess),
    ):
        watched = psutil.Process(process.pid)
        while process.poll() is None:
            peak = max(peak, watched.memory_info().rss)
            time.sleep(0.002)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    return peak / 1e6
