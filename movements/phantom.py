"""Makes a half table by leaving one pair out of a full movement, and finds the pair that is least missed."""

from collections import defaultdict
from dataclasses import replace
from fractions import Fraction
from itertools import combinations

from movements.balance import competition, qf
from movements.movement import Movement, Seating
from movements.phrases import counted

WITHOUT = "-without-"  # in a key, between the full movement's key and the phantom


def without(movement: Movement, phantom: str) -> Movement:
    """Everybody else keeps their number and their seats."""
    first = next(one for one in movement.seatings if phantom in (one.ns, one.ew))
    side, idle = ("North-South", first.ew) if first.ns == phantom else ("East-West", first.ns)
    note = (
        f"There is no pair {phantom}: leave {side} at table {first.table} empty to start with. Whoever is due to meet "
        f"them sits out {counted(movement.boards_per_round, 'board')}, starting with pair {idle}. "
        "The boards move as usual."
    )
    return replace(
        movement,
        key=f"{movement.key}{WITHOUT}{phantom}",
        pairs=tuple(pair for pair in movement.pairs if pair != phantom),
        phantom=phantom,
        seatings=tuple(one for one in movement.seatings if phantom not in (one.ns, one.ew)),
        notes=(*movement.notes, note),
    )


def balances(movement: Movement) -> dict[str, Fraction]:
    """For a movement with one winner, its balance without each pair. Only what that pair's tables add is taken off."""
    twos = list(combinations(movement.pairs, 2))
    index = {two: place for place, (one, other) in enumerate(twos) for two in ((one, other), (other, one))}
    whole = competition(movement.seatings, movement.pairs)
    figures = {pair: whole.copy() for pair in movement.pairs}
    plays: dict[tuple[int, ...], list[Seating]] = defaultdict(list)
    for seating in movement.seatings:
        plays[seating.boards].append(seating)
    for lost in movement.seatings:
        for other in plays[lost.boards]:
            if other is lost:
                continue
            for phantom, idle, same, opposite in (
                (lost.ns, lost.ew, other.ew, other.ns),
                (lost.ew, lost.ns, other.ns, other.ew),
            ):
                left = figures[phantom]
                left[index[other.ns, other.ew]] -= 1
                left[index[idle, same]] -= 1
                left[index[idle, opposite]] += 1
    return {
        phantom: qf([figure for figure, two in zip(left, twos, strict=True) if phantom not in two])
        for phantom, left in figures.items()
    }
