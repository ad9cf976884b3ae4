"""Choosing a movement, for a new event or when the count changes."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone

from scoring.game import Method
from scoring.rules import RULE_SETS
from tourney.actions.events import create_event
from tourney.actions.plan import change_movement
from tourney.forms.events import CountForm, MovementForm, NewEventForm
from tourney.models import Section
from tourney.queries.club import the_club
from tourney.queries.matches import schedule_of
from tourney.queries.movements import movements_for
from tourney.queries.stored import rules_of
from tourney.views.director.context import author_of, section_or_404
from tourney.views.errors import errors_on


def new_event(request: HttpRequest) -> HttpResponse:
    like = request.GET.get("like", "")
    model = section_or_404(int(like)) if like.isdecimal() else None
    if model and schedule_of(model.session):
        route = "new-teams" if model.session.event.is_teams else "new-swiss-pairs"
        return redirect(f"{reverse(route)}?like={model.pk}")
    today = timezone.localdate()
    title = model.session.event.title if model else f"{today:%A} Pairs"
    method = model.session.event.method if model else Method.MATCHPOINTS
    form = NewEventForm(request.POST or None, initial={"title": title, "date": today, "method": method})
    if form.is_valid():
        with errors_on(form):
            session = create_event(
                title=form.cleaned_data["title"],
                date=form.cleaned_data["date"],
                movement=form.cleaned_data["movement"],
                method=Method(form.cleaned_data["method"] or method),
                like=model.session.event if model else None,
                rules=rules_of(model.session.event) if model else RULE_SETS[the_club().rules],
                author=author_of(request, form),
            )
            return redirect("overview", session.pk)
    return render(request, "director/new_event.html", {"form": form, "like": model, **movement_choices(request, model)})


def new_movement(request: HttpRequest, section: int) -> HttpResponse:
    found = section_or_404(section)
    form = MovementForm(request.POST or None)
    if form.is_valid():
        with errors_on(form):
            movement = form.cleaned_data["movement"]
            unseated = change_movement(section=found, movement=movement, author=author_of(request, form))
            messages.success(request, f"The movement is now {movement.name}, for {len(movement.pairs)} pairs.")
            if unseated:
                messages.warning(request, f"No seat is left for {'; '.join(unseated)}. Check the Names page.")
            return redirect("overview", found.session_id)
    context = {"form": form, "session": found.session, **movement_choices(request, found)}
    return render(request, "director/new_movement.html", context)


def movement_choices(request: HttpRequest, like: Section | None) -> dict[str, Any]:
    asked = request.GET.dict()
    if like:
        asked.setdefault("pairs", str(like.places.count()))
    count = CountForm(asked or None)
    movements = []
    if count.is_valid():
        with errors_on(count):
            movements = movements_for(**count.cleaned_data, like=like.movement_key if like else "")
    return {"count": count, "movements": movements, "chosen": request.POST.get("movement")}
