"""How the time to score a pairs game grows with its field."""

import random
import time
from collections.abc import Iterator
from dataclasses import replace

from benchmarks.measuring import Figure
from scoring.engine import score
from scoring.game import Entrant, Game, Line, Method
from scoring.outcomes import Result

BOARDS = 26
TABLES = 250
RUNS = 5
# Each may go to either side, so a board has thirty different scores.
_SCORES = (50, 90, 100, 110, 120, 140, 170, 200, 300, 400, 420, 450, 620, 650, 1430)


def run() -> Iterator[Figure]:
    small, large = _game(TABLES), _game(10 * TABLES)
    for method in (Method.MATCHPOINTS, Method.BUTLER, Method.CROSS_IMPS):
        # Turn about, and for equally long, so that a busy moment on the machine cannot favour either size.
        runs = [(_time(small, method, repeats=10), _time(large, method, repeats=1)) for _ in range(RUNS)]
        few, many = map(min, zip(*runs, strict=True))
        yield Figure(f"{method}: {len(large.lines):,} lines, fastest of {RUNS}", many, "ms", 1000)
        yield Figure(f"{method}: {10 * TABLES:,} tables against {TABLES}", many / few, "x", 12)


def _game(tables: int) -> Game:
    luck = random.Random(tables)
    entrants = tuple(Entrant(f"{table}{field}", field=field) for field in ("NS", "EW") for table in range(tables))
    lines = tuple(
        Line(
            board + 1,
            f"{table}NS",
            f"{(table + board // 2) % tables}EW",
            Result.of_score(luck.choice(_SCORES) * luck.choice((1, -1))),
        )
        for table in range(tables)
        for board in range(BOARDS)
    )
    return Game(entrants, lines)


def _time(game: Game, method: Method, repeats: int) -> float:
    """In milliseconds of the processor's time, which other programs disturb less than the clock's."""
    start = time.process_time()
    for _ in range(repeats):
        score(replace(game, method=method))
    return 1000 * (time.process_time() - start) / repeats
