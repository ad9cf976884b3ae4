"""What the director sees of a file before it is saved."""

import datetime
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from scoring.engine import score
from scoring.game import Game
from scoring.opinion.comparison import Opinion, as_published, second_opinion
from scoring.opinion.findings import findings
from scoring.scored import ScoredGame
from tourney.actions.file_imports import without_scale_warning
from tourney.actions.merge_account import Merge
from tourney.actions.merging import preview_merge
from tourney.formats.file_names import date_in, title_in
from tourney.formats.reading import Reading
from tourney.forms.flag_words import for_page
from tourney.models import Session
from tourney.queries.imported import evening_of, fingerprint, imported_as, lookalike
from tourney.queries.player_matching import number_warnings, people_of
from tourney.reports import catalogue
from tourney.reports.description import Part, Table
from tourney.reports.second_opinion import side_by_side
from tourney.views.public.report_html import prepared

MOST_SHOWN = 200  # rows of a table
MOST_COLUMNS = 9


@dataclass(frozen=True)
class Preview:
    name: str
    reading: Reading
    own_vps: bool  # the file's, wherever ours would change its standings
    separate: bool  # never added to an earlier copy's session

    @cached_property
    def mark(self) -> str:
        return fingerprint(self.reading.game)

    @cached_property
    def earlier(self) -> Session | None:
        return imported_as(self.mark)

    @cached_property
    def evening(self) -> Session | None:
        return None if self.separate else evening_of(self.reading.game)

    @cached_property
    def _ours(self) -> ScoredGame:
        return score(self.reading.game)

    @cached_property
    def _opinion(self) -> Opinion | None:
        return second_opinion(self._ours)

    @cached_property
    def _published(self) -> Game | None:
        return as_published(self._ours, self._opinion) if self.reading.game.matches else None

    @property
    def game(self) -> Game:
        """As it would be stored."""
        return (self.own_vps and self._published) or self.reading.game

    @property
    def title(self) -> str:
        return self.reading.game.title or title_in(self.name)

    @property
    def date(self) -> datetime.date | None:
        return self.reading.game.date or date_in(self.name)

    def context(self) -> dict[str, Any]:
        if self.earlier:
            return {"earlier": self.earlier, **self._compared()}
        warnings = [for_page(warning) for warning in self.reading.warnings]
        if self.evening:
            merge: Merge = preview_merge(session=self.evening, game=self.reading.game)
            return {"evening": self.evening, "merge": merge, "warnings": [*warnings, *merge.warnings]}
        game = self.game
        scored = self._ours
        if game is not self.reading.game:
            scored, warnings = score(game), [for_page(one) for one in without_scale_warning(self.reading.warnings)]
        people = list({id(one.player): one for one in people_of(game.entrants)}.values())
        matched, new = [one for one in people if one.matched_by], [one for one in people if not one.matched_by]
        return {
            "scored": scored,
            "warnings": [*warnings, *number_warnings(people)],
            "lookalike": lookalike(game, self.date) if self.date else None,
            "standings": [_shortened(part) for part in catalogue.build("ranking", scored).parts],
            **self._compared(),
            "other_vps": self._published is not None,
            "matched": matched,
            "new": new,
            "renamed": any(one.name != one.player.name for one in matched),
        }

    def _compared(self) -> dict[str, Any]:
        if not (opinion := self._opinion):
            return {}
        return {
            "findings": findings(self._ours, opinion),
            "differs": not opinion.agrees or any(row.moved for row in opinion.rows),
            "comparison": _shortened(side_by_side(self._ours, opinion)),
        }


def _shortened(part: Part) -> dict[str, Any]:
    return prepared(part._replace(tables=[_glance(table) for table in part.tables]))


def _glance(table: Table) -> Table:
    """Places by stratum would push the scores off the page."""
    crowded = len(table.columns) > MOST_COLUMNS
    kept = [at for at, column in enumerate(table.columns) if not (crowded and column.wide_only)]
    more = f"The first {MOST_SHOWN} of {len(table.rows):,} are shown." * (len(table.rows) > MOST_SHOWN)
    rows = [[row[at] for at in kept] for row in table.rows[:MOST_SHOWN]]
    return table._replace(columns=[table.columns[at] for at in kept], rows=rows, footnote=more or table.footnote)
