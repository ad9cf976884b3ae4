"""Naming a session's entrants."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from tourney.actions.names import name_entrants
from tourney.forms.names import NamesForm
from tourney.queries.names import names_of
from tourney.queries.roster import Roster
from tourney.views.director.context import author_of, session_or_404
from tourney.views.errors import errors_on


def names(request: HttpRequest, session: int) -> HttpResponse:
    found = session_or_404(session)
    roster = Roster()
    form = NamesForm(request.POST or None, entrants=names_of(found, roster), seats=2)
    if form.is_valid():
        with errors_on(form):
            visitors = name_entrants(session=found, namings=form.namings(), author=author_of(request))
            added = f" New on the roster, as visitors: {', '.join(player.name for player in visitors)}."
            messages.success(request, "The names have been saved." + (added if visitors else ""))
            return redirect("overview", session)
    return render(request, "director/names.html", {"session": found, "form": form, "roster": roster.suggestions()})
