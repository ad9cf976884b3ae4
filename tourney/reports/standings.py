"""The ranking and the wall grid."""

from collections.abc import Sequence

from scoring.display import outcome_text
from scoring.game import FIELD_LABELS
from scoring.ranking import natural
from scoring.scored import ScoredBoard, ScoredGame, Standing
from tourney.reports.description import Cell, Column, Kind, Layout, Part, Stacked, Table, trimmed


def ranking(scored: ScoredGame) -> Part:
    tables = (_ranking(scored, members, field_title(scored, field)) for field, members in scored.fields.items())
    return Part("Ranking", trimmed(tables), Layout.POSTER)


def ranking_sheet(scored: ScoredGame) -> Part:
    """One table for all fields, so that a spreadsheet can sort and filter it."""
    table = _ranking(scored, scored.standings, "", sheet=True)
    return Part("Standings", trimmed([table]))


def _ranking(scored: ScoredGame, standings: Sequence[Standing], title: str, *, sheet: bool = False) -> Table:
    uneven = len({standing.boards for standing in scored.standings}) > 1
    columns = [
        Column("Field", optional=True),
        Column("Rank", Kind.NUMBER if sheet else Kind.TEXT),
        Column("Tied", optional=True),
        Column("Pair"),
        Column("Names", Kind.NAME, optional=True),
        Column("Boards", Kind.NUMBER, optional=True),
        Column("Score", Kind.TOTAL),
        Column("%", Kind.PERCENT, strong=True, optional=True),
    ]
    rows: list[list[Cell]] = [
        [
            field_title(scored, one.entrant.field) if sheet else None,
            one.rank if sheet else one.place,
            "tied" if sheet and one.tied else None,
            one.entrant.id,
            " & ".join(one.entrant.names),
            one.boards if uneven or sheet else None,
            one.score,
            one.percent,
        ]
        for one in standings
    ]
    return Table(columns, rows, title)


def grid(scored: ScoredGame) -> Part:
    tables = (_grid(scored, members, field_title(scored, field)) for field, members in scored.fields.items())
    return Part("Recap", list(tables), Layout.GRID, key_columns=2)


def grid_sheet(scored: ScoredGame) -> Part:
    return Part("Recap", [_grid(scored, scored.standings, "")], Layout.GRID, key_columns=2)


def _grid(scored: ScoredGame, standings: Sequence[Standing], title: str) -> Table:
    columns = [
        Column("Pair", strong=True),
        Column("Names", Kind.NAME),
        *(Column(board_name(scored, board), Kind.CENTRED, strong=True) for board in scored.boards),
        Column("Total", Kind.TOTAL),
        Column("%", Kind.PERCENT, strong=True),
        Column("Rank", Kind.CENTRED),
    ]
    rows: list[list[Cell]] = []
    for one in sorted(standings, key=lambda one: (one.entrant.field == "EW", natural(one.entrant.id))):
        played = {
            (line.board.session, line.board.number): Stacked(_short(outcome_text(line.outcome)), line.award.points)
            for line in reversed(scored.cards[one.entrant.id])
            if line.award
        }
        cells = [played.get((board.session, board.number)) for board in scored.boards]
        rows.append([one.entrant.id, " & ".join(one.entrant.names), *cells, one.score, one.percent, one.place])
    return Table(columns, rows, title)


def _short(outcome: str) -> str:
    """A weighted score is too long for a square; the traveller has it in full."""
    return "adj." if "@" in outcome else outcome.removeprefix("+")


def field_title(scored: ScoredGame, field: str) -> str:
    return FIELD_LABELS[field] if len(scored.fields) > 1 else ""


def board_name(scored: ScoredGame, board: ScoredBoard) -> str:
    """With its session in front, where there are several."""
    several = scored.boards[0].session != scored.boards[-1].session
    return f"{board.session}:{board.number}" if several else str(board.number)
