"""A club's own movement, made from nothing but its seatings.

`verify` holds our movements to a higher standard. A club may well meet opponents twice, or duplicate its boards, so
here only what cannot be played or scored is a fault.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from movements.errors import MovementError
from movements.movement import Movement, Seating
from movements.phrases import counted, listed

KIND = "own"
MOST_FAULTS_NAMED = 3


def numbered_by_direction(seatings: Sequence[Seating]) -> bool:
    """Whether North-South 1 and East-West 1 are two pairs. One slip in a Howell must not make it look so."""
    north = {(one.round, one.ns) for one in seatings}
    return 2 * sum((one.round, one.ew) in north for one in seatings) > len(seatings)


def labelled(seatings: Sequence[Seating], *, by_direction: bool | None = None) -> list[Seating]:
    """Bare pair numbers gain NS or EW where there are two rankings."""
    if by_direction is None:
        by_direction = numbered_by_direction(seatings)
    apart = {one.ns for one in seatings}.isdisjoint(one.ew for one in seatings)
    if not (by_direction or apart or not all((one.ns + one.ew).isdecimal() for one in seatings)):
        return list(seatings)
    return [
        replace(one, ns=one.ns + "NS" * one.ns.isdecimal(), ew=one.ew + "EW" * one.ew.isdecimal()) for one in seatings
    ]


def checked(name: str, seatings: Sequence[Seating]) -> Movement:
    """The seatings are `labelled`."""
    if not seatings:
        raise MovementError("No table has both its pairs and its boards.")
    refuse([*clashes(seatings), *_gaps(seatings), *_directions(seatings)])
    movement = assembled(name, seatings)
    if len(movement.pairs) < 3:
        raise MovementError("A movement needs at least 3 pairs.")
    return movement


def refuse(faults: Sequence[str]) -> None:
    if faults:
        more = [f"There are {len(faults)} faults in all."] * (len(faults) > MOST_FAULTS_NAMED)
        raise MovementError(" ".join([*faults[:MOST_FAULTS_NAMED], *more]))


def assembled(name: str, seatings: Sequence[Seating], key: str = "") -> Movement:
    pairs = sorted({pair for one in seatings for pair in (one.ns, one.ew)}, key=_order)
    winners = 1 if pairs[0].isdecimal() else 2
    per_round = Counter(one.round for one in seatings)
    half_table = all(2 * tables == len(pairs) - 1 for tables in per_round.values())
    return Movement(
        key=key,
        kind=KIND,
        name=name,
        pairs=tuple(pairs),
        tables=max((len(pairs) + 1) // 2, *(one.table for one in seatings)),
        rounds=max(per_round),
        boards_per_round=Counter(len(one.boards) for one in seatings).most_common(1)[0][0],
        boards=len({board for one in seatings for board in one.boards}),
        winners=winners,
        seatings=tuple(sorted(seatings, key=lambda one: (one.round, one.table))),
        phantom=_vacancy(pairs, winners) if half_table else None,
        notes=("This is the club’s own movement. Move by the table cards.", *cautions(seatings)),
        copies=_copies(seatings),
    )


def one_pair_fewer(movement: Movement) -> Movement | None:
    """None where pairs already sit out. The phantom is the last pair that never moves, so that its table is spare."""
    if len(movement.pairs) < 4 or 2 * len(movement.seatings) != len(movement.pairs) * movement.rounds:
        return None
    tables = defaultdict(set)
    for one in movement.seatings:
        tables[one.ns].add(one.table)
        tables[one.ew].add(one.table)
    phantom = max(movement.pairs, key=lambda pair: (len(tables[pair]) == 1, _order(pair)))
    fewer = assembled(movement.name, [one for one in movement.seatings if phantom not in (one.ns, one.ew)])
    if len(fewer.pairs) != len(movement.pairs) - 1:
        return None
    return replace(fewer, tables=movement.tables, phantom=phantom)


def clashes(seatings: Sequence[Seating]) -> Iterator[str]:
    """What cannot be played, each with its round and table."""
    used = set()
    seats: dict[tuple[int, str], int] = {}
    played: dict[str, dict[int, int]] = defaultdict(dict)
    for one in sorted(seatings, key=lambda one: (one.round, one.table)):
        if (one.round, one.table) in used:
            yield _at(one, "the table is listed twice")
            continue
        used.add((one.round, one.table))
        for pair in (one.ns, one.ew):
            if table := seats.get((one.round, pair)):
                yield _at(
                    one, f"pair {pair} " + ("plays itself" if table == one.table else f"is also at table {table}")
                )
            elif again := played[pair].keys() & one.boards:
                yield _at(one, f"pair {pair} has played board {min(again)} in round {played[pair][min(again)]}")
            seats[one.round, pair] = one.table
            played[pair] = dict.fromkeys(one.boards, one.round) | played[pair]


def cautions(seatings: Sequence[Seating]) -> Iterator[str]:
    """What can be played, but may be a slip."""
    meetings: dict[frozenset[str], int] = {}
    for one in sorted(seatings, key=lambda one: one.round):
        if (first := meetings.setdefault(frozenset((one.ns, one.ew)), one.round)) != one.round:
            yield f"Some pairs meet again: {one.ns} and {one.ew} do, in rounds {first} and {one.round}."
            break
    if (copies := _copies(seatings)) > 1:
        yield f"So many tables play the same boards at once that you need at least {copies} copies of them."
    rounds = len({one.round for one in seatings})
    appearances = Counter(pair for one in seatings for pair in (one.ns, one.ew))
    if idle := sorted((pair for pair, count in appearances.items() if rounds - count > 1), key=_order):
        most = counted(rounds - min(appearances.values()), "round")
        yield f"Some pairs sit out more than once, for up to {most}: {listed(idle)}."


def _copies(seatings: Sequence[Seating]) -> int:
    """The fewest that give every table a board to play."""
    tables = Counter((one.round, one.boards) for one in seatings)
    return max((-(-count // len(boards)) for (_, boards), count in tables.items()), default=1)


def _gaps(seatings: Sequence[Seating]) -> Iterator[str]:
    rounds = {one.round for one in seatings}
    for one in seatings:
        if one.round > 1 and one.round - 1 not in rounds:
            yield _at(one, f"nobody plays in round {one.round - 1}")
            return


def _directions(seatings: Sequence[Seating]) -> Iterator[str]:
    for one in seatings:
        if one.ns.endswith("EW") or one.ew.endswith("NS"):
            pair = one.ns if one.ns.endswith("EW") else one.ew
            yield _at(one, f"pair {pair} changes direction. For an arrow switch, give every pair a number of its own")
            return


def _vacancy(pairs: Sequence[str], winners: int) -> str:
    side = "" if winners == 1 else min(("NS", "EW"), key=lambda side: sum(pair.endswith(side) for pair in pairs))
    first = min(_order(pair)[1] for pair in pairs if pair.endswith(side))
    return next(pair for step in range(len(pairs) + 1) if (pair := f"{first + step}{side}") not in pairs)


def _order(pair: str) -> tuple[bool, int]:
    return pair.endswith("EW"), int(re.sub("[^0-9]", "", pair) or 0)


def _at(seating: Seating, fault: str) -> str:
    return f"Round {seating.round}, table {seating.table}: {fault}."
