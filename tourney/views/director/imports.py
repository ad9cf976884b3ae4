"""Importing a results file."""

from pathlib import PurePath

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone

from tourney.actions.imports import import_game
from tourney.forms.imports import ImportForm
from tourney.views.director.context import author_of
from tourney.views.errors import errors_on

MOST_WARNINGS = 10


def import_file(request: HttpRequest) -> HttpResponse:
    form = ImportForm(request.POST or None, request.FILES or None)
    if form.is_valid():
        with errors_on(form):
            data = form.cleaned_data
            game, name = data["reading"].game, data["file"].name
            session = import_game(
                game=game,
                title=data["title"] or game.title or PurePath(name).stem[:120],
                date=data["date"] or game.date or timezone.localdate(),
                source=name,
                author=author_of(request, form),
            )
            messages.success(request, f"{name} has been imported.")
            for warning in data["reading"].warnings[:MOST_WARNINGS]:
                messages.warning(request, warning)
            return redirect("overview", session.pk)
    return render(request, "director/import.html", {"form": form})
