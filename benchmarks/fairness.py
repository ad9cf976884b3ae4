"""The fairest movement for sizes inside and outside the catalogue, in plain Python."""

import time
from collections.abc import Iterator

from benchmarks.measuring import Figure
from movements.catalogue import options

# Odd fields are the slower, having a phantom to choose as well.
INSIDE = ((9, 6), (17, 12), (23, 13), (27, 14))
OUTSIDE = ((13, 6), (17, 8), (19, 15), (23, 9), (27, 18), (29, 15), (33, 13), (35, 18), (41, 12), (49, 18))


def run() -> Iterator[Figure]:
    for label, sizes, limit in (("in the catalogue", INSIDE, 200), ("searched on demand", OUTSIDE, 5000)):
        slowest = max(_time(pairs, rounds) for pairs, rounds in sizes)
        yield Figure(f"fairest movement, {label}, slowest of {len(sizes)} sizes", slowest, "ms", limit)


def _time(pairs: int, rounds: int) -> float:
    start = time.process_time()
    options(pairs, rounds=rounds, fairest=True)
    return 1000 * (time.process_time() - start)
