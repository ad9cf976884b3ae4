"""Double dummy by endplay, which is slow to load and to run, and so is kept in a child process.

Run as a module, this is the child: it answers each deal on its input with a line of tricks, until the input closes.
"""

import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from importlib.util import find_spec
from pathlib import Path

from scoring.cards.deal import Deal
from scoring.cards.records import CELLS, DoubleDummy


def available() -> bool:
    return find_spec("endplay") is not None


@contextmanager
def solver() -> Iterator[Callable[[Deal], DoubleDummy]]:
    """The function raises `OSError` if the child has stopped."""
    command, root = [sys.executable, "-m", __name__], Path(__file__).parents[2]
    with subprocess.Popen(command, cwd=root, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="ascii") as child:

        def solve(deal: Deal) -> DoubleDummy:
            assert child.stdin and child.stdout
            print(deal, file=child.stdin, flush=True)
            tricks = child.stdout.readline().split()
            if len(tricks) != len(CELLS):
                raise ChildProcessError("The double-dummy solver stopped.")
            return DoubleDummy(tuple(map(int, tricks)))

        yield solve


def _answer() -> None:
    from endplay import _dds, dds, types

    _dds.SetMaxThreads(1)  # the other cores are for scoring
    for line in sys.stdin:
        table = dds.calc_dd_table(types.Deal(line.strip()))
        print(*(table[types.Denom.find(strain), types.Player.find(seat)] for seat, strain in CELLS), flush=True)


if __name__ == "__main__":
    with suppress(KeyboardInterrupt, BrokenPipeError):  # the server was stopped
        _answer()
