"""What a session still needs before its results can be trusted."""

from dataclasses import dataclass, field
from itertools import groupby

from tourney.models import Place, Section, Session
from tourney.models.plan import slot_name
from tourney.queries.sheets import Row, rows_of


@dataclass(frozen=True)
class Gap:
    """The boards of one table in one round that have no result."""

    section: Section
    rows: list[Row]


@dataclass
class Progress:
    entered: int = 0
    missing: int = 0
    unnamed: int = 0
    gaps: list[Gap] = field(default_factory=list)
    pending: list[tuple[Section, Row]] = field(default_factory=list)
    doubtful: list[tuple[Section, Row]] = field(default_factory=list)

    @property
    def expected(self) -> int:
        return self.entered + self.missing

    @property
    def outstanding(self) -> int:
        return self.missing + len(self.pending)


def progress_of(session: Session) -> Progress:
    progress = Progress(unnamed=Place.objects.filter(section__session=session, entrant__members=None).count())
    for section in session.sections.all():
        rows = rows_of(section)
        planned = {
            (board, slot_name(round, table))
            for round, table, boards in section.seatings.values_list("round", "table", "boards")
            for board in boards
        }
        missing = [row for row in rows if row.result is None and (row.board, row.slot) in planned]
        missing.sort(key=lambda row: (row.round, row.table))
        progress.entered += sum(row.result is not None for row in rows)
        progress.missing += len(missing)
        progress.gaps += [Gap(section, list(table)) for _, table in groupby(missing, key=lambda row: row.slot)]
        progress.pending += [(section, row) for row in rows if row.pending]
        progress.doubtful += [(section, row) for row in rows if row.doubt]
    return progress
