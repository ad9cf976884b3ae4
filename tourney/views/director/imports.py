"""Importing a results file after a preview, or a folder of them."""

from typing import Any

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone

from tourney.actions import file_imports
from tourney.actions.double_dummy import start_solving
from tourney.actions.file_imports import Fate, Outcome, Wishes
from tourney.actions.history import already_done
from tourney.actions.imports import import_game
from tourney.actions.merging import merge_game
from tourney.actions.uploads import keep_upload, kept_upload
from tourney.formats.reading import MAX_BYTES
from tourney.formats.roster_sheet import is_roster
from tourney.forms.flag_words import for_page
from tourney.forms.imports import FolderForm, PreviewForm, UploadForm, club_options
from tourney.models import Session
from tourney.views.director.context import author_of
from tourney.views.director.import_preview import Preview
from tourney.views.errors import errors_on


def import_file(request: HttpRequest) -> HttpResponse:
    form = UploadForm(request.POST or None, request.FILES or None)
    if form.is_valid():
        file = form.cleaned_data["file"]
        data = file.read(MAX_BYTES + 1)
        token = keep_upload((file.name, data))
        if is_roster(data):
            return redirect(reverse("roster-upload", query={"token": token}))
        return redirect("import-preview", token)
    return render(request, "director/import.html", {"form": form, "folder": FolderForm(), "most_bytes": MAX_BYTES})


def preview(request: HttpRequest, token: str) -> HttpResponse:
    upload = kept_upload(token)
    if upload is None:
        messages.error(request, "That upload is no longer kept. Choose the file again.")
        return redirect("import")
    name, content = upload
    data = request.POST.copy()
    data.setdefault("request_id", PreviewForm.base_fields["request_id"].initial())
    if data.get("event", "") != data.get("seen", "").partition("|")[0]:
        data["title"] = data["date"] = ""  # they were another event's
    form = PreviewForm(data, name=name, content=content)
    context: dict[str, Any] = {"form": form, "name": name}
    if form.is_valid():
        chosen = form.cleaned_data
        if chosen["reading"].game.deals and not chosen["reading"].game.entrants:
            return redirect("import-hands", token)
        shown = Preview(name, chosen["reading"], not (chosen["our_vps"] or chosen["vp"]), chosen["separate"])
        if "save" in data and data.get("seen") != form.choices():
            messages.warning(request, "The options have changed, so here is a new preview. Nothing is saved yet.")
        elif "save" in data:
            with errors_on(form):
                if session := _save(request, form, shown):
                    start_solving()
                    return redirect("overview", session.pk)
        data["title"], data["date"] = chosen["title"] or shown.title, str(chosen.get("date") or shown.date or "")
        data["event"] = data.get("event") or ("1" if len(form.events) > 1 else "")
        context["today"] = timezone.localdate()
        with errors_on(form):
            context |= shown.context()
    return render(request, "director/import_preview.html", context)


@transaction.atomic
def _save(request: HttpRequest, form: PreviewForm, shown: Preview) -> Session | None:
    author, chosen = author_of(request, form), form.cleaned_data
    if done := already_done(author):
        return done.session
    if shown.earlier:
        return None
    if session := shown.evening:
        seen = request.POST.get("merge", "")
        merge = merge_game(session=session, game=shown.game, source=shown.name, author=author, seen=seen)
        messages.success(request, f"From {shown.name}: {merge.summary}.")
        return session
    date = chosen["date"] or shown.date
    if date is None:
        form.add_error("date", "The file has no date. Give the day that it was played.")
        return None
    session = import_game(
        game=shown.game,
        title=chosen["title"] or shown.title,
        date=date,
        source=shown.name,
        author=author,
        mark=shown.mark,
        final=date < timezone.localdate(),
    )
    messages.success(request, f"{shown.name} has been imported.")
    return session


def folder_file(request: HttpRequest) -> HttpResponse:
    """The page sends a folder one file at a time, which gives it progress to show."""
    form = FolderForm(request.POST, request.FILES)
    if form.is_valid():
        file, wishes = form.cleaned_data["file"], Wishes(club_options(), form.cleaned_data["undated"])
        data = file.read(MAX_BYTES + 1)
        outcomes = file_imports.import_file(data=data, name=file.name, wishes=wishes, author=author_of(request))
    else:
        outcomes = [Outcome(Fate.REFUSED, " ".join(str(one) for errors in form.errors.values() for one in errors))]
    start_solving()
    return JsonResponse({"outcomes": [_listed(one) for one in outcomes]})


def _listed(outcome: Outcome) -> dict[str, Any]:
    why = for_page(outcome.why)
    if undated := "--date" in outcome.why:
        why += " Then import again: nothing is added twice."
    elif why != outcome.why:
        why += " To use the options, import this file by itself."
    return {
        "fate": outcome.fate,
        "why": why,
        "undated": undated,
        "roster": outcome.roster,
        "notes": [for_page(note) for note in outcome.notes],
        "address": reverse("overview", args=[outcome.session.pk]) if outcome.session else "",
    }
