"""Keeping every revision that players have been shown as provisional or final."""

from collections.abc import Mapping
from fractions import Fraction

from django.db import transaction

from scoring.engine import score
from scoring.roles import Role, roles
from scoring.scored import ScoredGame
from tourney.actions.bulk import insert_rows
from tourney.models import Finish, Place, Session
from tourney.queries.games import game_of
from tourney.queries.publications import differences, snapshot_of

PUBLISHED = (Session.State.PROVISIONAL, Session.State.FINAL)


@transaction.atomic
def publish(session: Session) -> ScoredGame | None:
    """`history.record` calls this, so an action writes first and records last. A second call replaces the first."""
    session.publications.filter(revision=session.revision).delete()
    session.finishes.all().delete()
    if session.state not in PUBLISHED:
        return None
    # Not through the cache, which would outlive this transaction if it were rolled back.
    scored = score(game_of(session))
    keys = dict(Place.objects.filter(section__session=session).values_list("number", "entrant"))
    _store_finishes(session, scored, keys)
    snapshot, last = snapshot_of(scored, keys), session.publications.first()
    if last is None or (last.state, last.standings) != (session.state, snapshot):
        session.publications.create(
            revision=session.revision,
            at=session.revised_at,
            state=session.state,
            standings=snapshot,
            changes=differences(last.standings, snapshot) if last else [],
        )
    return scored


def _store_finishes(session: Session, scored: ScoredGame, keys: Mapping[str, int]) -> None:
    sizes = {field: sum(one.rank is not None for one in members) for field, members in scored.fields.items()}
    played = roles(scored)
    rows = [
        {
            "session_id": session.pk,
            "entrant_id": keys[one.entrant.id],
            "rank": one.rank,
            "tied": one.tied,
            "field_size": sizes[one.entrant.field],
            "boards": one.boards,
            "score": float(one.score),
            "percent": _number(one.percent if one.session_percent is None else one.session_percent),
            "handicap_percent": _number(one.handicap_percent),
            "masterpoints": _number(one.masterpoints),
            "number": one.entrant.id,
            **_role_fields(*played[one.entrant.id]),
        }
        for one in scored.standings
    ]
    insert_rows(Finish, rows)


def _role_fields(declaring: Role, defending: Role) -> dict[str, float]:
    return {
        "declared": declaring.boards,
        "made": declaring.successes,
        "earned_declaring": float(declaring.earned),
        "defended": defending.boards,
        "beaten": defending.successes,
        "earned_defending": float(defending.earned),
    }


def _number(value: Fraction | None) -> float | None:
    return None if value is None else float(value)
