"""A field's standings, sortable by any column."""

from collections.abc import Sequence
from typing import Any

import django_tables2 as tables
from django.urls import reverse

from scoring.exact import fixed
from scoring.ranking import natural
from scoring.scored import Standing
from tourney.models import Session


def _cells(css: str) -> dict[str, dict[str, str]]:
    return {"th": {"class": css, "scope": "col"}, "td": {"class": css}}


class StandingsTable(tables.Table):
    place = tables.Column("Rank", order_by="position", attrs=_cells("place"))
    pair = tables.Column("Pair", order_by="pair_order", attrs=_cells("pair"))
    names = tables.Column("Names", order_by="names_order", linkify=lambda record: record["url"], attrs=_cells("names"))
    boards = tables.Column("Boards", initial_sort_descending=True, attrs=_cells("number wide-only"))
    score = tables.Column("Score", initial_sort_descending=True, attrs=_cells("number wide-only"))
    percent = tables.Column("%", initial_sort_descending=True, attrs=_cells("number strong"))

    class Meta:
        attrs = {"class": "standings"}
        template_name = "parts/table.html"
        order_by = "place"
        default = "–"

    def render_score(self, value: Any) -> str:
        return fixed(value)

    def render_percent(self, value: Any) -> str:
        return fixed(value)


def standings_table(session: Session, standings: Sequence[Standing], *, prefix: str) -> StandingsTable:
    rows = [
        {
            "position": position,
            "place": standing.place,
            "pair": standing.entrant.id,
            "pair_order": natural(standing.entrant.id),
            "names": standing.entrant.label,
            "names_order": standing.entrant.label.casefold(),
            "url": reverse("scorecard", args=[session.pk, standing.entrant.id]),
            "boards": standing.boards,
            "score": standing.score,
            "percent": standing.percent,
        }
        for position, standing in enumerate(standings)
    ]
    same_boards = len({standing.boards for standing in standings}) == 1
    return StandingsTable(rows, prefix=prefix, exclude=["boards"] if same_boards else [])
