"""A Bridgemate database (.bws): the movement that the tables were given, and the results that they have sent."""

import datetime
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from scoring import boards, notation
from scoring.boards import Side
from scoring.errors import ScoringError
from scoring.game import ALL, Entrant, Game, Line, Method, Seating
from scoring.outcomes import Artificial, NoScore, Result
from scoring.ranking import natural
from tourney.formats import limits, team_sheet, text
from tourney.formats.assembly import assemble
from tourney.formats.draft import Draft, DraftLine
from tourney.formats.errors import Faults, FormatError
from tourney.formats.numbering import Numbering
from tourney.formats.options import ReadOptions
from tourney.formats.results import read_result
from tourney.formats.team_assembly import team_game

Row = Mapping[str, Any]  # by column, in lower case
Tables = Mapping[str, Sequence[Row]]
_Where = tuple[str, int, int]  # section, round and table
_HIGHEST_BOARD = 999
_HIGHEST_PAIR = 32_767
_AWARD = re.compile(r"([0-9]{1,3}) ?% ?[-/] ?([0-9]{1,3}) ?%")


def recognises(data: bytes) -> bool:
    return data[4:19] in (b"Standard Jet DB", b"Standard ACE DB")


def read(data: bytes, options: ReadOptions, faults: Faults) -> Game:
    from tourney.formats.bridgemate_access import Database  # its library loads slowly

    database = Database(data, faults)
    tables = {name: rows for name in ("Section", "RoundData", "ReceivedData") if (rows := database.rows(name))}
    if database.rows("RoundData") is None:
        raise faults.refusal("This is an Access database, but not Bridgemate’s: it has no RoundData table.")
    try:
        tables |= {name: database.rows(name) or [] for name in ("PlayerNumbers", "PlayerNames")}
    except FormatError:
        faults.warn("The players’ names and numbers are damaged, and are left out.")
    return read_tables(tables, options, faults)


def read_tables(tables: Tables, options: ReadOptions, faults: Faults) -> Game:
    """The game so far. Pairs and their ids come from the movement, so they stay the same as the results come in."""
    evening = _Evening(tables, faults)
    dates = Counter(row.get("datelog") for row in tables.get("ReceivedData", ()))
    date = next((day for day, _ in dates.most_common() if isinstance(day, datetime.date)), None)
    method = options.method or Method.MATCHPOINTS
    game = Game((), (), date=date, method=method, rules=options.rules or options.default_rules)
    draft = Draft(evening.lines)
    if method.for_teams:
        if not draft.lines:
            raise faults.refusal("The file holds no results yet.")
        teams, matches = team_sheet.matches_of(draft, faults)
        return team_game(replace(game, entrants=teams), matches, options, faults)
    if options.swiss:
        return assemble(game, draft, options, faults)
    if not options.method and team_sheet.looks_like_teams(draft.lines):
        faults.warn("The results come in twos with the sides swapped. If this is teams, score it with --method imps.")
    return _pairs_game(game, evening, tables, options, faults)


@dataclass(frozen=True, slots=True)
class _Table:
    """One row of the movement. The pair that is absent from a sit-out is empty."""

    ns: str
    ew: str
    boards: tuple[int, ...]


