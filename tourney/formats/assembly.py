"""From a draft to a game's entrants and lines, with the checks that need the whole file."""

from collections import Counter
from collections.abc import Mapping, Sequence
from statistics import median

from scoring.boards import Side
from scoring.game import ALL, Entrant, Line
from scoring.ranking import natural
from tourney.formats.draft import Draft, DraftPair
from tourney.formats.errors import Faults
from tourney.formats.limits import MAX_PAIRS
from tourney.formats.numbering import Numbering, numbering_of

_APART = "If the two directions are numbered apart, write the pairs as 1NS and 1EW."


def assemble(
    draft: Draft, faults: Faults, *, winners: int | None, replays_allowed: int = 0
) -> tuple[tuple[Entrant, ...], tuple[Line, ...]]:
    """Without `winners`, there are two if no pair ever changes direction."""
    numbering = numbering_of(draft)
    lines = tuple(
        one.between(numbering.id(one.ns, one.section, Side.NS), numbering.id(one.ew, one.section, Side.EW))
        for one in draft.lines
    )
    places = [one.place for one in draft.lines]
    _check_meetings(lines, places, faults, replays_allowed)
    faults.raise_errors()
    if not lines:
        raise faults.refusal("The file holds no results.")
    entrants = _entrants(lines, _described(draft.pairs, numbering, faults), winners)
    if len(entrants) > MAX_PAIRS:
        raise faults.refusal(f"The file has more than {MAX_PAIRS:,} pairs.")
    if numbering.by_direction:
        _doubt_directions(draft, faults)
    _doubt_strays(lines, places, faults)
    return entrants, lines


def _check_meetings(lines: Sequence[Line], places: Sequence[str], faults: Faults, replays_allowed: int) -> None:
    seen: dict[tuple[int, int, str], int] = {}
    for index, line in enumerate(lines):
        if line.ns == line.ew:
            faults.error(f"Pair {line.ns} cannot play against itself. {_APART}", places[index])
            continue
        firsts = [(pair, seen.setdefault((line.session, line.board, pair), index)) for pair in (line.ns, line.ew)]
        for pair, first in firsts:
            if first != index:
                cause = f"Pair {pair} already has a result on board {line.board} ({places[first]})."
                if replays_allowed > 0:
                    replays_allowed -= 1
                    faults.warn(f"{cause} Only one counts in its total.", places[index])
                else:
                    faults.error(cause, places[index])
                break


def _described(pairs: Sequence[DraftPair], numbering: Numbering, faults: Faults) -> dict[str, DraftPair]:
    described: dict[str, DraftPair] = {}
    for pair in pairs:
        side = pair.side or Side.NS
        # With no direction given, a number's first holder sits North-South and its second East-West.
        if not pair.side and numbering.id(pair.number, pair.section, side) in described:
            side = Side.EW
        key = numbering.id(pair.number, pair.section, side)
        first = described.setdefault(key, pair)
        if not first.names:
            described[key] = pair
        elif pair.names and sorted(map(str.casefold, pair.names)) != sorted(map(str.casefold, first.names)):
            faults.warn(f"Pair {key} has other names here than in {first.place}. The first are kept.", pair.place)
    return described


def _entrants(lines: Sequence[Line], described: Mapping[str, DraftPair], winners: int | None) -> tuple[Entrant, ...]:
    north_south, east_west = Counter(line.ns for line in lines), Counter(line.ew for line in lines)
    two_winners = winners == 2 if winners else north_south.keys().isdisjoint(east_west)
    sections = {pair: line.section for line in reversed(lines) for pair in (line.ns, line.ew)}
    # A listed pair with neither names nor results is the phantom of a half table.
    absent = (key for key, pair in described.items() if pair.names and key not in sections)
    entrants = []
    for key in sorted([*sections, *absent], key=natural):
        pair = described.get(key) or DraftPair("", key, "", None, ())
        # An arrow-switched pair belongs to the direction in which it mostly sat.
        lead = north_south[key] - east_west[key]
        side = pair.side if pair.side and (pair.is_home or not lead) else Side.NS if lead >= 0 else Side.EW
        field = side.value if two_winners else ALL
        entrants.append(Entrant(key, pair.names, field, sections.get(key) or pair.section, pair.member_numbers))
    return tuple(entrants)


def _doubt_directions(draft: Draft, faults: Faults) -> None:
    north_south, east_west = {line.ns for line in draft.lines}, {line.ew for line in draft.lines}
    if len(both := north_south & east_west) == 1 and len(north_south | east_west) > 2:
        faults.warn(f"Only number {both.pop()} is used in both directions. It is read as two different pairs.")


def _doubt_strays(lines: Sequence[Line], places: Sequence[str], faults: Faults) -> None:
    """A mistyped number makes a new pair, which could win on its one board."""
    counts = Counter(pair for line in lines for pair in (line.ns, line.ew))
    if 1 in counts.values() and median(counts.values()) >= 4:
        for line, place in zip(lines, places, strict=True):
            for pair in (line.ns, line.ew):
                if counts[pair] == 1:
                    faults.warn(f"Pair {pair} has no other result. Is its number right?", place)
