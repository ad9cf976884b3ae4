"""What a session still needs before its results can be trusted."""

from dataclasses import dataclass, field
from itertools import groupby

from scoring.scored_match import KnockoutMatch
from tourney.models import Section, SectionEntry, Session
from tourney.queries.cards.hands import secret_deals
from tourney.queries.events.plan import tables_of
from tourney.queries.matches.draws import level_matches, planned_rounds, rounds_of
from tourney.queries.matches.match_sheets import MatchSheet, match_sheets
from tourney.queries.matches.matches import schedule_of
from tourney.queries.results.entry_sheets import Row, rows_of
from tourney.queries.stored import rules_of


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
    stranded: list[tuple[Section, Row]] = field(default_factory=list)
    unbegun: list[tuple[Section, int]] = field(default_factory=list)  # the rounds with no result at all
    # Where the session is played as matches, `entered` and `missing` count matches.
    unfinished: list[MatchSheet] = field(default_factory=list)
    level: list[KnockoutMatch] = field(default_factory=list)
    undrawn: int = 0  # rounds

    @property
    def clashes(self) -> int:
        return sum(row.clash for _, row in self.doubtful)

    @property
    def expected(self) -> int:
        return self.entered + self.missing

    @property
    def outstanding(self) -> int:
        return self.missing + len(self.pending) + len(self.level) + self.undrawn


def progress_of(session: Session, *, with_hands: bool = False) -> Progress:
    """`with_hands` adds checks that give away cards, which only a director may see."""
    hands = secret_deals(session) if with_hands and not rules_of(session.event).double_trouble else None
    progress = Progress(unnamed=SectionEntry.objects.filter(section__session=session, entrant__members=None).count())
    for section in session.sections.all():
        rows = rows_of(section, hands=hands)
        planned = {(board, table.slot) for table in tables_of(section) for board in table.boards}
        missing = [row for row in rows if row.result is None and (row.board, row.slot) in planned]
        missing.sort(key=lambda row: (row.round, row.table))
        progress.entered += sum(row.result is not None for row in rows)
        progress.missing += len(missing)
        progress.gaps += [
            Gap(section, list(table))
            for _, table in groupby((row for row in missing if not row.stranded), key=lambda row: row.slot)
        ]
        waiting = {row.round for row in missing}
        entered = (row for row in rows if row.round in waiting)
        begun = {row.round for row in entered if row.hidden or (row.result and row.result.ns_score is not None)}
        progress.unbegun += [(section, round) for round in sorted(waiting - begun)]
        progress.stranded += [(section, row) for row in rows if row.stranded]
        progress.pending += [(section, row) for row in rows if row.pending]
        progress.doubtful += [(section, row) for row in rows if row.warning]
    if schedule := schedule_of(session):
        sheets = [sheet for sheet in match_sheets(session) if sheet.away]
        progress.unfinished = [sheet for sheet in sheets if sheet.lacks]
        progress.missing, progress.entered = len(progress.unfinished), len(sheets) - len(progress.unfinished)
        progress.gaps, progress.pending, progress.unbegun = [], [], []
        progress.level = level_matches(session)
        progress.undrawn = max(0, planned_rounds(schedule) - len(rounds_of(session)))
    return progress
