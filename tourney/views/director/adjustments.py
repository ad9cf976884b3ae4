"""Penalties and carry-over."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from tourney.actions.adjustments import adjust, remove_adjustment
from tourney.forms.adjustments import AdjustmentForm
from tourney.queries.games import entrants_of
from tourney.queries.match_sheets import total_unit
from tourney.views.director.context import author_of, session_or_404
from tourney.views.errors import errors_as_messages, errors_on


def adjustments(request: HttpRequest, session: int) -> HttpResponse:
    found = session_or_404(session)
    if (key := request.POST.get("remove", "")).isdecimal():
        with errors_as_messages(request):
            remove_adjustment(session=found, key=int(key), author=author_of(request))
        return redirect("adjustments", session)
    form = AdjustmentForm(request.POST or None, session=found, unit=total_unit(found))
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
