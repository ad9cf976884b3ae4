"""A teams sheet has only rows. Here they are paired into comparisons, and those gathered into matches."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from scoring.boards import Side
from scoring.game import Entrant, Match
from tourney.formats.draft import Draft, DraftLine, DraftMatch
from tourney.formats.errors import Faults
from tourney.formats.numbering import Numbering


def looks_like_teams(lines: Sequence[DraftLine]) -> bool:
    """Nearly every row has a twin with the sides swapped. Pairs numbered apart meet their own number instead."""
    seats = {(line.session, line.board, line.ns, line.ew) for line in lines}
    twins = sum((session, board, ew, ns) in seats for session, board, ns, ew in seats if ns != ew)
    return 5 * twins > 4 * len(seats)


def matches_of(draft: Draft, faults: Faults) -> tuple[tuple[Entrant, ...], list[DraftMatch]]:
    _identify(draft)
    matches: dict[object, DraftMatch] = {}
    for lines in _comparisons(draft.lines):
        first, rounds = lines[0], frozenset(line.round for line in lines)
        key = first.session, frozenset((first.ns, first.ew)), rounds
        if key not in matches:
            matches[key] = DraftMatch(first.place, Match(min(rounds), first.ns, first.ew), first.session)
        matches[key].lines += lines
    busy = {(line.session, line.round, team) for line in draft.lines for team in (line.ns, line.ew)}
    for bye in draft.byes:
        if not bye.round:
            faults.warn("A bye scores only where its row has a round.", bye.place)
        elif (slot := (bye.session, bye.round, bye.ns)) not in busy:
            matches.setdefault(slot, DraftMatch(bye.place, Match(bye.round, bye.ns, None), bye.session))

    players: dict[str, dict[str, None]] = defaultdict(dict)
    for line in draft.lines:
        for team, names in zip((line.ns, line.ew), line.names, strict=True):
            players[team] |= dict.fromkeys(names)
    return tuple(Entrant(team, tuple(names), team_name="") for team, names in players.items()), list(matches.values())


def _identify(draft: Draft) -> None:
    """A match's two tables may be in different sections, so those number their teams apart only if a seat repeats."""
    seats = {(line.session, line.round, line.board, line.ns.casefold(), line.section) for line in draft.lines}
    numbering = Numbering(by_section=len({seat[:-1] for seat in seats}) < len(seats))
    for line in (*draft.lines, *draft.byes):
        line.ns, line.ew = (team and numbering.id(team, line.section, Side.NS) for team in (line.ns, line.ew))


def _comparisons(lines: Sequence[DraftLine]) -> Iterator[list[DraftLine]]:
    """Two teams' rows on a board belong together. The round decides only where they have more than two."""
    boards = defaultdict(list)
    for line in lines:
        boards[line.session, frozenset((line.ns, line.ew)), line.board].append(line)
    for rows in boards.values():
        rounds = defaultdict(list)
        for line in rows:
            rounds[line.round if len(rows) > 2 else 0].append(line)
        yield from rounds.values()
