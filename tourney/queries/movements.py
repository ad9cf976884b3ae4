"""The movements to offer a director."""

from contextlib import suppress

from movements.catalogue import by_key, options
from movements.movement import Movement, MovementError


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
