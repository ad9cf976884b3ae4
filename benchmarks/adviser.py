"""The adviser's list, described as the page shows it."""

import time
from collections.abc import Iterator

from benchmarks.measuring import Figure
from movements.advice import Advice
from movements.catalogue import options
from movements.sections import divided


def run() -> Iterator[Figure]:
    for label, winners in (("no wishes", None), ("one winner", 1)):
        slowest = max(_time(pairs, winners) for pairs in range(4, 51))
        yield Figure(f"adviser's list, {label}, slowest of 4 to 50 pairs", slowest, "ms", 200)


def _time(pairs: int, winners: int | None) -> float:
    start = time.process_time()
    for movement in (*options(pairs, winners=winners), *divided(pairs, winners=winners)):
        _ = Advice(movement).lines
    return 1000 * (time.process_time() - start)
