"""Penalties and carry-over, which are added to a total after its boards or matches."""

from collections import defaultdict
from collections.abc import Iterable
from fractions import Fraction

from scoring.exact import brief, total
from scoring.game import Adjustment, Game
from scoring.wording import signed


def adjustments_by_entrant(game: Game) -> dict[str, list[Adjustment]]:
    found = defaultdict(list)
    for adjustment in game.adjustments:
        found[adjustment.entrant].append(adjustment)
    return found


def carried(adjustments: Iterable[Adjustment]) -> Fraction:
    return total(one.points for one in adjustments if one.carry_over)


def adjustment_sentences(adjustments: Iterable[Adjustment]) -> list[str]:
    sentences = []
    for one in adjustments:
        name = "Carry-over" if one.carry_over else "Penalty" if one.points < 0 else "Adjustment"
        reason = f" ({one.reason})" if one.reason else ""
        points = f"{brief(one.points)} of {brief(one.out_of)}" if one.out_of else signed(one.points)
        sentences.append(f"{name}{reason}: {points}.")
    return sentences
