"""The rainbow: each seat moves by a step of its own, so at a prime number of tables nobody meets twice."""

from collections.abc import Iterator

from movements.individual.design import Design, Table
from movements.phrases import listed

PRIMES = (5, 7, 11, 13)
_STEPS = (0, 2, 1, -2)  # tables up, for North, South, East and West. The boards go down one
_ROVER_STEP = 3  # unlike all of those, except at five tables
_SEATS = ("North", "South", "East", "West")


def designs(players: int) -> Iterator[Design]:
    tables, rovers = divmod(players, 4)
    if tables not in PRIMES or (rovers and tables == 5):
        return
    rounds = [_round(number, tables, rovers) for number in range(tables)]
    moves = (
        "After each round North stays, East goes up one table, South goes up two and West goes down two. "
        f"The boards go down one. Table 1 comes after table {tables}.",
        "Nobody meets the same player twice.",
    )
    if not rovers:
        yield Design("rainbow", "Rainbow", players, rounds, moves)
        yield _with_three_partners(players, tables)
        return
    seats = listed(f"{4 * tables + rover} sits {_SEATS[rover]}" for rover in range(1, rovers + 1))
    roving = (
        f"A rover goes up {_ROVER_STEP} tables each round and takes the same seat there: {seats}. "
        "The player who was due in that seat sits out, then moves on from it as usual."
    )
    yield Design("rainbow", f"Rainbow with {'rovers' if rovers > 1 else 'a rover'}", players, rounds, (*moves, roving))


def _round(number: int, count: int, rovers: int) -> list[Table]:
    seats = [
        [seat * count + (at - step * number) % count + 1 for seat, step in enumerate(_STEPS)] for at in range(count)
    ]
    for rover in range(1, rovers + 1):
        seats[(rover - 1 + _ROVER_STEP * number) % count][rover] = 4 * count + rover
    return [Table(players, (at + number) % count) for at, players in enumerate(seats)]


def _with_three_partners(players: int, count: int) -> Design:
    rounds = []
    for number in range(count):
        tables = _round(number, count, 0)
        for turn in range(3):
            rounds.append([Table(turned(table, turn), 3 * table.set + turn) for table in tables])
    moves = (
        "Give each table the next two sets as well, since the same four play three rounds together. Between those "
        "rounds North stays, South goes to West, West to East and East to South.",
        "After every third round, go back to the seat in which you joined the table. Then North stays, East goes up "
        "one table, South goes up two and West goes down two. "
        f"The three sets go down one. Table 1 comes after table {count}.",
    )
    return Design("rainbow-three", "Rainbow, three partners at each table", players, rounds, moves)


def turned(table: Table, turn: int) -> list[int]:
    """North's three partners in turn."""
    north, *others = table.players
    return [north, *others[turn:], *others[:turn]]
