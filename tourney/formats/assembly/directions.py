"""What the directions in which pairs sit show of a file that does not say: one winner or two, or a teams event."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from scoring.game import Line
from tourney.formats.assembly.draft import DraftLine
from tourney.formats.errors import Diagnostics
from tourney.formats.messages import Message, Option


def winners_of(lines: Sequence[Line], places: Sequence[str], diagnostics: Diagnostics) -> int:
    """An arrow switch turns most of a section round, on purpose. A table that sits the wrong way is an accident."""
    north_south, east_west = Counter(line.ns for line in lines), Counter(line.ew for line in lines)
    turned = north_south.keys() & east_west.keys()
    if not turned:
        return 2
    if any(north_south[pair] == east_west[pair] for pair in turned):
        return 1
    usually_north = {pair for pair in north_south if north_south[pair] > east_west[pair]}
    if any((line.ns in usually_north) == (line.ew in usually_north) for line in lines):
        return 1  # two pairs of one direction meet, as in a Howell
    switched = [at for at, line in enumerate(lines) if line.ew in usually_north]
    if _is_arrow_switch(lines, [lines[at] for at in switched]):
        return 1
    first = lines[switched[0]]
    words = f"Pairs {first.ns} and {first.ew} sit the other way round here. Most never do, so there are two winners. "
    diagnostics.warn(Message(words, "For one ranking, use ", Option("winners", 1), "."), places[switched[0]])
    return 2


def _is_arrow_switch(lines: Sequence[Line], switched: Sequence[Line]) -> bool:
    everyone = _pairs_by_section(lines)
    return any(2 * len(pairs) >= len(everyone[section]) for section, pairs in _pairs_by_section(switched).items())


def _pairs_by_section(lines: Sequence[Line]) -> dict[tuple[int, str], set[str]]:
    pairs: dict[tuple[int, str], set[str]] = defaultdict(set)
    for line in lines:
        pairs[line.session, line.section].update((line.ns, line.ew))
    return pairs


def looks_like_teams(lines: Sequence[DraftLine]) -> bool:
    """Nearly every row has a twin with the sides swapped. Pairs numbered apart meet their own number instead."""
    if {line.ns for line in lines}.isdisjoint([line.ew for line in lines]):
        return False
    seats = {(line.session, line.board, line.ns, line.ew) for line in lines}
    twins = sum((session, board, ew, ns) in seats for session, board, ns, ew in seats if ns != ew)
    return 5 * twins > 4 * len(seats)
