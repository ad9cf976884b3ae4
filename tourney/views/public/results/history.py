"""Every published revision of a session: what changed, whose result moved, and the standings as they were."""

from collections.abc import Mapping
from itertools import groupby
from typing import Literal

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from scoring.game import FIELD_LABELS
from tourney.models import Session
from tourney.queries.games import entrants_of
from tourney.queries.privacy.hidden_boards import hidden_boards_for
from tourney.queries.privacy.hidden_players import current_hidden_players
from tourney.queries.results.publications import Move, Revision, Row, revisions_of
from tourney.reports.description import Cell, Column, Kind, Part, Table, trimmed
from tourney.views.public.report_html import for_template
from tourney.views.public.report_pages import page_context, page_of
from tourney.views.public.visibility import sees_travellers, session_page

REVISIONS_A_PAGE = 20


@session_page
def revisions(request: HttpRequest, session: Session) -> HttpResponse:
    page = page_of(request, revisions_of(session)[::-1], REVISIONS_A_PAGE)
    names, boards = _names(session), sees_travellers(request, session)
    entries = [_entry(session, revision, names, boards=boards) for revision in page]
    return render(request, "public/results/history.html", page_context(session) | {"entries": entries, "page": page})


def _entry(session: Session, revision: Revision, names: Mapping[int, str], *, boards: bool) -> dict[str, object]:
    hidden, players = hidden_boards_for(session), current_hidden_players()  # a revision keeps reasons as typed
    changes = [
        change
        for change in revision.publication.changes
        if not change["board"] or (boards and not hidden.covers(change["board"]))
    ]
    in_percent = any(move.after["percent"] for move in revision.moves)
    unit = "%" if in_percent else "Score"
    columns = [Column(session.type.noun.title(), Kind.NAME), Column("Rank", Kind.CENTRED), Column(unit, Kind.NUMBER)]
    rows: list[list[Cell]] = [
        [_label(move.after, names), _moved(move, "rank"), _moved(move, "percent" if in_percent else "score")]
        for move in revision.moves
    ]
    return {
        "number": revision.number,
        "publication": revision.publication,
        "changes": [
            change | {when: players.text(hidden.reason(change[when])) for when in ("before", "after")}
            for change in changes
        ],
        "withheld": changes != revision.publication.changes,
        "moves": rows and for_template(Part(f"Who moved in revision {revision.number}", [Table(columns, rows)])),
    }


def _moved(move: Move, figure: Literal["rank", "percent", "score"]) -> str:
    before, after = move.before[figure] if move.before else "", move.after[figure]
    return after if before == after else f"{before or '–'} → {after or '–'}"


@session_page
def revision(request: HttpRequest, session: Session, number: int) -> HttpResponse:
    count = session.publications.count()
    if not 1 <= number <= count:
        raise Http404
    publication, names = session.publications.order_by("revision")[number - 1], _names(session)
    rows: list[Row] = publication.standings["rows"]
    columns = [
        Column("Rank"),
        Column(session.type.noun.title(), Kind.NAME),
        Column("Score", Kind.NUMBER),
        Column("%", Kind.NUMBER, strong=True, optional=True),
        Column("With handicap %", Kind.NUMBER, optional=True, wide_only=True),
    ]
    tables = [
        Table(
            columns,
            [[row["rank"], _label(row, names), row["score"], row["percent"], row["handicap_percent"]] for row in found],
            FIELD_LABELS[field] if rows[0]["field"] != rows[-1]["field"] else "",
        )
        for field, found in groupby(rows, key=lambda row: row["field"])
    ]
    part = for_template(Part("Standings", trimmed(tables)))
    context = {"number": number, "count": count, "publication": publication, "part": part}
    return render(request, "public/results/revision.html", page_context(session) | context)


def _names(session: Session) -> dict[int, str]:
    return {key: entrant.team_name or " & ".join(entrant.names) for key, entrant in entrants_of(session).items()}


def _label(row: Row, names: Mapping[int, str]) -> str:
    return f"{row['number']} {names.get(row['entrant'], '')}".strip()
