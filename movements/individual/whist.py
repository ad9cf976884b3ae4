"""Whist designs for 9 and 16 players, from finite fields. Those for 8, 12 and 13 are cyclic, and found by search."""

from collections.abc import Iterator
from itertools import product

from movements.individual.design import Design, Table
from movements.individual.rainbow import turned

NAME = "Whist movement"
PERFECT = "Everyone partners everyone else once, and opposes them twice."
_TIMES = ((0, 0, 0, 0), (0, 1, 2, 3), (0, 2, 3, 1), (0, 3, 1, 2))  # in the field of four, where adding is xor


def designs(players: int) -> Iterator[Design]:
    if players == 9:
        yield _nine()
    elif players == 16:
        yield _sixteen()


def _nine() -> Design:
    """The players are a 3 by 3 grid that wraps round. Partners face each other across the one who sits out."""
    tables = (((1, 0), (-1, 0), (0, 1), (0, -1)), ((1, 1), (-1, -1), (1, -1), (-1, 1)))
    rounds = [
        [Table([3 * ((row + down) % 3) + (column + along) % 3 + 1 for down, along in seats], index) for seats in tables]
        for index, (row, column) in enumerate(product(range(3), repeat=2))
    ]
    moves = (
        "Both tables take the next set of boards each round. Players follow their guide cards: in round 2 "
        "player 2 sits out, in round 3 player 3, and so on.",
        PERFECT,
    )
    return Design("whist", NAME, 9, rounds, moves)


def _sixteen() -> Design:
    """The tables are the lines of a 4 by 4 plane, so any two players are at one table once, for three rounds."""
    groupings = [[[4 * x + y + 1 for y in range(4)] for x in range(4)]]
    groupings += [[[4 * x + (slope[x] ^ y) + 1 for x in range(4)] for y in range(4)] for slope in _TIMES]
    rounds = [
        [Table(turned(Table(four, 0), turn), 3 * stage + (at + turn) % 3) for at, four in enumerate(grouping)]
        for stage, grouping in enumerate(groupings)
        for turn in range(3)
    ]
    moves = (
        "The same four play three rounds together. Between them North stays, South goes to West, West to East and "
        "East to South. Table 1 takes the boards from table 2, table 2 from table 3, and table 3 from table 1. "
        "Table 4 always shares with table 1.",
        "After every third round, players follow their guide cards to new tables. Put the next three sets on tables "
        "1, 2 and 3.",
        PERFECT,
    )
    return Design("whist", NAME, 16, rounds, moves)
