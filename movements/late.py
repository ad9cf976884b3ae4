"""Making room for a pair who arrive after play has begun."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace

from movements.movement import Movement, Seating


@dataclass(frozen=True)
class Room:
    """A movement for one pair more, in which everybody else keeps their number."""

    label: str
    movement: Movement


def rooms_in(movement: Movement) -> list[Room]:
    """Best first."""
    return list(_phantom(movement))


def _phantom(movement: Movement) -> Iterator[Room]:
    """The late pair stay at the empty table, and meet whoever would have sat out."""
    late = movement.phantom
    if late is None:
        return
    seated = {(one.round, pair) for one in movement.seatings for pair in (one.ns, one.ew)}
    idle = {round: pair for pair in movement.pairs for round, _ in sorted(seated) if (round, pair) not in seated}
    busy = {(one.round, one.table) for one in movement.seatings}
    added = []
    for round, boards in _sets_for(movement, idle).items():
        table = next(table for table in range(1, movement.tables + 2) if (round, table) not in busy)
        added.append(
            Seating(round, table, *((idle[round], late) if late.endswith("EW") else (late, idle[round])), boards)
        )
    full = replace(
        movement,
        key=movement.key.replace(f"-{len(movement.pairs)}p-", f"-{len(movement.pairs) + 1}p-"),
        pairs=(*movement.pairs, late),
        phantom=None,
        seatings=tuple(sorted([*movement.seatings, *added], key=lambda one: (one.round, one.table))),
        notes=tuple(note for note in movement.notes if not re.match(r"Table [0-9]+ .*\bsits?\b", note)),
    )
    yield Room(f"They take the empty place, as pair {late}, and nobody sits out", full)


def _sets_for(movement: Movement, idle: dict[int, str]) -> dict[int, tuple[int, ...]]:
    """A different set for each round, new to the pair sitting out; where possible, one that no table is using."""
    import rustworkx  # slow to load, and seldom needed

    plays = Counter(one.boards for one in movement.seatings)
    seen = {(pair, one.boards) for one in movement.seatings for pair in (one.ns, one.ew)}
    in_use = {(one.round, one.boards) for one in movement.seatings}
    rounds, sets = list(idle), list(plays)
    graph: rustworkx.PyGraph[None, int] = rustworkx.PyGraph()
    graph.add_nodes_from([None] * (len(rounds) + len(sets)))
    for row, round in enumerate(rounds):
        for column, boards in enumerate(sets, len(rounds)):
            if (idle[round], boards) not in seen:
                graph.add_edge(
                    row, column, 1000 * ((round, boards) not in in_use) + movement.tables - plays[boards] + 1
                )
    matched = map(sorted, rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int))
    return {rounds[row]: sets[column - len(rounds)] for row, column in matched}
