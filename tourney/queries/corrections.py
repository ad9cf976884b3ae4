"""The results that a player may query, and the requests that wait for the director."""

from django.db.models import Q, QuerySet

from tourney.models import CorrectionRequest, Place, TravellerLine
from tourney.queries.blindfold import blindfold_for


def lines_of(place: Place) -> list[TravellerLine]:
    own = Q(ns=place.entrant_id) | Q(ew=place.entrant_id) | Q(south=place.entrant_id) | Q(west=place.entrant_id)
    lines = TravellerLine.objects.filter(own, traveller__section__session=place.section.session_id).exclude(score="")
    lines = lines.select_related("traveller__board").order_by("traveller__board__number", "round", "id")
    blindfold = blindfold_for(place.section.session)
    return [one for one in lines if not blindfold.covers(one.traveller.board.number, one.round)]


def all_requests() -> QuerySet[CorrectionRequest]:
    return CorrectionRequest.objects.filter(session__event__removed=False).select_related(
        "session__event", "line__traveller__section", "line__traveller__board"
    )


def waiting_requests() -> QuerySet[CorrectionRequest]:
    return all_requests().filter(state=CorrectionRequest.State.WAITING)
