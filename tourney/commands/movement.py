"""`tourney movement`: the best movement for a field, or the list to choose from."""

import argparse
import json
import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import asdict

from movements import catalogue
from movements.balance import balance
from movements.movement import Movement
from movements.phrases import counted, span

HELP = "Print a movement for a number of pairs, or list the movements that suit them."
WIDTH = 100


def add_arguments(parser: argparse.ArgumentParser) -> None:
    kinds = ", ".join(family.kind for family in catalogue.FAMILIES)
    parser.add_argument("--pairs", type=int, required=True, metavar="N", help="an odd number makes a half table")
    parser.add_argument("--rounds", type=int, metavar="R", help="exactly this many rounds")
    parser.add_argument("--boards", type=int, metavar="TOTAL", help="about this many boards each (default: 24 to 27)")
    parser.add_argument("--kind", metavar="NAME", help=f"any words from a movement's name: {kinds}")
    parser.add_argument("--winners", type=int, choices=(1, 2), help="one ranking, or one for each direction")
    parser.add_argument("--list", action="store_true", help="list the choices, best first")
    parser.add_argument("--json", action="store_true", help="print JSON for another program")


def run(options: argparse.Namespace) -> None:
    offered = catalogue.options(
        options.pairs, boards=options.boards, rounds=options.rounds, winners=options.winners, kind=options.kind
    )
    if options.json:
        print(json.dumps([_data(one) for one in offered] if options.list else _data(offered[0])))
    else:
        print("\n".join(_choices(offered) if options.list else _schedule(offered[0])))


def _data(movement: Movement) -> dict[str, object]:
    return {**asdict(movement), "balance": float(round(balance(movement), 4))}


def _choices(offered: Sequence[Movement]) -> Iterator[str]:
    rows = [
        [
            one.name,
            f"{one.rounds} x {one.boards_per_round}",
            str(one.rounds * one.boards_per_round),
            str(one.boards),
            str(one.winners),
            counted(one.boards_per_round, "board") if one.phantom else "none",
            f"{float(balance(one)):.1f}",
        ]
        for one in offered
    ]
    return _columns([["Movement", "Rounds", "Boards", "In play", "Winners", "Sit-out", "Balance"], *rows])


def _schedule(movement: Movement) -> Iterator[str]:
    yield (
        f"{movement.name} for {len(movement.pairs)} pairs: {movement.rounds} rounds of "
        f"{counted(movement.boards_per_round, 'board')}, {counted(movement.winners, 'winner')}"
    )
    yield f"{movement.boards} boards in play. Balance {float(balance(movement)):.1f} out of 100."
    yield ""
    for note in movement.notes:
        yield textwrap.fill(note, WIDTH, initial_indent="- ", subsequent_indent="  ", break_on_hyphens=False)
    for number in range(1, movement.rounds + 1):
        seatings = [one for one in movement.seatings if one.round == number]
        seated = {pair for one in seatings for pair in (one.ns, one.ew)}
        yield ""
        yield f"Round {number}" + "".join(f" (pair {pair} sits out)" for pair in movement.pairs if pair not in seated)
        rows = [[str(one.table), one.ns, one.ew, span(one.boards)] for one in seatings]
        yield from _columns([["Table", "N-S", "E-W", "Boards"], *rows])


def _columns(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        yield "  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip()
