"""The movements to offer a director."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from movements.catalogue import by_key, candidates, options
from movements.late import Room, rooms_in
from movements.movement import Movement, MovementError, Seating
from tourney.models import Section
from tourney.queries.numbers import Numbers
from tourney.queries.plan import tables_of

PLAUSIBLE_BOARDS = range(6, 37)


def movements_for(*, pairs: int, boards: int | None, winners: int | None, like: str = "") -> list[Movement]:
    """Best first. With no other wish, the movement whose key is `like` leads, or else the nearest thing to it."""
    offered = options(pairs, boards=boards, winners=winners)
    if like and boards is None and winners is None:
        with suppress(MovementError):
            first = by_key(like)
            if len(first.pairs) != pairs:
                first = options(pairs, boards=first.rounds * first.boards_per_round, winners=first.winners)[0]
            return [first, *(movement for movement in offered if movement.key != first.key)]
    return offered


def movements_for_sections(
    *, pairs: int, sections: int, boards: int | None, winners: int | None, like: Sequence[Section] = ()
) -> list[list[Movement]]:
    """For each section. They keep the sizes of `like` if those fit, or else are as even as whole tables allow."""
    sizes = [section.places.count() for section in like]
    if (len(sizes), sum(sizes)) != (sections, pairs):
        tables, larger = divmod(pairs // 2, sections)
        sizes = [2 * (tables + (index < larger)) for index in range(sections)]
        sizes[-1] += pairs % 2
    keys = [section.movement_key for section in like] + [""] * sections
    return [
        movements_for(pairs=size, boards=boards, winners=winners, like=key)
        for size, key in zip(sizes, keys, strict=False)
    ]


def rooms_for_a_late_pair(section: Section) -> list[Room]:
    try:
        movement = by_key(section.movement_key)
    except MovementError:
        return []
    # The stored plan may have been changed since it was laid out.
    pairs = {key: number.removeprefix(section.letter) for key, number in Numbers(section).full.items()}
    seatings = (
        Seating(one.round, one.table, pairs[one.ns], pairs[one.ew], tuple(one.boards)) for one in tables_of(section)
    )
    return rooms_in(replace(movement, pairs=tuple(pairs.values()), seatings=tuple(seatings)))


def other_movements(section: Section) -> list[Movement]:
    """What the room could be playing instead: much the same field, and rounds of much the same length."""
    pairs = section.places.count()
    each = max((len(boards) for boards in section.seatings.values_list("boards", flat=True)), default=3)
    return [
        one.movement()
        for count in (pairs, pairs + 1, pairs - 1, pairs + 2, pairs - 2)
        for one in candidates(count)
        if abs(one.size.boards_per_round - each) <= (count == pairs)
        and one.size.played in PLAUSIBLE_BOARDS
        and one.key != section.movement_key
    ]
