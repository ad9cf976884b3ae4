"""Killing the real server and its uploader, with no warning, while scorers, phones and Bridgemates send results.

Each kill comes once every road has had a result acknowledged since the start. Two in three wait for an upload to begin,
and the third finds the pages being made. Last of all an ordinary `tourney serve` must catch up by itself.

TOURNEY_KILLS=15 runs it smaller.
"""

import datetime
import os
import random
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPException

from django.core.management import call_command
from django.db import DEFAULT_DB_ALIAS, connection, connections

from benchmarks.kills.laptop import Laptop
from benchmarks.kills.roads import Bridgemates, Phone, Road, Scorer
from benchmarks.kills.uploads import Website
from benchmarks.measuring import Figure
from benchmarks.server import Server, serving
from movements.catalogue import options
from scoring.rules import DEFAULT_RULES
from tests.support.data_connector import CLUB, KEY, DataConnector
from tests.support.web_hosts import ftps_host
from tourney.actions.bridgemates import runs
from tourney.actions.bridgemates.setup import set_up, turn_off
from tourney.actions.events.events import create_event
from tourney.actions.history import Author
from tourney.backups.checking import is_sound
from tourney.models import Club, Section
from tourney.queries.bridgemates.status import run_on_the_units
from tourney.queries.results.entry_sheets import rows_of

KILLS = int(os.environ.get("TOURNEY_KILLS", 500))
KILLS_A_GAME = 10
PATIENCE_SECONDS = 120
AUTHOR = Author("Director")


def run(kills: int = KILLS) -> Iterator[Figure]:
    chance = random.Random(1)
    call_command("migrate", verbosity=0)
    Club.objects.create(name="Benchmark")
    roads: list[Road] = []
    game: list[Road] = []
    tally = _Tally()
    with DataConnector() as units, ftps_host() as host, closing(Website(host, _section(2), AUTHOR)) as website:
        set_up(club_id=CLUB, address=units.address, key=KEY)
        for kill in range(kills):
            if kill % KILLS_A_GAME == 0:
                if game:
                    with Laptop() as laptop:
                        _finish(laptop.connect(), game)
                roads += (game := _new_game(units))
            tally.uploading += _kill_while_busy(game, website, chance, await_upload=kill % 3 < 2)
            tally.audit([*game, website.director], finished=False)
            tally.unsound += not is_sound(connections[DEFAULT_DB_ALIAS])
            tally.broken += website.has_a_broken_page()
        with serving() as server:
            _finish(server, game)
            _wait_until(website.is_sent, "The website was not brought up to date.", pause=0.25)
        roads.append(website.director)
        tally.audit(roads, finished=True)
        wrong_files = website.wrong_files()
        runs.stop(session=game[0].section.session, author=AUTHOR)
        turn_off()
    for name in (Scorer.name, Phone.name, Bridgemates.name):
        acknowledged = sum(road.acknowledged for road in roads if road.name == name)
        lost = sum(road == name for road, _ in tally.lost)
        yield Figure(f"{name}: results lost in {kills} hard kills, of {acknowledged} acknowledged", lost, "", 0)
    yield Figure("Lines with a result doubled, altered or half saved", len(tally.wrong), "", 0)
    yield Figure("Messages that the Data Connector refused", len(units.refused), "", 0)
    yield Figure("Kills that left the database unsound", tally.unsound, "", 0)
    yield Figure(f"Kills that left a broken web page ({tally.uploading} were during an upload)", tally.broken, "", 0)
    yield Figure("Files of the website that were wrong in the end", wrong_files, "", 0)


class _Tally:
    def __init__(self) -> None:
        self.lost: set[tuple[str, object]] = set()
        self.wrong: set[object] = set()
        self.uploading = self.unsound = self.broken = 0

    def audit(self, roads: Sequence[Road], *, finished: bool) -> None:
        for road in roads:
            lost, wrong = road.audit(finished=finished)
            self.lost |= {(road.name, result) for result in lost}
            self.wrong |= wrong


def _section(tables: int) -> Section:
    movement, today = options(2 * tables, boards=6, rounds=3)[0], datetime.date.today()
    session = create_event(title="Hard kills", date=today, movement=movement, rules=DEFAULT_RULES, author=AUTHOR)
    return session.sections.get()


def _new_game(units: DataConnector) -> list[Road]:
    """Two tables to each road. They stay in the first round, where a table may correct its own results."""
    section, last = _section(6), run_on_the_units()
    runs.start(session=section.session, seen=last.pk if last else 0, author=AUTHOR)
    rows = [row for row in rows_of(section) if row.round == 1]
    at = {table: [row for row in rows if row.table == table] for table in range(1, 7)}
    bridgemates = Bridgemates(section, at[5] + at[6], units, section.session.bridgemate_runs.get())
    return [Scorer(section, at[1]), Scorer(section, at[2]), Phone(section, at[3]), Phone(section, at[4]), bridgemates]


def _kill_while_busy(roads: Sequence[Road], website: Website, chance: random.Random, *, await_upload: bool) -> bool:
    """Whether files were being uploaded at that moment."""
    warmed_up = threading.Semaphore(0)
    all_go, dying, dead = threading.Event(), threading.Event(), threading.Event()

    def travel(road: Road, server: Server) -> None:
        """It rests after its first result, and so leaves the processor to the website."""
        before = road.acknowledged
        while road.acknowledged == before and not dead.is_set():
            road.step(server)
        warmed_up.release()
        all_go.wait()
        try:
            while not dead.is_set():
                road.step(server)
        except (OSError, HTTPException):
            if not dying.is_set():
                raise

    with ThreadPoolExecutor(len(roads)) as pool, Laptop() as laptop:
        servers = [laptop.connect() for _ in roads]
        website.director.step(servers[0])
        connection.close()  # so that no connection of ours spares the next one to open the file from recovering it
        travelling = [pool.submit(travel, *both) for both in zip(roads, servers, strict=True)]
        try:
            took_them = all(warmed_up.acquire(timeout=PATIENCE_SECONDS) for _ in roads)
            sender = laptop.start_sender()
            if await_upload:
                _wait_until(lambda: website.is_uploading() or not sender.is_alive(), "No upload began.")
            all_go.set()
            time.sleep(chance.uniform(0.05, 0.4))
            uploading = website.is_uploading()
            dying.set()
            laptop.kill()
        finally:
            dead.set()
            all_go.set()
    for journey in travelling:
        journey.result()
    if not took_them:
        raise RuntimeError("The server stopped taking results before it was killed.")
    return uploading


def _finish(server: Server, roads: Sequence[Road]) -> None:
    for road in roads:
        road.finish(server)
        _wait_until(road.has_arrived, f"{road.name} were left waiting.")


def _wait_until(condition: Callable[[], bool], otherwise: str, pause: float = 0.02) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not condition():
        if time.monotonic() > deadline:
            raise RuntimeError(otherwise)
        time.sleep(pause)
