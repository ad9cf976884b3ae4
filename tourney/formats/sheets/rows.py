"""From the rows of a results sheet to a draft: who played each board, where, and what is said of them."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import repeat

from scoring.boards import HIGHEST_BOARD, Side
from scoring.errors import ScoringError
from tourney.formats import limits, text
from tourney.formats.assembly.draft import Detail, Draft, DraftDetail, DraftLine, DraftMatch, DraftPair
from tourney.formats.errors import Diagnostics
from tourney.formats.sheets.body import Body
from tourney.formats.sheets.columns import SEATS
from tourney.formats.sheets.results import FIRST_DECK, SCORES, SECOND_DECK, ResultReader
from tourney.formats.spreadsheets import cells

Names = tuple[str, ...]

_NOBODY = {"bye", "sit out", "sit-out", "sitout", "phantom"}
_SIDES = {"ns": Side.NS, "ew": Side.EW, "south": Side.NS, "west": Side.EW}  # in the order of `DraftLine.everyone`


def draft_of(body: Body, diagnostics: Diagnostics, *, teams: bool, swiss: bool) -> Draft:
    """A row with a fault is left out, and told to `diagnostics`."""
    draft, results = Draft(), ResultReader(body, diagnostics)
    reader = _Reader(body, teams)
    nobody = {cell for seat in reader.seats for cell in set(body[seat]) if cell.lower() in _NOBODY}
    if nobody:
        full = [nobody.isdisjoint(row) for row in zip(*(body[seat] for seat in reader.seats), strict=True)]
        idle = body.only([at for at, is_full in enumerate(full) if not is_full])
        draft.boardless = reader.byes(idle, scoring=teams or swiss)
        body = body.only([at for at, is_full in enumerate(full) if is_full])
    lines = reader.lines(body, results)
    if not teams:
        draft.pairs = reader.pairs(body, lines)
    draft.lines = body.sound(lines)
    draft.details = list(_details(body, lines))
    body.tell(diagnostics)
    return draft


class _Reader:
    def __init__(self, whole: Body, teams: bool) -> None:
        self._teams, self._individual = teams, whole.has("south")
        self.seats = list(_SIDES)[: 4 if self._individual else 2]
        self._entrant = "team" if teams else "pair"
        if self._individual:
            self._entrant = "player"
        self._has_sections, self._has_sessions = whole.uses("section"), whole.uses("session")
        self._sections: dict[str, str] = {}

    def byes(self, body: Body, *, scoring: bool) -> list[DraftMatch]:
        body.each(self._check_idle, *(body[name] for name in (*SCORES, *FIRST_DECK, *SECOND_DECK)), instead=None)
        if not scoring:
            return []
        from scoring.match import Match  # a pairs game need not wait for it to load

        body["ns"] = [ew if ns.lower() in _NOBODY else ns for ns, ew in zip(body["ns"], body["ew"], strict=True)]
        body = body.only([at for at, seated in enumerate(body["ns"]) if seated.lower() not in _NOBODY])
        teams = body.each(partial(text.identifier, what=self._entrant), body["ns"], instead="")
        return body.sound(
            DraftMatch(f"row {number}", Match(round, team, None), session, [], section)
            for number, team, section, session, round, _ in zip(body.numbers, teams, *self._where(body), strict=True)
        )

    def _check_idle(self, *parts: str) -> None:
        if "".join(parts).lower() not in ("", "np", *_NOBODY):
            raise ScoringError(
                f"A {self._entrant} that sits out has no result. Leave the score empty, or remove the row."
            )

    def lines(self, body: Body, results: ResultReader) -> list[DraftLine]:
        boards = _numbers(body, "board", HIGHEST_BOARD)
        if self._individual:
            ns, south, ew, west = (_ids(body, column, f"{seat.title()} player") for seat, column in SEATS.items())
        else:
            ns, ew = _ids(body, "ns", f"N-S {self._entrant}"), _ids(body, "ew", f"E-W {self._entrant}")
        places = [f"row {number}" for number in body.numbers]
        lines = list(map(DraftLine, places, boards, ns, ew, results.results(body, boards), *self._where(body)))
        if self._individual:
            _fill(lines, "partners", list(zip(south, west, strict=True)))
        if self._teams:
            _fill(lines, "names", list(zip(self._names(body, "ns"), self._names(body, "ew"), strict=True)))
        if body.uses("version"):
            _fill(lines, "version", body.each(_version, body["version"], instead=""))
        if body.uses("reason"):
            reason = partial(text.limited, what="reason", longest=limits.LONGEST_REASON)
            _fill(lines, "reason", body.each(reason, body["reason"], instead=""))
        return lines

    def _where(self, body: Body) -> tuple[list[str], list[int], list[int], list[int]]:
        """Each row's section, session, round and table."""
        sections = body.each(self._section, body["section"], instead="") if self._has_sections else body["section"]
        sessions = _numbers(body, "session", limits.HIGHEST_SESSION) if self._has_sessions else [1] * len(body)
        rounds = body.each(_round, body["round"], instead=0) if body.has("round") else [0] * len(body)
        tables = body.each(_table, body["table"], sections, instead=0) if body.has("table") else [0] * len(body)
        return sections, sessions, rounds, tables

    def _section(self, cell: str) -> str:
        section = text.identifier(cell, "section")
        return self._sections.setdefault(section.casefold(), section)

    def _names(self, body: Body, seat: str) -> list[Names]:
        typed = body.typed(f"{seat}_names")
        body.warn(body.each(cells.lost_name, typed, instead=""))
        return body.each(partial(cells.names, seats=1 if self._individual else 2), typed, instead=())

    def pairs(self, body: Body, lines: list[DraftLine]) -> list[DraftPair]:
        """Each thing that is said of a pair's names, where it is first said."""
        firsts = []
        for at, seat in enumerate(self.seats):
            typed = f"{seat}_names"
            if body.has(typed):
                rows = body.firsts(seat, typed, "section", "session")
                part = body.only(rows)
                firsts += part.sound(zip(rows, repeat(at), repeat(_SIDES[seat]), self._names(part, seat)))
        return [
            DraftPair((line := lines[row]).place, line.everyone[at], line.section, side, names, session=line.session)
            for row, at, side, names in sorted(firsts)
        ]


