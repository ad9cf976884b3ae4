"""What every page gets."""

from collections.abc import Callable
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.functional import SimpleLazyObject

from tourney.queries.blindfold import looking
from tourney.queries.club import the_club
from tourney.queries.corrections import waiting_requests
from tourney.queries.veil import veiled

POLICY = "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'; object-src 'none'"
View = Callable[[HttpRequest], HttpResponse]


def content_security_policy(get_response: View) -> View:
    def respond(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        # A browser's PDF viewer counts as an object, which the policy would block.
        if response.get("Content-Type", "").startswith("text/html"):
            response["Content-Security-Policy"] = POLICY
        return response

    return respond


def refuse_null_characters(get_response: View) -> View:
    """Nothing has one in its name, and PostgreSQL fails if it is even asked."""

    def respond(request: HttpRequest) -> HttpResponse:
        if "\0" in request.path:
            raise Http404
        return get_response(request)

    return respond


def hide_players(get_response: View) -> View:
    def respond(request: HttpRequest) -> HttpResponse:
        with veiled(lambda: _for_the_public(request)):
            return get_response(request)

    return respond


def _for_the_public(request: HttpRequest) -> bool:
    """What the director prints from a public page gets pinned up or sent round, so it is public too."""
    if request.path.startswith(reverse("director-home")):
        return not request.user.is_authenticated
    return request.path.endswith((".pdf", ".xlsx")) or not request.user.is_authenticated


def playing_directors(get_response: View) -> View:
    def respond(request: HttpRequest) -> HttpResponse:
        with looking(lambda: request.user.pk):
            return get_response(request)

    return respond


def club(request: HttpRequest) -> dict[str, Any]:
    return {"club": SimpleLazyObject(the_club), "corrections_waiting": lambda: waiting_requests().count()}
