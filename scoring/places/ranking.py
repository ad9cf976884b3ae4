"""Places. Equal scores share the best place, and later places are skipped: 1, 2, 2, 4."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import groupby
from operator import itemgetter, truediv

from scoring.exact import total
from scoring.game import Entrant, Game, Stratum
from scoring.scored import Placing, Standing

Merit = Callable[[Standing], Fraction]  # the more, the better
_FIRST = itemgetter(0)
_FIELD_ORDER = {"NS": 0, "EW": 1}


def natural(text: str) -> list[tuple[int, str]]:
    """A sort key that puts pair 2 before pair 10."""
    if text.isdecimal():
        return [(len(text), text)]
    return [(len(part), part) if part.isdigit() else (0, part) for part in re.findall(r"\d+|\D+", text)]


def has_played(standing: Standing) -> bool:
    """A match or a bye may be known by its VPs alone, with no count of its boards."""
    record = standing.record
    return bool(standing.boards or standing.raw or (record and record.won + record.drawn + record.lost))


def with_short_marked(game: Game, standings: Iterable[Standing], spared: Collection[str] = ()) -> list[Standing]:
    """Fewer than half of the most boards played earn no place. Sections may differ in length, so each has its own."""
    marked = list(standings)
    if not game.rules.half_boards:
        return marked
    most: dict[str, int] = defaultdict(int)
    for standing in marked:
        most[standing.entrant.section] = max(most[standing.entrant.section], standing.boards)
    for index, standing in enumerate(marked):
        entrant = standing.entrant
        full = most[entrant.section]
        if 0 < 2 * standing.boards < full and not entrant.ranked_if_short and entrant.id not in spared:
            marked[index] = standing._replace(short_of=full)
    return marked


def _maximums_differ(standings: Sequence[Standing]) -> bool:
    played = (standing for standing in standings if standing.percent is not None and has_played(standing))
    return len({standing.maximum.as_integer_ratio() for standing in played}) > 1


def total_merit(standings: Sequence[Standing]) -> Merit:
    """Totals decide, unless they are out of different maximums."""
    if _maximums_differ(standings):
        return lambda standing: standing.percent or Fraction(0)
    return lambda standing: standing.score


def session_merit(standings: Sequence[Standing]) -> Merit:
    """As `total_merit`, without the carry-over."""
    if _maximums_differ(standings):
        return lambda standing: standing.own_session_percent or Fraction(0)
    return lambda standing: standing.score - standing.carry_over


def rank_merit(standing: Standing) -> Fraction:
    """For standings from matches, where a tie that was broken stays broken."""
    return Fraction(-(standing.rank or 0))


def _levels(standings: Sequence[Standing], merit: Merit) -> Iterator[list[Standing]]:
    """Best first, with equals together and in the order given."""
    # The float is quick to compare, and the fraction decides where two floats are equal.
    keys = [(truediv(*exact.as_integer_ratio()), exact) for exact in map(merit, standings)]
    for _, level in groupby(sorted(zip(keys, standings, strict=True), key=_FIRST, reverse=True), _FIRST):
        yield [standing for _, standing in level]


def places(group: Iterable[Standing], merit: Merit) -> dict[str, Placing]:
    """By id, best first, for those who have played and are eligible."""
    found: dict[str, Placing] = {}
    for level in _levels([standing for standing in group if standing.eligible and has_played(standing)], merit):
        found |= dict.fromkeys([standing.entrant.id for standing in level], Placing(len(found) + 1, len(level) > 1))
    return found


def shared(
    group: Sequence[Standing], merit: Merit, paid: int, worth: Callable[[int], Fraction]
) -> Iterator[tuple[str, Fraction]]:
    """A tie that starts within the paid places shares the worth of every place that it covers."""
    found = places(group, merit)
    level = Counter(place.rank for place in found.values())
    shares = {rank: total(map(worth, range(rank, rank + size))) / size for rank, size in level.items() if rank <= paid}
    return ((key, shares[place.rank]) for key, place in found.items() if place.rank in shares)


def groups(standings: Iterable[Standing], key: Callable[[Entrant], Hashable]) -> list[list[Standing]]:
    found = defaultdict(list)
    for standing in standings:
        found[key(standing.entrant)].append(standing)
    return list(found.values())


def by_stratum(strata: Sequence[Stratum], standings: Sequence[Standing]) -> Iterator[tuple[Stratum, list[Standing]]]:
    """From the top, each with everyone in it or below it. A game without strata has one, with no name."""
    depths = {stratum.name: depth for depth, stratum in enumerate(strata)}
    for depth, stratum in enumerate(strata or [Stratum("")]):
        yield stratum, [standing for standing in standings if depths.get(standing.entrant.stratum, 0) >= depth]


def ranked(standings: Iterable[Standing]) -> tuple[Standing, ...]:
    """Field by field, best first. Then, with no place, come the ineligible and those with no board yet."""
    listed = list(standings)
    merit = total_merit(listed)
    order: list[Standing] = []
    fields = groups(listed, lambda entrant: entrant.field)
    for field in sorted(fields, key=lambda field: _FIELD_ORDER.get(field[0].entrant.field, 2)):
        parts = defaultdict(list)
        for standing in field:
            parts[not has_played(standing), not standing.eligible].append(standing)
        for unplaced, part in sorted(parts.items()):
            order += _in_order(part, merit, placed=not any(unplaced))
    return tuple(order)


def _in_order(standings: Sequence[Standing], merit: Merit, *, placed: bool) -> list[Standing]:
    order: list[Standing] = []
    for level in _levels(standings, merit):
        rank, tied = len(order) + 1, len(level) > 1
        if tied:
            level.sort(key=lambda standing: natural(standing.entrant.id))
        order += [standing._replace(rank=rank, tied=tied) for standing in level] if placed else level
    return order
