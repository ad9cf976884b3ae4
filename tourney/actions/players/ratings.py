"""Strata, handicaps and masterpoints: switching them on, and giving each entrant its own."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from itertools import pairwise

from django.db import transaction

from scoring.game import Stratum
from scoring.places.masterpoints import TYPED
from scoring.places.typed_awards import typed_scale
from scoring.rules import Rules
from tourney.actions.history import Author, changed_fields, lock, record, refresh, require_open
from tourney.actions.results.publications import publish
from tourney.errors import TourneyError
from tourney.models import Entrant, Event, Player, Session
from tourney.models.history import Happened
from tourney.queries.club.club import the_club
from tourney.queries.players.ratings import Rating, handicaps_by_rating, prepare_handicaps, proposed_rating
from tourney.queries.stored import rules_of, strata_of


@transaction.atomic
def change_awards(
    *,
    session: Session,
    strata: Sequence[Stratum],
    handicapped: bool,
    masterpoints: str,
    author: Author,
    afresh: bool = False,
    typed: Mapping[str, str] | None = None,
) -> None:
    """What the director chose for an entrant is kept, unless `afresh`. `typed` has the `TYPED_FIELDS`."""
    session = lock(session)
    event = session.event
    _check(strata)
    old = _summary(event)
    everyone = event.entrants.prefetch_related("members__player")
    entrants = {entrant: [member.player for member in entrant.members.all()] for entrant in everyone}
    before = {entrant: proposed_rating(event, players) for entrant, players in entrants.items()}
    event.strata, event.handicapped = [asdict(stratum) for stratum in strata], handicapped
    event.rules = {**event.rules, "masterpoints": masterpoints, **(typed or {})}
    changed = changed_fields(old, _summary(event))
    if not (changed or afresh):
        return
    for affected in event.sessions.all():
        require_open(affected)
    event.save()
    for entrant, players in entrants.items():
        if afresh or entrant.stratum not in (stratum.name for stratum in strata):
            entrant.stratum = ""
        if afresh or old["handicaps"] != _summary(event)["handicaps"]:
            entrant.handicap = None
        _rate(entrant, before[entrant], proposed_rating(event, players))
    record(session, author, Happened.AWARDS_CHANGED, changed=changed, afresh=afresh)
    refresh(event.sessions.exclude(pk=session.pk))


def rate_again(event: Event, entrant: int, *, old: Sequence[Player], new: Sequence[Player]) -> None:
    """For an action that has changed an entrant's players."""
    if event.strata or event.handicapped:
        _rate(Entrant.objects.get(pk=entrant), proposed_rating(event, old), proposed_rating(event, new))


def rate_after_results(event: Event, entrant: int, *, old: Sequence[Player], new: Sequence[Player]) -> None:
    """For names that arrive together with results, which are saved before any rating is worked out."""

    def rate_now() -> None:
        prepare_handicaps(event)
        with transaction.atomic():
            rate_again(event, entrant, old=old, new=new)
            its_session = event.sessions.filter(sections__entries__entrant=entrant)
            refresh(its_session)
            publish(its_session.get())

    if handicaps_by_rating(event):
        transaction.on_commit(rate_now)
    else:
        rate_again(event, entrant, old=old, new=new)


@transaction.atomic
def change_rating_settings(*, ratings_private: bool, handicap_rule: str) -> None:
    club = the_club()
    club.ratings_private, club.handicap_rule = ratings_private, handicap_rule
    club.save()


def _rate(entrant: Entrant, old: Rating, new: Rating) -> None:
    """A figure that is not the one proposed before is the director's own, and stays."""
    if entrant.stratum in ("", old.stratum):
        entrant.stratum = new.stratum
    if entrant.handicap in (None, old.handicap):
        entrant.handicap = new.handicap
    entrant.save()


def _check(strata: Sequence[Stratum]) -> None:
    if len(strata) == 1:
        raise TourneyError("Name at least two strata, or none.")
    if len({stratum.name.casefold() for stratum in strata}) < len(strata):
        raise TourneyError("Two strata have the same name. Change one of them.")
    limited = [stratum for stratum in strata if stratum.limit is not None]
    for upper, lower in pairwise(limited):
        if (lower.limit or 0) >= (upper.limit or 0):
            raise TourneyError(
                f"Stratum {lower.name} is below {upper.name}, so its limit must be less than {upper.limit}."
            )


def _summary(event: Event) -> dict[str, str]:
    strata = (
        stratum.name if stratum.limit is None else f"{stratum.name} up to {stratum.limit}"
        for stratum in strata_of(event)
    )
    return {
        "strata": ", ".join(strata) or "none",
        "handicaps": "on" if event.handicapped else "off",
        "masterpoints": _scheme(rules_of(event)),
    }


def _scheme(rules: Rules) -> str:
    if rules.masterpoints != TYPED:
        return rules.masterpoints or "none"
    return f"{typed_scale(rules).label} (places: {rules.award_places or 'none'}; a win: {rules.award_per_win or 0})"
