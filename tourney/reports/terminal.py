"""A report as plain text in columns."""

from tourney.reports.description import Report, Table


def render(report: Report) -> str:
    blocks = ["\n".join(filter(None, (report.title, report.byline)))]
    blocks += [_table(table) for part in report.parts for table in part.tables]
    return printable("\n\n".join(filter(None, (*blocks, report.method))))


def printable(text: str) -> str:
    """A name from a file must not be able to send commands to the terminal."""
    return text.translate({ord(letter): " " for letter in set(text) if not letter.isprintable() and letter != "\n"})


def _table(table: Table) -> str:
    rows = [[column.heading for column in table.columns]]
    rows += [[column.text(cell) for column, cell in zip(table.columns, row, strict=True)] for row in table.rows]
    widths = [max(map(len, texts)) for texts in zip(*rows, strict=True)]
    lines = [
        "  ".join(
            text.rjust(width) if column.kind.numeric else text.ljust(width)
            for column, width, text in zip(table.columns, widths, row, strict=True)
        ).rstrip()
        for row in rows
    ]
    return "\n".join(filter(None, (table.title, table.note, *lines, table.footnote)))
