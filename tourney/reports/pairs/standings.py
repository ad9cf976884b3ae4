"""The ranking and the wall grid."""

from collections.abc import Sequence

from scoring.entry.display import side_text
from scoring.game import FIELD_LABELS
from scoring.outcomes import Weighted
from scoring.places.ranking import natural
from scoring.scored import CardLine, Placing, ScoredBoard, ScoredGame, Standing
from tourney.reports.description import Cell, Column, Kind, Layout, Part, Stacked, Table, linked, trimmed
from tourney.reports.pairs import figures
from tourney.reports.pairs.comparisons import deals


def ranking(scored: ScoredGame) -> Part:
    tables = [_ranking(scored, members, field_title(scored, field)) for field, members in scored.fields.items()]
    return Part("Standings", _with_legend(scored, tables), Layout.POSTER)


def ranking_sheet(scored: ScoredGame) -> Part:
    """One table for all fields, so that a spreadsheet can sort and filter it."""
    return Part("Standings", _with_legend(scored, [_ranking(scored, scored.standings, "", sheet=True)]))


def _with_legend(scored: ScoredGame, tables: list[Table]) -> list[Table]:
    if tables:
        lines = [*tables[-1].footnote.splitlines(), *figures.legend(scored)]
        tables[-1] = tables[-1]._replace(footnote="\n".join(lines))
    return trimmed(tables)


def _ranking(scored: ScoredGame, standings: Sequence[Standing], title: str, *, sheet: bool = False) -> Table:
    uneven = len({standing.boards for standing in scored.standings}) > 1
    used = figures.figures(scored, sheet=sheet)
    before = [figure for figure in used if not figure.after_total]
    after = [figure for figure in used if figure.after_total]
    columns = [
        Column("Field", optional=True),
        Column("Rank", Kind.NUMBER if sheet else Kind.TEXT),
        Column("Tied", optional=True),
        Column(scored.game.type.noun.title()),
        Column(figures.names_heading(scored.game), Kind.NAME, optional=True),
        *(figure.column for figure in before),
        Column("Boards", Kind.NUMBER, optional=True, wide_only=True),
        figures.total_column(scored),
        Column("%", Kind.PERCENT, strong=True, optional=True),
        *(figure.column for figure in after),
    ]
    rows: list[list[Cell]] = [
        [
            field_title(scored, standing.entrant.field) if sheet else None,
            standing.rank if sheet else standing.place,
            "tied" if sheet and standing.tied else None,
            linked(standing.entrant.id, "scorecard", standing.entrant.id),
            linked(" & ".join(standing.entrant.names), "scorecard", standing.entrant.id),
            *(figure.cell(standing, sheet=sheet) for figure in before),
            standing.boards if uneven or sheet else None,
            standing.score,
            standing.percent,
            *(figure.cell(standing, sheet=sheet) for figure in after),
        ]
        for standing in standings
    ]
    return Table(columns, rows, title, footnote="\n".join(figures.remarks(scored, standings)))


def handicap_ranking(scored: ScoredGame) -> Part:
    columns = [
        Column("Rank"),
        Column(scored.game.type.noun.title(), wide_only=True),
        Column(figures.names_heading(scored.game), Kind.NAME),
        Column("Scratch rank", Kind.CENTRED, wide_only=True),
        Column("Scratch %", Kind.PERCENT, wide_only=True),
        Column("Handicap", Kind.SIGNED_TOTAL, wide_only=True),
        Column("Handicap %", Kind.PERCENT, strong=True),
    ]
    tables = []
    for field, members in scored.fields.items():
        placed = [(member.handicap_place, member) for member in members if member.handicap_place]
        rows = [_handicap_row(*entry) for entry in sorted(placed, key=lambda entry: entry[0].rank)]
        if rows:
            tables.append(Table(columns, rows, ", ".join(filter(None, ("With handicaps", field_title(scored, field))))))
    return Part("Handicap", tables, Layout.POSTER)


def _handicap_row(place: Placing, standing: Standing) -> list[Cell]:
    key, entrant = standing.entrant.id, standing.entrant
    scratch, net = (linked(value, "total-working", key) for value in (standing.percent, standing.handicap_percent))
    return [
        str(place),
        key,
        linked(entrant.label, "scorecard", key),
        standing.place,
        scratch,
        entrant.handicap or 0,
        net,
    ]


RANKINGS = ranking, handicap_ranking


def grid(scored: ScoredGame) -> Part:
    tables = (_grid(scored, members, field_title(scored, field)) for field, members in scored.fields.items())
    return Part("Recap", trimmed(tables), Layout.GRID, key_columns=2)


def grid_sheet(scored: ScoredGame) -> Part:
    return Part("Recap", trimmed([_grid(scored, scored.standings, "")]), Layout.GRID, key_columns=2)


def _grid(scored: ScoredGame, standings: Sequence[Standing], title: str) -> Table:
    boards, total = deals(scored), figures.total_column(scored)
    kind = Kind.SIGNED if scored.game.method.in_imps else Kind.CENTRED
    columns = [
        Column(scored.game.type.noun.title(), strong=True),
        Column(figures.names_heading(scored.game), Kind.NAME),
        *(Column(board_name(scored, board), kind, strong=True) for board in boards),
        Column("Carry-over", total.kind, optional=True),
        Column("Adjust.", Kind.SIGNED, optional=True),
        total._replace(heading="Total"),
        Column("%", Kind.PERCENT, strong=True, optional=True),
        Column("Rank", Kind.CENTRED),
    ]
    rows: list[list[Cell]] = []
    for standing in sorted(standings, key=lambda row: (row.entrant.field == "EW", natural(row.entrant.id))):
        played = {
            (line.board.session, line.board.number): Stacked(square_text(line), line.award.points)
            for line in reversed(scored.cards[standing.entrant.id])
            if line.award
        }
        cells = [played.get((board.session, board.number)) for board in boards]
        adjustment = standing.adjustment - standing.carry_over
        sums = standing.carry_over or None, adjustment or None, standing.score, standing.percent
        rows.append([standing.entrant.id, " & ".join(standing.entrant.names), *cells, *sums, standing.place])
    return Table(columns, rows, title)


def square_text(played: CardLine) -> str:
    """A weighted score is too long for a square; the traveller has it in full."""
    if isinstance(played.outcome, Weighted):
        return "adj."
    return side_text(played.line.result, played.side).removeprefix("+")


def field_title(scored: ScoredGame, field: str) -> str:
    return FIELD_LABELS[field] if len(scored.fields) > 1 else ""


def board_name(scored: ScoredGame, board: ScoredBoard) -> str:
    """With its session in front, where there are several."""
    several = scored.boards[0].session != scored.boards[-1].session
    return f"{board.session}:{board.number}" if several else str(board.number)
