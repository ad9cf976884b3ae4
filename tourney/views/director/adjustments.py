"""Penalties and carry-over."""

from fractions import Fraction

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from scoring.exact import brief
from scoring.game import Method
from tourney.actions.adjustments import adjust, remove_adjustment
from tourney.forms.adjustments import AdjustmentForm
from tourney.models import Session
from tourney.queries.games import entrants_of, scored_session
from tourney.queries.match_sheets import units_of
from tourney.queries.matches import schedule_of
from tourney.views.director.context import author_of, session_or_404
from tourney.views.errors import errors_as_messages, errors_on


def _unit(session: Session) -> str:
    if schedule_of(session):
        return units_of(session).total
    top = max((board.top for board in scored_session(session).boards), default=0)
    if Method(session.event.method).in_imps:
        return "IMPs"
    return f"matchpoints (a quarter of a top is {brief(Fraction(top, 4))})" if top else "matchpoints"


def adjustments(request: HttpRequest, session: int) -> HttpResponse:
    found = session_or_404(session)
    if (key := request.POST.get("remove", "")).isdecimal():
        with errors_as_messages(request):
            remove_adjustment(session=found, key=int(key), author=author_of(request))
        return redirect("adjustments", session)
    form = AdjustmentForm(request.POST or None, session=found, unit=_unit(found))
    if form.is_valid():
        with errors_on(form):
            data = form.cleaned_data
            adjust(
                place=data["place"],
                points=data["points"],
                carry_over=data["kind"] == "carry",
                author=author_of(request, form),
            )
            return redirect("adjustments", session)
    entrants = entrants_of(found)
    made = [(one, entrants[one.entrant_id]) for one in found.adjustments.all()]
    return render(request, "director/adjustments.html", {"session": found, "form": form, "made": made})
