"""The queue of corrections that players have asked for."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from scoring.notation import parse_result
from tourney.actions.corrections import accept, decline
from tourney.forms.corrections import AcceptForm
from tourney.models import CorrectionRequest, Session
from tourney.queries.blindfold import blindfold_for
from tourney.queries.corrections import all_requests, waiting_requests
from tourney.queries.games import entrants_of
from tourney.queries.stored import result_of, vulnerability_of
from tourney.views.director.context import author_of
from tourney.views.errors import errors_as_messages

MOST_SHOWN = 30


def queue(request: HttpRequest) -> HttpResponse:
    decided = list(all_requests().exclude(state=CorrectionRequest.State.WAITING).order_by("-id")[:MOST_SHOWN])
    accepted = {one.session for one in decided if one.state == CorrectionRequest.State.ACCEPTED}
    context = {
        "waiting": [_shown(one) for one in waiting_requests()[:MOST_SHOWN]],
        "decided": decided,
        "unfinished": [one for one in accepted if one.state == Session.State.PROVISIONAL],
    }
    return render(request, "director/corrections.html", context)


def _shown(asked: CorrectionRequest) -> dict[str, object]:
    entrants, line = entrants_of(asked.session), asked.line
    shown: dict[str, object] = {"asked": asked, "entrant": entrants.get(asked.entrant_id)}
    if blindfold_for(asked.session).covers(asked.board, line.round if line else None):
        shown["withheld"] = True
    elif line and (now := result_of(line)):
        wanted = asked.wanted and parse_result(
            asked.wanted, vulnerability_of(line.traveller.board), double_trouble=True
        )
        shown |= {"now": now, "wanted": wanted, "table": [entrants[key] for key in line.everyone]}
    return shown


@require_POST
def decide(request: HttpRequest, asked: int) -> HttpResponse:
    found, form = get_object_or_404(all_requests(), pk=asked), AcceptForm(request.POST)
    with errors_as_messages(request):
        if "decline" in request.POST:
            decline(request=found, author=author_of(request))
            messages.success(request, f"The request for board {found.board} has been declined.")
        elif form.is_valid():
            author = author_of(request, how="request")
            accept(request=found, reopen="reopen" in request.POST, author=author, **form.cleaned_data)
            messages.success(request, f"Board {found.board} has been corrected.")
        else:
            messages.error(request, f"Type the result to enter for board {found.board}, then accept.")
    return redirect("corrections")
