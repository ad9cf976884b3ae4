"""Who is who. A pair's number may be unique in the game, or only in its section, or only in its direction."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from scoring.boards import Side
from tourney.formats.assembly.draft import Draft, DraftLine

_TYPED = str.maketrans("‘’–—", "''--")  # a word processor changes only some of a name's mentions


@dataclass(slots=True, eq=False, repr=False)
class Numbering:
    """Gives each pair of one file its id."""

    by_section: bool = False
    by_direction: bool = False
    moved: dict[tuple[int, str], str] = field(default_factory=dict)  # by session and the id that it would have there
    _ids: dict[tuple[str, str, Side], str] = field(default_factory=dict)
    _spellings: dict[str, str] = field(default_factory=dict)

    def id(self, number: str, section: str, side: Side, session: int = 1) -> str:
        """Unique in the game: 1, 1NS, A1 or A1NS. Where only case or typography differs, the first spelling stands."""
        key = number, section, side
        if key not in self._ids:
            prefix = section if self.by_section else ""
            joint = "-" if prefix and not (prefix.isalpha() and number[0].isdigit()) else ""
            text = f"{prefix}{joint}{number}{side.value if self.by_direction else ''}"
            self._ids[key] = self._spellings.setdefault(text.casefold().translate(_TYPED), text)
        return self.moved.get((session, self._ids[key]), self._ids[key])

    def identify(self, draft: Draft) -> None:
        """Puts ids in place of the numbers in a draft's details, and in its matches that have no boards."""
        for detail in draft.details:
            detail.entrant = self.id(detail.entrant, detail.section, detail.side, detail.session)
        for boardless in draft.boardless:
            home, *away = (
                self.id(team, boardless.section, Side.NS, boardless.session) for team in boardless.match.teams
            )
            boardless.match = replace(boardless.match, home=home, away=away[0] if away else None)

    def follow(self, players: Mapping[tuple[int, str], tuple[str, ...]], seats: Iterable[tuple[int, str]]) -> None:
        """The same players are the same pair, whatever their number in a later session. Both go by session and id."""
        sessions: dict[int, dict[str, frozenset[str]]] = defaultdict(dict)
        for session, key in sorted({*players, *seats}):
            sessions[session][key] = frozenset(map(str.casefold, players.get((session, key), ())))
        known: dict[frozenset[str], str] = {}
        for session, pairs in sessions.items():
            holders = Counter(pairs.values())
            named = {key: names for key, names in pairs.items() if names and holders[names] == 1}
            found = {key: known[names] for key, names in named.items() if names in known}
            found = {key: old for old, key in {old: key for key, old in found.items()}.items()}
            claimed = set(found.values())
            # A pair that takes the number of one that is now elsewhere in the room is a new pair.
            found |= {key: f"{key}/{session}" for key in pairs if key in claimed and key not in found}
            self.moved |= {(session, key): new for key, new in found.items() if new != key}
            known = {names: found.get(key, key) for key, names in named.items()} | known


def numbering_of(draft: Draft) -> Numbering:
    if draft.numbers_are_unique:
        return Numbering()
    return Numbering(
        _repeats_over_sections(draft.lines), not draft.individual and _repeats_over_directions(draft.lines)
    )


def _repeats_over_sections(lines: Sequence[DraftLine]) -> bool:
    """Within a session: between sessions, a pair may move to another section and keep its number."""
    if len({line.section for line in lines}) < 2:
        return False
    seats = {(line.session, number.casefold(), line.section) for line in lines for number in line.everyone}
    return len({seat[:2] for seat in seats}) < len(seats)


def _repeats_over_directions(lines: Sequence[DraftLine]) -> bool:
    """Directions numbered apart repeat each other on nearly every board; a mistyped number does so on one."""
    if set(map(str.casefold, {line.ns for line in lines})).isdisjoint(map(str.casefold, {line.ew for line in lines})):
        return False
    travellers = defaultdict(list)
    for line in lines:
        travellers[line.session, line.section, line.board].append((line.ns.casefold(), line.ew.casefold()))
    repeats = []
    for meetings in travellers.values():
        both = {ns for ns, _ in meetings} & {ew for _, ew in meetings}
        repeats.append(sum(ns in both or ew in both for ns, ew in meetings))
    return 2 * sum(map(bool, repeats)) > len(travellers) or 2 * sum(repeats) > len(lines)
