"""Places. Equal scores share the best place, and later places are skipped: 1, 2, 2, 4."""

import re
from collections.abc import Iterable
from dataclasses import replace
from itertools import groupby

from scoring.scored import Standing

_FIELD_ORDER = {"NS": 0, "EW": 1}


def natural(text: str) -> list[tuple[int, str]]:
    """A sort key that puts pair 2 before pair 10."""
    return [(len(part), part) if part.isdigit() else (0, part) for part in re.findall(r"\d+|\D+", text)]


def _has_played(standing: Standing) -> bool:
    """A match or a bye may be known by its VPs alone, with no count of its boards."""
    record = standing.record
    return bool(standing.boards or standing.raw or (record and record.won + record.drawn + record.lost))


def ranked(standings: Iterable[Standing]) -> tuple[Standing, ...]:
    """Field by field, best first. An entrant with no board yet comes last and has no place."""
    order = sorted(standings, key=lambda standing: natural(standing.entrant.id))
    order.sort(key=lambda standing: standing.score, reverse=True)
    order.sort(key=lambda standing: (_FIELD_ORDER.get(standing.entrant.field, 2), not _has_played(standing)))
    placed: list[Standing] = []
    for _, field in groupby(order, key=lambda standing: standing.entrant.field):
        start = len(placed)
        for (played, _), group in groupby(field, key=lambda standing: (_has_played(standing), standing.score)):
            equals = list(group)
            rank = len(placed) - start + 1
            placed += [replace(one, rank=rank, tied=len(equals) > 1) if played else one for one in equals]
    return tuple(placed)
