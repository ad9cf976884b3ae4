"""A sheet or a Bridgemate file has only rows for teams. Here they are paired up, and gathered into matches."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from scoring.boards import Side
from scoring.game import Entrant
from scoring.match import Match
from tourney.formats.assembly.draft import Draft, DraftLine, DraftMatch
from tourney.formats.assembly.numbering import Numbering
from tourney.formats.errors import Diagnostics
from tourney.formats.options import ReadOptions


def matches_of(
    draft: Draft, options: ReadOptions, diagnostics: Diagnostics
) -> tuple[tuple[Entrant, ...], list[DraftMatch]]:
    halves = 2 if options.eights else 1
    _identify(draft, halves)
    blank = next((line for line in draft.lines if not line.round), None)
    if blank and any(line.round for line in draft.lines):
        raise diagnostics.refusal("The round is missing. Give it on every row or on none.", blank.place)
    matches = _gathered(draft.lines, halves, diagnostics)
    busy = {(line.session, line.round, team) for line in draft.lines for team in (line.ns, line.ew)}
    for bye in draft.boardless:
        if not bye.match.round:
            diagnostics.warn("A bye scores only where its row has a round.", bye.place)
        elif (slot := (bye.session, bye.match.round, bye.match.home)) not in busy:
            busy.add(slot)
            matches.append(bye)

    players: dict[str, dict[str, None]] = defaultdict(dict)
    for line in draft.lines:
        for team, names in zip((line.ns, line.ew), line.names, strict=True):
            players[team] |= dict.fromkeys(names)
    return tuple(Entrant(team, tuple(names), team_name="") for team, names in players.items()), matches


def _gathered(rows: Sequence[DraftLine], halves: int, diagnostics: Diagnostics) -> list[DraftMatch]:
    """A match takes one round, or two where its tables play at different times. All its boards must agree on which."""
    matches: list[DraftMatch] = []
    begun: dict[object, tuple[DraftMatch, set[int]]] = {}
    # A board with one row cannot show both rounds, so it joins a match that others have begun.
    for lines in sorted(_comparisons(rows, halves), key=lambda lines: len(lines) == 1):
        first, rounds = lines[0], {line.round for line in lines}
        slots = [(first.session, frozenset((first.ns, first.ew)), round) for round in sorted(rounds)]
        found = next((begun[slot] for slot in slots if slot in begun), None)
        if found is None:
            found = DraftMatch(first.place, Match(min(rounds), first.ns, first.ew), first.session), rounds
            begun |= dict.fromkeys(slots, found)
            matches.append(found[0])
        match, its_rounds = found
        if len(lines) > 1 and rounds != its_rounds:
            diagnostics.error(
                f"Teams {first.ns} and {first.ew} play board {first.board} in {_named(rounds)}, but board "
                f"{match.lines[0].board} in {_named(its_rounds)} ({match.place}). Check the rounds.",
                next((line for line in lines if line.round not in its_rounds), first).place,
            )
        match.lines += lines
    return matches


def _named(rounds: set[int]) -> str:
    return f"{'rounds' if len(rounds) > 1 else 'round'} {' and '.join(map(str, sorted(rounds)))}"


def _identify(draft: Draft, halves: int) -> None:
    """A match's two tables may be in different sections, so those number their teams apart only if a seat repeats."""
    seats = {(line.session, line.round, line.board, line.ns.casefold(), line.section) for line in draft.lines}
    numbering = Numbering(by_section=max(Counter(seat[:-1] for seat in seats).values(), default=0) > halves)
    for line in draft.lines:
        line.ns, line.ew = (numbering.id(team, line.section, Side.NS) for team in (line.ns, line.ew))
    numbering.identify(draft)


def _comparisons(lines: Sequence[DraftLine], halves: int) -> Iterator[list[DraftLine]]:
    """Two teams' rows on a board belong together. The round decides only where they have more than its tables."""
    boards = defaultdict(list)
    for line in lines:
        boards[line.session, frozenset((line.ns, line.ew)), line.board].append(line)
    for rows in boards.values():
        rounds = defaultdict(list)
        for line in rows:
            rounds[line.round if len(rows) > 2 * halves else 0].append(line)
        yield from rounds.values()
