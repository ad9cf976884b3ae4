"""A file's published figures beside ours."""

from scoring.opinion.comparison import Opinion, Verdict
from scoring.scored import ScoredGame
from tourney.reports.description import Column, Kind, Part, Table, trimmed
from tourney.reports.standings import field_title

NOTHING_PUBLISHED = "The file has no published totals to compare with."


def side_by_side(scored: ScoredGame, opinion: Opinion) -> Part:
    unit = "%" if opinion.in_percent else "total"
    columns = [
        Column("Rank"),
        Column("File’s rank", optional=True, wide_only=True),
        Column(scored.game.noun.capitalize(), wide_only=True),
        Column("Names", Kind.NAME),
        Column(f"Our {unit}", Kind.TOTAL, strong=True),
        Column(f"File’s {unit}", Kind.TOTAL),
        Column("Difference", Kind.SIGNED_TOTAL, optional=True, wide_only=True),
        Column("Why", optional=True, wide_only=True),
    ]
    tables = (
        Table(
            columns,
            [
                [
                    row.standing.place,
                    row.their_rank,
                    row.standing.entrant.id,
                    row.standing.entrant.label,
                    row.ours,
                    row.theirs,
                    *((None, None) if row.verdict is Verdict.SAME else (row.ours - row.theirs, row.verdict.value)),
                ]
                for row in opinion.rows
                if row.standing.entrant.field == field
            ],
            field_title(scored, field),
        )
        for field in scored.fields
    )
    return Part("Second opinion", trimmed(table for table in tables if table.rows))