class _Evening:
    """The movement and the results that stand, with pairs as the file numbers them."""

    def __init__(self, tables: Tables, faults: Faults) -> None:
        self._faults = faults
        sections = {row.get("id"): row for row in tables.get("Section", ())}
        self._letters = {key: _cell(row, "letter")[: limits.LONGEST_ID] or str(key) for key, row in sections.items()}
        if len(set(self._letters.values())) < len(self._letters):
            raise faults.refusal("Two sections have the same letter.", "table Section")
        self._missing = {self._letters[key]: _cell(row, "missingpair") for key, row in sections.items()}
        self.plan: dict[_Where, _Table] = {}
        self.erased: dict[_Where, set[int]] = defaultdict(set)
        self.turned: set[tuple[_Where, int]] = set()  # played with the pairs in each other's seats
        self._read_plan(tables.get("RoundData", ()))
        self.apart = self._numbered_apart()
        self.plan = {where: self._without_phantom(where[0], table) for where, table in self.plan.items()}
        self.lines = list(self._read_results(tables.get("ReceivedData", ())))
        faults.raise_errors()

    def section(self, row: Row) -> str:
        return self._letters.get(row.get("section")) or _cell(row, "section")

    def _where(self, row: Row) -> _Where:
        round = text.number(_cell(row, "round"), "round", limits.HIGHEST_ROUND)
        return self.section(row), round, text.number(_cell(row, "table"), "table", limits.HIGHEST_TABLE)

    def _read_plan(self, rows: Sequence[Row]) -> None:
        planned = 0
        for index, row in enumerate(rows, 1):
            if row.get("south") or row.get("west"):
                raise self._faults.refusal(
                    "This is an individual. From a Bridgemate file, Tourney reads pairs and teams."
                )
            try:
                ns, ew = _pair(row, "nspair"), _pair(row, "ewpair")
                if ns or ew:
                    self.plan[self._where(row)] = table = _Table(ns, ew, _boards(row))
                    planned += len(table.boards)
            except ScoringError as error:
                self._faults.error(error, f"table RoundData, row {index}")
            if planned > limits.MAX_LINES:
                raise self._faults.refusal(f"The movement has more than {limits.MAX_LINES:,} results.")

    def _numbered_apart(self) -> set[str]:
        """The sections where a number sits both ways in most rounds, and so is two pairs."""
        rounds: dict[tuple[str, int], tuple[set[str], set[str]]] = defaultdict(lambda: (set(), set()))
        for (section, round, _), table in self.plan.items():
            rounds[section, round][0].add(table.ns)
            rounds[section, round][1].add(table.ew)
        repeats: dict[str, list[bool]] = defaultdict(list)
        for (section, _), (north_south, east_west) in rounds.items():
            repeats[section].append(bool(north_south & east_west - {"", self._missing.get(section)}))
        return {section for section, found in repeats.items() if 2 * sum(found) > len(found)}

    def _without_phantom(self, section: str, table: _Table) -> _Table:
        phantom = None if section in self.apart else self._missing.get(section)
        ns, ew = ("" if pair == phantom else pair for pair in (table.ns, table.ew))
        return _Table(ns, ew, table.boards)

    def _read_results(self, rows: Sequence[Row]) -> Iterator[DraftLine]:
        """Rows are replayed in the order sent: a later one corrects an earlier, and an erased one clears it."""
        if len(rows) > limits.MAX_LINES:
            raise self._faults.refusal(f"The file has more than {limits.MAX_LINES:,} results.")
        standing: dict[tuple[_Where, int], Row] = {}
        for index, row in enumerate(sorted(rows, key=lambda row: natural(_cell(row, "id"))), 1):
            try:
                where, board = self._where(row), text.number(_cell(row, "board"), "board", _HIGHEST_BOARD)
            except ScoringError as error:
                self._faults.error(error, f"table ReceivedData, row {index}")
                continue
            if row.get("erased") or _cell(row, "remarks").casefold() == "result erased":
                standing.pop((where, board), None)
                self.erased[where].add(board)
            else:
                standing[where, board] = row
                self.erased[where].discard(board)
        for (where, board), row in standing.items():
            section, round, table = where
            place = f"section {section}, table {table}, round {round}, board {board}"
            try:
                ns, ew = self._pairs(row, where, board, place)
                result = self._result(row, board, place)
            except ScoringError as error:
                self._faults.error(error, place)
                continue
            if ns and ew:
                yield DraftLine(place, board, ns, ew, result, section, round=round, table=table)
            elif result.ns is not NoScore.NOT_PLAYED:
                self._faults.warn("This result is against a pair that is not there, so it is left out.", place)

    def _pairs(self, row: Row, where: _Where, board: int, place: str) -> tuple[str, str]:
        sent = self._without_phantom(where[0], _Table(_pair(row, "pairns"), _pair(row, "pairew"), ()))
        if _cell(row, "remarks").casefold() != "wrong direction":
            return sent.ns, sent.ew
        self._faults.warn("The table says that the pairs sat in each other’s seats, and it is scored so.", place)
        self.turned.add((where, board))
        planned = self.plan.get(where)
        swapped_already = planned and (sent.ew, sent.ns) == (planned.ns, planned.ew)
        return (sent.ns, sent.ew) if swapped_already else (sent.ew, sent.ns)

    def _result(self, row: Row, board: int, place: str) -> Result:
        remarks, contract = _cell(row, "remarks"), _cell(row, "contract")
        if award := _AWARD.fullmatch(remarks):
            percents = [int(percent) for percent in award.groups()]
            if max(percents) > 100:
                raise ScoringError(f"{text.quoted(remarks)} is more than 100%.")
            ns, ew = (Artificial(Fraction(percent), variable=percent in (40, 50, 60)) for percent in percents)
            return Result(ns, ew)
        if remarks.casefold() == "not played":
            return Result(NoScore.NOT_PLAYED, NoScore.NOT_PLAYED)
        if remarks.casefold() == "arbitral score" or not contract:
            # Some devices leave the contract blank for a pass-out, and others for a board that was skipped.
            cause = "The table asks for the director’s score" if remarks else "The table sent no contract"
            self._faults.warn(f"{cause}, so the board waits as a late play.", place)
            return Result(NoScore.PENDING, NoScore.PENDING)
        if notation.is_passed_out(contract):
            return Result.of_score(0)
        result = read_result("", contract, _cell(row, "ns/ew"), _cell(row, "result"), boards.vulnerability(board))
        with suppress(ScoringError):
            if result.play:
                return replace(result, lead=notation.parse_lead(_cell(row, "leadcard")))
        return result


