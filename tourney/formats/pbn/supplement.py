"""Our own PBN tables, for what the standard has no place for. Other programs skip them.

They hold the rules, the entrants, the matches and the penalties. The results are only in the score tables.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import TypeVar

from scoring.cards.records import HandRecord
from scoring.errors import ScoringError
from scoring.game import ALL, Adjustment, Entrant, Game, Line, Stratum
from scoring.match import LineUp
from scoring.teams.matches import scale_for
from tourney.formats import limits, text
from tourney.formats.assembly.choices import check_method
from tourney.formats.assembly.other_method import from_method, from_win
from tourney.formats.assembly.team_checks import check_length
from tourney.formats.errors import Diagnostics
from tourney.formats.lin_notation.cards import with_lin
from tourney.formats.options import ReadOptions
from tourney.formats.own_data.checks import Section, entrant_in, match_in, rules_in, sections_of, with_rankings
from tourney.formats.own_data.rows import row_of, value_of
from tourney.formats.pbn.boards import Board, count, line_of
from tourney.formats.pbn.cards import deals_in
from tourney.formats.pbn.lines import TEXT_TABLE, LongTexts, WholeTexts, columns_of, fits_header, table_lines
from tourney.formats.pbn.pairs import PAIR_COLUMNS, PLAYER_COLUMNS
from tourney.formats.pbn.sections import ROW, with_sections
from tourney.formats.pbn.syntax import Record, Row
from tourney.formats.pbn.totals import published_in

SETTINGS = "TourneyEventTable"
_SETTINGS = ("title", "club", "method", "knockout", "same_deals", "maximum", "tables_beside")
Value = TypeVar("Value")


def lines_of(game: Game, texts: LongTexts) -> Iterator[str]:
    """They include the whole `texts`, so everything else must be written first."""
    settings = row_of(game, game.__dataclass_fields__.keys() - _SETTINGS)
    numbered = list(enumerate(game.matches, 1))
    tables = {
        "Event": [{"Results": str(len(game.lines)), **settings}],
        "Rules": [row_of(game.rules)],
        "Stratum": [row_of(stratum) for stratum in game.strata],
        "Section": [row_of(section) for section in sections_of(game)],
        "Adjustment": [row_of(adjustment) for adjustment in game.adjustments],
        "Match": [row_of(match, ["lineups"]) for match in game.matches],
        "LineUp": [{"Match": str(at), **row_of(lineup)} for at, match in numbered for lineup in match.lineups],
        "Entrant": [row_of(entrant, ["published"]) for entrant in game.entrants],
    }
    written = {
        _table_name(name, part): table_lines(_table_name(name, part), rows, texts, columns)
        for name, rows in tables.items()
        for part, columns in enumerate(_headers(name, columns_of(rows)), 1)
    }
    written[TEXT_TABLE] = texts.lines()
    for name in sorted(written):  # as the standard asks
        yield from written[name]


def _table_name(name: str, part: int) -> str:
    return f"Tourney{name}{part if part > 1 else ''}Table"


def _headers(name: str, columns: Sequence[str]) -> list[list[str]]:
    """Columns that one line cannot name go on in a second table, which has the same rows."""
    headers: list[list[str]] = [[]]
    for column in columns:
        if not fits_header(_table_name(name, len(headers)), [*headers[-1], column]):
            headers.append([])
        headers[-1].append(column)
    return headers


def _rows(record: Record, name: str, texts: WholeTexts, diagnostics: Diagnostics) -> list[Row]:
    rows, part = record.rows(_table_name(name, 1).lower(), diagnostics), 2
    while (more := _table_name(name, part).lower()) in record.tags:
        rest = record.rows(more, diagnostics)
        if len(rest) != len(rows):
            cause = f"The table has {len(rest)} rows, but the one that it continues has {len(rows)}."
            raise diagnostics.refusal(cause, f"line {record.tags[more].line}")
        rows = [Row(row.place, {**row.cells, **end.cells}) for row, end in zip(rows, rest, strict=True)]
        part += 1
    return list(map(texts.row, rows))


def _table_records(records: Sequence[Record]) -> dict[tuple[int, str], Record]:
    """Those with an auction or a play, by the line of their board's record and their row in its score table."""
    found, start = {}, 0
    for record in records:
        start = record.line if "scoretable" in record.tags else start
        if row := record.get(ROW.lower()):
            found[start, row] = record
    return found


