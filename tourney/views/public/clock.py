"""The round clock, for any screen."""

from django.http import HttpRequest, JsonResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.cache import never_cache

from tourney.queries.clock import clock_json
from tourney.queries.sessions import current_sessions


@never_cache
def clock(request: HttpRequest, session: int) -> JsonResponse:
    """It answers for a draft too: round 1 is timed before any result has started play, and a clock names nobody."""
    return JsonResponse({"clock": clock_json(get_object_or_404(current_sessions(), pk=session))})