def _cell(row: Row, column: str) -> str:
    value = row.get(column)
    return "" if value is None else text.tidy(str(value))


def _pair(row: Row, column: str) -> str:
    number = _cell(row, column)
    return "" if number in ("", "0") else str(text.number(number, "pair", _HIGHEST_PAIR))


def _boards(row: Row) -> tuple[int, ...]:
    if listed := re.findall(r"[^,; ]+", _cell(row, "customboards")):
        return tuple(dict.fromkeys(text.number(board, "board", _HIGHEST_BOARD) for board in listed))
    if _cell(row, "lowboard") in ("", "0"):
        return ()
    low, high = (text.number(_cell(row, column), "board", _HIGHEST_BOARD) for column in ("lowboard", "highboard"))
    if high < low:
        raise ScoringError(f"The boards run backwards, from {low} to {high}.")
    return tuple(range(low, high + 1))


def _pairs_game(game: Game, evening: _Evening, tables: Tables, options: ReadOptions, faults: Faults) -> Game:
    several = len({section for section, _, _ in evening.plan} | {line.section for line in evening.lines}) > 1
    numberings = {apart: Numbering(several, apart) for apart in (False, True)}
    seats: dict[str, Counter[Side]] = defaultdict(Counter)
    sections: dict[str, str] = {}

    def named(number: str, section: str, side: Side) -> str:
        key = numberings[section in evening.apart].id(number, section, side)
        sections[key] = section if several else ""
        return key

    seatings, starts = [], {}
    for where, planned in sorted(evening.plan.items()):
        section, round, table = where
        numbers = {Side.NS: planned.ns, Side.EW: planned.ew}
        pairs = {side: named(number, section, side) for side, number in numbers.items() if number}
        for side, key in pairs.items():
            seats[key][side] += 1
            starts[section, round, table, side] = key
        if len(pairs) == 2 and planned.boards:
            if pairs[Side.NS] == pairs[Side.EW]:
                faults.error(f"Pair {planned.ns} cannot play against itself.", f"table {table}, round {round}")
            erased = tuple(sorted(evening.erased[where]))
            seatings.append(
                Seating(round, table, pairs[Side.NS], pairs[Side.EW], planned.boards, section * several, erased)
            )
    lines: list[Line] = []
    plays: Counter[tuple[int, str]] = Counter()
    for one in evening.lines:
        homes = (
            (Side.EW, Side.NS) if ((one.section, one.round, one.table), one.board) in evening.turned else tuple(Side)
        )
        line = one.between(named(one.ns, one.section, homes[0]), named(one.ew, one.section, homes[1]))
        if line.ns == line.ew:
            faults.error(f"Pair {one.ns} cannot play against itself.", one.place)
        for side, key in zip(homes, line.everyone, strict=True):
            seats[key][side] += not seats[key]  # the movement decides, for a pair that it knows
            plays[line.board, key] += not isinstance(line.result.ns, NoScore)
            if plays[line.board, key] > 1:
                faults.warn(f"Pair {key} already has a result on this board. Only one counts in its total.", one.place)
        lines.append(replace(line, section=one.section * several))
    faults.raise_errors()
    if not seatings and not lines:
        raise faults.refusal("The file holds no movement and no results.")
    if len(seats) > limits.MAX_PAIRS:
        raise faults.refusal(f"The file has more than {limits.MAX_PAIRS:,} pairs.")
    _tell_missing(seatings, lines, faults)
    two_winners = options.winners == 2 if options.winners else all(len(+sides) == 1 for sides in seats.values())
    players = _players(tables, evening, starts)
    entrants = (
        Entrant(
            key,
            tuple(name for name, _ in players[key] if name),
            seats[key].most_common(1)[0][0].value if two_winners else ALL,
            sections[key],
            tuple(number for _, number in players[key]),
        )
        for key in sorted(seats, key=natural)
    )
    return replace(game, entrants=tuple(entrants), lines=tuple(lines), seatings=tuple(seatings))