def _details(body: Body, lines: list[DraftLine]) -> Iterator[DraftDetail]:
    given = [
        (at, side, kind, body.sound(body[name]))
        for at, (seat, side) in enumerate(_SIDES.items())
        for kind in Detail
        if body.uses(name := f"{seat}_{kind.name.lower()}")
    ]
    for row, line in enumerate(body.sound(lines) if given else ()):
        for at, side, kind, column in given:
            if value := column[row]:
                entrant = line.everyone[at]
                yield DraftDetail(line.place, entrant, line.section, side, line.session, kind, value, line.reason)


def _fill(lines: list[DraftLine], name: str, values: Sequence[object]) -> None:
    for line, value in zip(lines, values, strict=True):
        setattr(line, name, value)


def _numbers(body: Body, name: str, highest: int) -> list[int]:
    return body.each(partial(text.number, what=name, highest=highest), body[name], instead=1)


def _ids(body: Body, name: str, what: str) -> list[str]:
    def checked(cell: str) -> str:
        cells.check_id(cell)
        return text.identifier(cell, what)

    return body.each(checked, body[name], instead="")


def _round(cell: str) -> int:
    return text.number(cell, "round", limits.HIGHEST_ROUND) if cell else 0


def _table(cell: str, section: str) -> int:
    """Table 3 of section A is often written A3."""
    number = cell.removeprefix(section) if section.isalpha() else cell
    return text.number(number, "table", limits.HIGHEST_TABLE) if cell else 0


def _version(cell: str) -> str:
    return text.identifier(cell, "version").upper() if cell else ""