def read(
    heading: Game, records: Sequence[Record], boards: Sequence[Board], options: ReadOptions, diagnostics: Diagnostics
) -> Game:
    record = records[0]
    texts = WholeTexts(record.rows(TEXT_TABLE.lower(), diagnostics))

    def table(name: str, make: Callable[[Row], Value]) -> tuple[Value, ...]:
        return tuple(_made(make, row, diagnostics) for row in _rows(record, name, texts, diagnostics))

    settings, rules = table("event", lambda row: row), table("rules", lambda row: rules_in(row.cells))
    if len(settings) != 1 or len(rules) != 1:
        raise diagnostics.refusal(f"{SETTINGS} and TourneyRulesTable must have one row each.", record.place)
    game = _made(lambda row: _with_settings(heading, row), settings[0], diagnostics)
    diagnostics.double_trouble |= rules[0].double_trouble
    own = game.method
    game = _as_chosen(replace(game, rules=rules[0]), options, diagnostics)
    totals = {row.get("pairid", "playerid", "teamid"): row for row in record.rows("totalscoretable", diagnostics)}
    entrants = {entrant.id: entrant for entrant in table("entrant", lambda row: _entrant(row, totals))}
    diagnostics.check_limit(len(entrants), limits.MAX_PAIRS, "pairs")

    def known(value: Value, *ids: str) -> Value:
        if strangers := [key for key in ids if key not in entrants]:
            raise ScoringError(f"{text.quoted(strangers[0])} is not in TourneyEntrantTable.")
        if len(set(ids)) < len(ids):
            raise ScoringError("Nobody can play against themselves.")
        return value

    lineups = defaultdict(list)
    for at, lineup in table("lineup", lambda row: (row.get("match"), value_of(LineUp, row.cells))):
        lineups[at].append(lineup)
    matches = table("match", lambda row: known(listed := match_in(row.cells), *listed.teams))
    sections = table("section", lambda row: value_of(Section, row.cells))
    game = replace(
        game,
        entrants=tuple(entrants.values()),
        matches=tuple(replace(match, lineups=tuple(lineups[str(at)])) for at, match in enumerate(matches, 1)),
        adjustments=table(
            "adjustment", lambda row: known(adjustment := value_of(Adjustment, row.cells), adjustment.entrant)
        ),
        strata=table("stratum", lambda row: value_of(Stratum, row.cells)),
    )
    game = from_win(from_method(with_rankings(game, sections), own, diagnostics), rules[0].win)
    lines: list[Line] = []
    tables = _table_records(records)
    rows = ((board, str(at), row) for board in boards for at, row in enumerate(board.rows, 1))
    for board, at, row in rows:
        with diagnostics.collecting(row.place):
            line = _line(texts.row(row), board, tables.get((board.record.line, at)), texts, game, diagnostics)
            lines.append(known(line, *line.everyone))
    diagnostics.raise_errors()
    if settings[0].get("results") != str(len(lines)):
        stated = text.quoted(settings[0].get("results"))
        cause = f"The file has {len(lines)} results, not {stated}. Is it cut short?"
        raise diagnostics.refusal(cause, settings[0].place)
    with diagnostics.refusing(record.place):
        scale = scale_for(game)
        for match in game.matches:
            if not game.type.is_knockout and (match.size or match.result):
                check_length(match, game.method, scale)
    game = replace(game, lines=tuple(lines), session_deals=_session_deals(boards, diagnostics))
    return _with_winners(game, options.winners)


def _session_of(board: Board) -> int:
    return count(board.record.get("stage").removeprefix("Session "), limits.HIGHEST_SESSION) or 1


def _session_deals(boards: Sequence[Board], diagnostics: Diagnostics) -> dict[int, dict[int, HandRecord]]:
    """Empty where the results show whose each deal is: the numbers run on, and the later sessions' boards have rows."""
    dealt: dict[tuple[int, int], Board] = {}
    for board in sorted(boards, key=lambda board: not board.rows):
        dealt.setdefault((_session_of(board), board.number), board)
    run_on = len({number for _, number in dealt}) == len(dealt)
    if run_on and all(board.rows or session == 1 for (session, _), board in dealt.items()):
        return {}
    later = {
        session: deals_in((board for (own, _), board in dealt.items() if own == session), diagnostics, strict=False)
        for session in sorted({session for session, _ in dealt} - {1})
    }
    if not any(later.values()):
        return {}
    return {1: deals_in((board for (own, _), board in dealt.items() if own == 1), diagnostics, strict=False), **later}


def _made(make: Callable[[Row], Value], row: Row, diagnostics: Diagnostics) -> Value:
    with diagnostics.refusing(row.place):
        return make(row)


def _with_settings(heading: Game, row: Row) -> Game:
    kept = {name: getattr(heading, name) for name in heading.__dataclass_fields__.keys() - _SETTINGS}
    game = value_of(Game, row.cells, **kept)
    return replace(game, title=text.title(game.title), club=text.title(game.club))


def _entrant(row: Row, totals: dict[str, Row]) -> Entrant:
    entrant = entrant_in(row.cells)
    return replace(entrant, published=published_in(totals[entrant.id]) if entrant.id in totals else None)


def _line(
    row: Row, board: Board, table: Record | None, texts: WholeTexts, game: Game, diagnostics: Diagnostics
) -> Line:
    seats = [row.get(column) for column in (PLAYER_COLUMNS if game.type.is_individual else PAIR_COLUMNS)]
    draft = line_of(row, board, seats, diagnostics)
    # Files from the first release have the auction and the play in a column.
    draft = with_sections(draft, table, texts, diagnostics) if table else with_lin(draft, row.get("lin"), diagnostics)
    draft.session = _session_of(board)
    absent = tuple(seat for seat, letter in zip(seats, "NESW", strict=False) if letter in row.get("absent"))
    return draft.between(*draft.everyone)._replace(absent=absent)


def _as_chosen(game: Game, options: ReadOptions, diagnostics: Diagnostics) -> Game:
    check_method(options, diagnostics, teams=game.type.is_teams)
    rules = replace(options.rules or game.rules, eights=game.rules.eights)
    return replace(
        game, method=options.method or game.method, rules=replace(rules, vp_scale=options.vp or rules.vp_scale)
    )


def _with_winners(game: Game, winners: int | None) -> Game:
    if not winners or game.matches or game.type.is_individual:
        return game
    lead: dict[str, int] = defaultdict(int)
    for line in game.lines:
        lead[line.ns] += 1
        lead[line.ew] -= 1
    sides = {entrant.id: "NS" if lead[entrant.id] >= 0 else "EW" for entrant in game.entrants}
    fields = sides if winners == 2 else dict.fromkeys(sides, ALL)
    return replace(game, entrants=tuple(replace(entrant, field=fields[entrant.id]) for entrant in game.entrants))