def _tell_missing(seatings: Sequence[Seating], lines: Sequence[Line], faults: Faults) -> None:
    planned = {(one.section, one.round, one.table, board) for one in seatings for board in one.boards}
    if missing := planned - {(line.section, line.round, line.table, line.board) for line in lines}:
        faults.warn(f"Results still to come: {len(missing)} of {len(planned)}.")


def _players(
    tables: Tables, evening: _Evening, seated: Mapping[tuple[str, int, int, Side], str]
) -> dict[str, list[tuple[str, str]]]:
    """Each pair's names and numbers, as typed at the table where it started. Those with a name come first."""
    roster = {_cell(row, "strid") or _cell(row, "id"): _cell(row, "name") for row in tables.get("PlayerNames", ())}
    found: dict[str, dict[str, tuple[str, str]]] = defaultdict(dict)
    for row in tables.get("PlayerNumbers", ()):
        with suppress(ScoringError):
            seat = notation.parse_seat(_cell(row, "direction"))
            round = text.number(_cell(row, "round").lstrip("0") or "1", "round", limits.HIGHEST_ROUND)
            table = text.number(_cell(row, "table"), "table", limits.HIGHEST_TABLE)
            number = _cell(row, "number")[: limits.LONGEST_MEMBER_NUMBER]
            number = number if number.strip("0") else ""
            name = (_cell(row, "name") or (number and roster.get(number, "")))[: limits.LONGEST_NAME]
            if (key := seated.get((evening.section(row), round, table, seat.side))) and (name or number):
                found[key].setdefault("first" if seat.value in "NE" else "second", (name, number))
    players: dict[str, list[tuple[str, str]]] = defaultdict(list)
    for key, both in found.items():
        players[key] = sorted((both[seat] for seat in sorted(both)), key=lambda player: not player[0])
    return players
