"""A file's published figures beside ours, and what accounts for any difference."""

from scoring.exact import fixed
from scoring.opinion.comparison import Opinion, Verdict
from scoring.scored import ScoredGame
from scoring.wording import counted
from tourney.reports.description import Column, Kind, Part, Table, trimmed
from tourney.reports.standings import field_title

NOTHING_PUBLISHED = "The file has no published totals to compare with."


def findings(scored: ScoredGame, opinion: Opinion) -> list[str]:
    noun, rows = scored.game.noun, opinion.rows
    figure = "percentage" if opinion.in_percent else "total"
    moved = sum(row.moved for row in rows)
    if opinion.agrees:
        places = [f"The place differs for {counted(moved, noun)}, so ties or fields are ranked another way."]
        return [f"Tourney agrees with the file’s {figure} for every {noun}.", *places * bool(moved)]
    unexplained = opinion.count(Verdict.UNEXPLAINED)
    gap = fixed(max(abs(row.ours - row.theirs) for row in rows))
    said = f"The {figure} differs for {len(rows) - opinion.count(Verdict.SAME)} of {counted(len(rows), noun)}"
    said += f", by at most {gap}."
    if any(row.their_rank for row in rows):
        said += f" The place differs for {moved}." if moved else " Every place is the same."
    sentences = [said, *(f"The other program {habit.cause}." for habit in opinion.habits)]
    if not opinion.habits:
        return [*sentences, "The difference is unexplained: no rule that Tourney knows gives the file’s figures."]
    if unexplained:
        return [*sentences, f"That gives the file’s figure for all but {counted(unexplained, noun)}, left unexplained."]
    if opinion.habits[0].topic == "sessions":
        return [*sentences, "Its totals are out of more than these boards can give. Tourney’s are for these alone."]
    return [*sentences, "Scored that way, Tourney gets the file’s figures."]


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
