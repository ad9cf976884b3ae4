"""Victory-point scales: what a margin of IMPs is worth over a match of some length."""

import re
from bisect import bisect_right
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cache, lru_cache, partial
from itertools import pairwise
from math import ceil, floor, log, sqrt
from typing import NamedTuple

from scoring.errors import ScoringError
from scoring.exact import Exact, rounded

LONGEST_MATCH = 256
NO_VPS = "imps"  # in place of a scale: teams are ranked by their net IMPs


class Band(NamedTuple):
    least: int  # the smallest margin in it
    winner: Fraction
    loser: Fraction


class Scale(NamedTuple):
    name: str
    label: str
    table: Callable[[int], Sequence[Band]]
    longest: int = LONGEST_MATCH
    places: int = 0  # decimals always shown
    halves: int = 1  # 2 for teams of eight, whose match is scored as one of twice its boards

    def bands(self, boards: int) -> Sequence[Band]:
        if not 1 <= boards <= LONGEST_MATCH:
            raise ScoringError(f"A match has from 1 to {LONGEST_MATCH} boards.")
        counted = f" Teams of eight count {boards} boards as {2 * boards}." if self.halves > 1 else ""
        boards *= self.halves
        if boards > LONGEST_MATCH:
            raise ScoringError(f"No scale goes beyond {LONGEST_MATCH} boards.{counted}")
        if boards > self.longest:
            others = ", ".join(scale.name for scale in SCALES.values() if boards <= scale.longest)
            raise ScoringError(
                f"The {self.name} scale stops at {self.longest} boards.{counted} For {boards}, use one of: {others}."
            )
        return self.table(boards)

    def points(self, margin: Exact, boards: int) -> Fraction:
        """One side's VPs for its own margin. Part of an IMP goes to the nearest whole, and a half away from a draw."""
        bands = self.bands(boards)
        band = bands[bisect_right(bands, int(abs(rounded(margin, 0))), key=lambda band: band.least) - 1]
        return band.winner if margin > 0 else band.loser

    def most(self, boards: int) -> Fraction:
        return self.bands(boards)[-1].winner


# By the longest match that a column covers: the least margin for each step above a draw.
_ACBL_20 = {
    8: (1, 3, 5, 8, 11, 14, 17, 20, 24, 28),
    11: (1, 3, 6, 10, 14, 18, 22, 26, 31, 36),
    15: (1, 4, 7, 11, 15, 20, 25, 30, 36, 42),
    20: (2, 5, 9, 14, 19, 25, 32, 39, 47, 56),
    27: (3, 7, 12, 18, 25, 33, 42, 51, 61, 72),
    36: (4, 9, 15, 22, 30, 39, 49, 60, 72, 85),
}
_ACBL_30 = {
    8: (1, 2, 3, 4, 5, 7, 9, 11, 14, 17, 20, 24, 28),
    11: (1, 2, 3, 5, 7, 9, 12, 15, 18, 22, 26, 31, 36),
}
_RATIO = ((sqrt(5) - 1) / 2) ** 3  # the WBF's curve is built on the golden section


