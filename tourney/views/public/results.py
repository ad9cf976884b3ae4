"""The events, and a session's standings, travellers, scorecards and recap."""

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django_tables2 import RequestConfig

from scoring.game import FIELD_LABELS
from tourney.models import Session
from tourney.queries.games import scored_session
from tourney.queries.sessions import public_sessions
from tourney.tables.standings import standings_table
from tourney.views.charts import board_chart
from tourney.views.public import matches
from tourney.views.public.report_pages import has_matches
from tourney.views.public.visibility import session_page, travellers_page

EVENTS_A_PAGE = 30
PAIRS_A_PAGE = 100


def events(request: HttpRequest) -> HttpResponse:
    page = Paginator(public_sessions(), EVENTS_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "public/events.html", {"page": page})


@session_page
def standings(request: HttpRequest, session: Session) -> HttpResponseBase:
    if has_matches(session):
        return matches.standings(request, session)
    scored = scored_session(session)
    fields = []
    for field, members in scored.fields.items():
        table = standings_table(session, members, prefix=f"{field.lower()}-")
        RequestConfig(request, paginate={"per_page": PAIRS_A_PAGE}).configure(table)
        fields.append((FIELD_LABELS[field], table))
    return render(request, "public/standings.html", {"session": session, "scored": scored, "fields": fields})


@travellers_page
def first_traveller(request: HttpRequest, session: Session) -> HttpResponse:
    scored = scored_session(session)
    if scored.boards:
        return redirect("traveller", session.pk, scored.boards[0].number)
    if has_matches(session):
        return redirect("match-results", session.pk)
    return render(request, "public/traveller.html", {"session": session, "scored": scored})


@travellers_page
def traveller(request: HttpRequest, session: Session, board: int) -> HttpResponseBase:
    scored = scored_session(session)
    numbers = [one.number for one in scored.boards]
    if board not in numbers:
        raise Http404
    if has_matches(session):
        return matches.traveller(request, session, board)
    at = numbers.index(board)
    lines = [(one, scored.entrants[one.line.ns], scored.entrants[one.line.ew]) for one in scored.boards[at].lines]
    context = {
        "session": session,
        "scored": scored,
        "board": scored.boards[at],
        "lines": lines,
        "contracts": any(one.line.result.play for one, _, _ in lines),
        "leads": any(one.line.result.lead for one, _, _ in lines),
        "previous": numbers[at - 1] if at else None,
        "next": numbers[at + 1] if at + 1 < len(numbers) else None,
    }
    return render(request, "public/traveller.html", context)


@travellers_page
def scorecard(request: HttpRequest, session: Session, pair: str) -> HttpResponse:
    scored = scored_session(session)
    if pair not in scored.entrants:
        raise Http404
    if has_matches(session):
        return redirect("record", session.pk, pair)
    card = scored.cards[pair]
    standing = next(one for one in scored.standings if one.entrant.id == pair)
    context = {
        "session": session,
        "scored": scored,
        "standing": standing,
        "field_size": len(scored.fields[standing.entrant.field]),
        "card": card,
        "contracts": any(one.line.result.play for one in card),
        "chart": board_chart(card),
    }
    return render(request, "public/scorecard.html", context)


@travellers_page
def recap(request: HttpRequest, session: Session) -> HttpResponse:
    if has_matches(session):
        return redirect("match-results", session.pk)
    scored = scored_session(session)
    page = Paginator(scored.standings, PAIRS_A_PAGE).get_page(request.GET.get("page"))
    fields: dict[str, list[object]] = {}
    for standing in page:
        played = {one.board.number: one for one in scored.cards[standing.entrant.id] if one.award}
        cells = [played.get(board.number) for board in scored.boards]
        fields.setdefault(FIELD_LABELS[standing.entrant.field], []).append((standing, cells))
    return render(request, "public/recap.html", {"session": session, "scored": scored, "fields": fields, "page": page})
