"""Who is who. A pair's number may be unique in the game, or only in its section, or only in its direction."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from scoring.boards import Side
from tourney.formats.draft import Draft, DraftLine


@dataclass(slots=True)
class Numbering:
    by_section: bool = False
    by_direction: bool = False
    _ids: dict[tuple[str, str, Side], str] = field(default_factory=dict)
    _spellings: dict[str, str] = field(default_factory=dict)

    def id(self, number: str, section: str, side: Side) -> str:
        """Unique in the game: 1, 1NS, A1 or A1NS. Where only the letter case differs, the first spelling stands."""
        key = number, section, side
        if key not in self._ids:
            prefix = section if self.by_section else ""
            joint = "-" if prefix and not (prefix.isalpha() and number[0].isdigit()) else ""
            text = f"{prefix}{joint}{number}{side.value if self.by_direction else ''}"
            self._ids[key] = self._spellings.setdefault(text.casefold(), text)
        return self._ids[key]


def numbering_of(draft: Draft) -> Numbering:
    if draft.numbers_are_unique:
        return Numbering()
    return Numbering(_repeats_over_sections(draft.lines), _repeats_over_directions(draft.lines))


def _repeats_over_sections(lines: Sequence[DraftLine]) -> bool:
    """Within a session: between sessions, a pair may move to another section and keep its number."""
    seats = {(line.session, number.casefold(), line.section) for line in lines for number in (line.ns, line.ew)}
    return len({seat[:2] for seat in seats}) < len(seats)


def _repeats_over_directions(lines: Sequence[DraftLine]) -> bool:
    """Directions numbered apart repeat each other on nearly every board; a mistyped number does so on one."""
    travellers = defaultdict(list)
    for line in lines:
        travellers[line.session, line.section, line.board].append((line.ns.casefold(), line.ew.casefold()))
    repeats = []
    for meetings in travellers.values():
        both = {ns for ns, _ in meetings} & {ew for _, ew in meetings}
        repeats.append(sum(ns in both or ew in both for ns, ew in meetings))
    return 2 * sum(map(bool, repeats)) > len(travellers) or 2 * sum(repeats) > len(lines)