def _whole(leasts: Sequence[int], most: int) -> list[Band]:
    """A draw, then whole VPs that end at `most`."""
    winners = (most // 2, *range(most - len(leasts) + 1, most + 1))
    return [Band(least, Fraction(won), Fraction(most - won)) for least, won in zip((0, *leasts), winners, strict=True)]


@cache
def _acbl(most: int, boards: int) -> Sequence[Band]:
    columns = _ACBL_20 if most == 20 else _ACBL_30
    return _whole(columns[min(longest for longest in columns if longest >= boards)], most)


@cache
def _continuous(boards: int) -> Sequence[Band]:
    blitz = 15 * sqrt(boards)
    curve = (10 + 10 * (1 - _RATIO ** (margin / blitz)) / (1 - _RATIO) for margin in range(ceil(blitz) + 1))
    cents = [min(floor(100 * value + 0.5), 2000) for value in curve]
    # No IMP may be worth more than the one before it.
    while dip := next((at for at in range(1, len(cents) - 1) if 2 * cents[at] < cents[at - 1] + cents[at + 1]), 0):
        cents[dip] += 1
    cents = cents[: cents.index(2000) + 1]
    return [Band(margin, Fraction(won, 100), Fraction(2000 - won, 100)) for margin, won in enumerate(cents)]


@cache
def _discrete(boards: int) -> Sequence[Band]:
    blitz = 15 * sqrt(boards)
    uppers = [floor(blitz * log(1 - (1 - _RATIO) * (step + 0.5) / 10) / log(_RATIO)) for step in range(10)]
    while True:
        # No band may be narrower than the one before it. The draw's band covers both signs.
        widths = [2 * uppers[0] + 1, *(high - low for low, high in pairwise(uppers))]
        wide = next((at for at in range(9) if widths[at + 1] < widths[at] and widths[at] > 1), None)
        if wide is None:
            return _whole([upper + 1 for upper in uppers], 20)
        uppers[wide] -= 1


def _win_loss(boards: int) -> Sequence[Band]:
    return [
        Band(0, Fraction(1, 2), Fraction(1, 2)),
        Band(1, Fraction(3, 4), Fraction(1, 4)),
        Band(3, Fraction(1), Fraction(0)),
    ]


SCALES = {
    scale.name: scale
    for scale in (
        Scale("acbl-20", "ACBL 20-point scale", partial(_acbl, 20), longest=max(_ACBL_20)),
        Scale("acbl-30", "ACBL 30-point scale", partial(_acbl, 30), longest=max(_ACBL_30)),
        Scale("wbf-continuous", "WBF continuous 20-point scale", _continuous, places=2),
        Scale("wbf-discrete", "WBF discrete 20-point scale", _discrete),
        Scale("win-loss", "win-loss (¾ for a win by 1 or 2)", _win_loss),
    )
}
_VPS = r"([0-9]{1,3}(?:\.[0-9]{1,2})?)"
_BAND = rf"([0-9]{{1,5}}) *(?:- *([0-9]{{1,5}})|\+)? *[:=\s]\s*{_VPS} *- *{_VPS}"


@lru_cache(maxsize=64)
def scale_of(text: str) -> Scale:
    """A scale's name, or a club's own bands: "0: 10-10, 1-2: 11-9, 3+: 12-8"."""
    if found := SCALES.get(text.strip().lower()):
        return found
    if not re.match(r"\s*[0-9]", text):
        raise ScoringError(
            f"There is no scale called “{text}”. Use {', '.join(SCALES)}, or bands like “0: 10-10, 1+: 20-0”."
        )
    bands: list[Band] = []
    expected: int | None = 0
    for part in filter(None, map(str.strip, re.split(r"[,;\n]", text.replace("–", "-")))):
        match = re.fullmatch(_BAND, part)
        if not match:
            raise ScoringError(f"“{part}” is not a band. Write the margins and then the VPs, like “3-4: 12-8”.")
        band = Band(int(match[1]), Fraction(match[3]), Fraction(match[4]))
        _check(band, bands, expected, part)
        if match[2] and int(match[2]) < band.least:
            raise ScoringError(f"“{part}” runs backwards. Write the smaller margin first.")
        bands.append(band)
        expected = int(match[2]) + 1 if match[2] else None
    return Scale(text, "club’s own scale", lambda boards: bands)


def _check(band: Band, earlier: Sequence[Band], expected: int | None, part: str) -> None:
    if expected not in (None, band.least):
        raise ScoringError(f"“{part}” should start at a margin of {expected}.")
    if not earlier and band.winner != band.loser:
        raise ScoringError(f"“{part}” includes a draw, so both sides must get the same.")
    if earlier and (
        band.least <= earlier[-1].least or band.winner < earlier[-1].winner or band.loser > earlier[-1].loser
    ):
        raise ScoringError(f"“{part}” is out of order. Margins and the winner’s VPs go up, and the loser’s go down.")
