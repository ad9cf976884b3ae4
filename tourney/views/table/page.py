"""The phone's page. It is the same for every table, and its script asks for the rest."""

from functools import cache

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from scoring.contracts import all_contracts, declarer_score


@require_safe
def page(request: HttpRequest) -> HttpResponse:
    return render(request, "table/page.html", {"scores": _scores()})


@cache
def _scores() -> dict[str, list[list[int]]]:
    """The engine's own figures, by contract, vulnerability and tricks, so that a phone shows a score with no Wi-Fi."""
    return {
        str(contract): [
            [declarer_score(contract, tricks, vulnerable=vulnerable) for tricks in range(14)]
            for vulnerable in (False, True)
        ]
        for contract in all_contracts()
    }
