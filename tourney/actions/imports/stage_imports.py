"""Linking an imported stage to the earlier ones again. Its result stays as the file has it."""

from collections.abc import Mapping

from django.db import transaction

from scoring.errors import ScoringError
from scoring.game import NOTHING, Game
from scoring.links import StageLink
from tourney.errors import TourneyError
from tourney.models import Qualifier, Session, Stage
from tourney.queries.games import game_of
from tourney.queries.matches.matches import figures, matches_of
from tourney.queries.stages.carrying import check_carry, results_field
from tourney.queries.stages.links import find_sources
from tourney.queries.stages.results import candidates_of, results_of
from tourney.queries.stored import decimal_of


def link_stage(session: Session, link: StageLink, entrants: Mapping[str, int]) -> bool:
    """`session` is its first, and has the file's carry-over as figures, which the link takes the place of.

    Nothing is changed unless the earlier stages are here, and give that carry-over.
    """
    found = find_sources(link, session)
    if found is None or not found[1].keys() <= entrants.keys():
        return False
    sources, keys = found
    results, in_file = results_field(results_of(candidates_of(sources))), game_of(session)
    try:
        with transaction.atomic():
            stage = Stage.objects.create(
                event=session.event, carry=link.carry, cap=link.cap, agreed=results, seen=results
            )
            stage.sources.set(sources)
            Qualifier.objects.bulk_create(
                Qualifier(stage=stage, entrant_id=entrants[number], source=key) for number, key in keys.items()
            )
            check_carry(session)
            _remove_figures(session, in_file, game_of(session), entrants)
    except (TourneyError, ScoringError):
        return False
    return True


def _remove_figures(session: Session, in_file: Game, linked: Game, entrants: Mapping[str, int]) -> None:
    """`linked` counts the carry-over twice: once by the link, and once as it was stored."""
    derived = list(linked.adjustments)
    for stored in in_file.adjustments:
        derived.remove(stored)
    for carried in derived:
        same = {"points": decimal_of(carried.points), "out_of": decimal_of(carried.out_of)}
        figure = session.adjustments.filter(entrant=entrants[carried.entrant], carry_over=True, **same).first()
        if figure is None:
            raise TourneyError("The earlier stage gives another carry-over.")
        figure.delete()
    for row, match in zip(matches_of(session), linked.matches, strict=True):
        stored_carry = figures(row, "carry_over") or NOTHING
        typed = [2 * own - twice for own, twice in zip(stored_carry, match.carry_over, strict=True)]
        if min(typed) < 0:
            raise TourneyError("The earlier stage gives another carry-over.")
        if match.carry_over != stored_carry:
            row.home_carry_over, row.away_carry_over = (decimal_of(own) if any(typed) else None for own in typed)
            row.save(update_fields=["home_carry_over", "away_carry_over"])
