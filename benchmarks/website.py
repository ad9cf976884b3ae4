"""The website of ten years: 1,500 sessions of 12 tables and 26 boards, with hands, among 150 players.

One of them is hidden, so every page is searched for the name. One more night is timed as the outbox does it, from the
start of its process until the pages are in the destination's folder. The website and its copy fill about 5 GB.

TOURNEY_SESSIONS=60 runs it smaller, with the sessions' share of the first build's limit cut in proportion. Only the
full run settles anything: a small club has as many players' pages to make as a big one, and they are much shorter.
"""

import datetime
import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import psutil
from django.conf import settings
from django.core.management import call_command

from benchmarks.fields import BOARDS, sheet
from benchmarks.history import FIRST_DAY, LAST_DAY, PAIRS, PLAYERS, SESSIONS
from benchmarks.measuring import Figure
from scoring.boards import Side, dealer
from scoring.cards.dealing import random_deal
from scoring.cards.records import CELLS, DoubleDummy, HandRecord
from scoring.contracts import Strain
from scoring.game import Game
from tourney.actions.cards.hands import publish_hands
from tourney.actions.history import Author
from tourney.actions.imports.game_imports import import_game
from tourney.formats.options import ReadOptions
from tourney.formats.reading import read_game
from tourney.models import Competition, Destination, Outbox, Player, Session

_BUILD = """
import django, gc
from tourney.management.sender_process import GC_THRESHOLDS
gc.set_threshold(*GC_THRESHOLDS)
django.setup()
from tourney.website.building import build
build(lambda done, total: done % 200 or print(f"{done} of {total}", flush=True))
"""
_SEND = "-m", "tourney.management.sender_process"
_NAMES = [*(f"Player {at}" for at in range(PLAYERS - 1)), "Hilary Quince"]


class _Cost(NamedTuple):
    seconds: float
    processor: float
    megabytes: float


def run() -> Iterator[Figure]:
    call_command("migrate", verbosity=0)
    sessions = int(os.environ.get("TOURNEY_SESSIONS", SESSIONS))
    game = read_game(sheet(PAIRS // 2), name="night.csv", options=ReadOptions()).game
    chance = random.Random(1)
    for night in range(sessions):
        _play(game, FIRST_DAY + (LAST_DAY - FIRST_DAY) * night / sessions, chance)
    for year in range(FIRST_DAY.year, LAST_DAY.year + 1):
        season = {"first_day": FIRST_DAY.replace(year=year), "last_day": LAST_DAY.replace(year=year)}
        Competition.objects.create(name=f"Ladder {year}", best=10, minimum=5, **season)
    Player.objects.filter(name=_NAMES[-1]).update(hidden=True)
    built = _cost_of("-c", _BUILD)
    limit = 600 * sessions / SESSIONS
    yield Figure(f"The first build, of {sessions:,} sessions", built.seconds, "s", limit)
    yield Figure("Its processor time, for two cores", built.processor, "s", 2 * limit)
    yield Figure("Its memory, in all its processes", built.megabytes, "MB", 500)
    with tempfile.TemporaryDirectory() as folder:
        destination = Destination.objects.create(kind="folder", settings={"folder": folder})
        Outbox.objects.create(destination=destination, data_folder=str(settings.DATA_FOLDER))
        copied = _cost_of(*_SEND)
        yield Figure("The first build and its copy to a folder", built.seconds + copied.seconds, "s", limit)
        session = _play(game, LAST_DAY, chance)
        added = _cost_of(*_SEND)
        if not Path(folder, "results", str(session.pk), "index.html").exists():
            raise RuntimeError("The new night did not reach the folder.")
    yield Figure(f"One more night after {sessions:,}, built and copied", added.seconds, "s", 10)
    yield Figure("Its processor time, for two cores", added.processor, "s", 20)
    yield Figure("The most memory in either copy", max(copied.megabytes, added.megabytes), "MB", 500)


def _play(game: Game, date: datetime.date, chance: random.Random) -> Session:
    """One player never misses a game."""
    names = [_NAMES[0], *chance.sample(_NAMES[1:], 2 * PAIRS - 1)]
    chance.shuffle(names)
    entrants = (replace(entrant, names=(names.pop(), names.pop())) for entrant in game.entrants)
    deals = {board: HandRecord(random_deal(), dealer(board), _tricks(chance)) for board in range(1, BOARDS + 1)}
    game, author = replace(game, entrants=tuple(entrants), deals=deals), Author("Director")
    session = import_game(game=game, title="Club Pairs", date=date, source="night.csv", author=author, final=True)
    publish_hands(session=session, published=True, author=author)
    return session


def _tricks(chance: random.Random) -> DoubleDummy:
    """Made up, because solving 39,000 deals would take hours. The pages still have to draw it and find the par."""
    north_south = {strain: chance.randint(3, 10) for strain in Strain}
    cells = (north_south[strain] if seat.side is Side.NS else 13 - north_south[strain] for seat, strain in CELLS)
    return DoubleDummy(tuple(cells))


def _cost_of(*arguments: str) -> _Cost:
    """Of a new Python process, with all that it starts."""
    start, peak = time.perf_counter(), 0
    used: dict[int, float] = {}
    with subprocess.Popen([sys.executable, *arguments]) as process:
        watched = psutil.Process(process.pid)
        while process.poll() is None:
            with suppress(psutil.NoSuchProcess):
                family = [watched, *watched.children(recursive=True)]
                peak = max(peak, sum(member.memory_info().rss for member in family))
                used |= {member.pid: sum(member.cpu_times()[:2]) for member in family}
            time.sleep(0.1)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, process.args)
    return _Cost(time.perf_counter() - start, sum(used.values()), peak / 1e6)
