"""A session's PDFs and workbook."""

from importlib import import_module
from io import BytesIO

from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import render
from django.utils import timezone
from django.utils.text import slugify

from tourney.models import Session
from tourney.queries.games import scored_session
from tourney.reports import catalogue
from tourney.reports.description import Report, Stamp
from tourney.views.public.visibility import hidden, sees_travellers, session_page, travellers_page

# Report, format, label, and what it is for.
OFFERED = [
    ("ranking", "pdf", "Ranking", "Who won, in large type."),
    ("recap", "pdf", "Recap", "The ranking, then every pair’s score on every board. For the wall."),
    ("travellers", "pdf", "Travellers", "Every result, board by board."),
    ("scorecards", "pdf", "Scorecards", "Each pair’s own boards."),
    ("workbook", "xlsx", "Spreadsheet", "Standings, recap and travellers, for Excel and the like."),
]
WITHOUT_TRAVELLERS = {"ranking"}
CONTENT_TYPES = {"pdf": "application/pdf", "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"}


@session_page
def downloads(request: HttpRequest, session: Session) -> HttpResponse:
    offered = [one for one in OFFERED if one[0] in WITHOUT_TRAVELLERS or sees_travellers(request, session)]
    return render(request, "public/downloads.html", {"session": session, "offered": offered})


@session_page
def download(request: HttpRequest, session: Session, report: str, kind: str) -> HttpResponseBase:
    if kind not in CONTENT_TYPES or report not in {one[0] for one in OFFERED}:
        raise Http404
    if report not in WITHOUT_TRAVELLERS and not sees_travellers(request, session):
        return hidden(request, session)
    return send(catalogue.build(report, scored_session(session), stamp_of(session)), kind, session, report)


@travellers_page
def scorecard_pdf(request: HttpRequest, session: Session, pair: str) -> HttpResponseBase:
    scored = scored_session(session)
    if pair not in scored.entrants:
        raise Http404
    return send(catalogue.scorecard_for(scored, pair, stamp_of(session)), "pdf", session, f"pair {pair}")


def stamp_of(session: Session) -> Stamp:
    return Stamp("Final" if session.is_final else "Provisional", timezone.localtime(session.revised_at))


def send(report: Report, kind: str, session: Session, name: str) -> FileResponse:
    """A PDF opens in the browser, ready to print. Its renderer is imported only now, as it is slow to load."""
    content = import_module(f"tourney.reports.{kind}").render(report)
    filename = slugify(f"{session.date} {session.title} {name}", allow_unicode=True)
    return FileResponse(
        BytesIO(content), as_attachment=kind != "pdf", filename=f"{filename}.{kind}", content_type=CONTENT_TYPES[kind]
    )
