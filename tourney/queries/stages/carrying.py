"""What a stage's entrants bring with them. It follows from the results that the director agreed, and the plan."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import asdict, replace
from fractions import Fraction
from typing import Any

from scoring import game as values
from scoring.match import Match
from scoring.places.stages import CarryRule, StageResult, carried_margin, carried_totals
from tourney.errors import TourneyError
from tourney.models import Event, Session
from tourney.models.events import Stage
from tourney.queries.stored import rules_of

Results = Mapping[int, StageResult]  # by key
_FIGURES = ("average", "score", "maximum", "top")
_REASONS: dict[str, str] = {CarryRule.HALF: "From the earlier stage, at half weight"}


def results_field(results: Results) -> list[dict[str, Any]]:
    """Figures are exact, as text."""
    return [
        asdict(result)
        | {name: str(getattr(result, name)) for name in _FIGURES}
        | {"margins": {str(key): str(margin) for key, margin in result.margins.items()}}
        for result in results.values()
    ]


def results_in(stored: Iterable[dict[str, Any]]) -> Results:
    results = {}
    for row in stored:
        figures: dict[str, Any] = {name: Fraction(row[name]) for name in _FIGURES}
        figures["margins"] = {int(key): Fraction(margin) for key, margin in row["margins"].items()}
        results[row["key"]] = StageResult(**row | figures)
    return results


def unit_of(event: Event) -> str:
    """Totals can be added only where this is the same."""
    method, rules = values.Method(event.method), rules_of(event)
    if event.type.is_knockout:
        return "rounds"
    if not method.by_margin:
        return f"{method.value} {rules.win} {event.type.has_matches}"
    return f"{method.value} {rules.vp_scale}" if event.type.has_matches else method.value


def came_from(stage: Stage) -> dict[int, int]:
    """For each entrant of its first session that qualified, its key in the earlier stage."""
    return dict(stage.qualifiers.exclude(entrant__entries=None).order_by("pk").values_list("entrant", "source"))


def through(stage: Stage, results: Results) -> dict[int, StageResult]:
    """By entrant of its first session."""
    return {key: results[source] for key, source in came_from(stage).items() if source in results}


def _carrying_stage(session: Session) -> Stage | None:
    return Stage.objects.filter(event=session.event_id).exclude(carry=CarryRule.NONE).first()


def check_carry(session: Session) -> None:
    """Refuses a carry-over that would add one kind of score to another."""
    stage = _carrying_stage(session)
    if stage is None:
        return
    event = session.event
    if stage.carry == CarryRule.MARGIN:
        fits = event.type.is_knockout and event.method == values.Method.IMPS
    else:
        fits = event.type.allows_adjustments and {row["unit"] for row in stage.agreed} <= {unit_of(event)}
        fits &= stage.carry != CarryRule.SLIDING or event.method == values.Method.BOARD_A_MATCH
    if not fits:
        raise TourneyError(
            "The two stages would be scored in different ways, so that carry-over cannot be added. "
            "Score them alike, or choose no carry-over for this stage."
        )


def with_stage_carry(
    session: Session, game: values.Game, entrants: Mapping[int, values.Entrant], top: Callable[[], int]
) -> values.Game:
    """For the first session of any event. `top` gives the top on one of its boards."""
    stage = _carrying_stage(session)
    if stage is None:
        return game
    results = {entrants[key].id: result for key, result in through(stage, results_in(stage.agreed)).items()}
    if stage.carry == CarryRule.MARGIN:
        return replace(game, matches=tuple(_with_margin(match, results, stage.cap) for match in game.matches))
    brought = carried_totals(stage.carry, results.values(), top=top(), win=game.rules.win)
    reason = _REASONS.get(stage.carry, "From the earlier stage")
    carried = (
        values.Adjustment(number, brought[result.key].points, reason, True, 1, brought[result.key].out_of)
        for number, result in results.items()
    )
    return replace(game, adjustments=(*carried, *game.adjustments))


def _with_margin(match: Match, results: Mapping[str, StageResult], cap: int | None) -> Match:
    """Any carry-over that the director has typed is added to it."""
    if match.segment > 1 or match.away is None or match.home not in results or match.away not in results:
        return match
    home, away = results[match.home], results[match.away]
    typed = match.carry_over
    both = typed[0] + carried_margin(home, away, cap), typed[1] + carried_margin(away, home, cap)
    return replace(match, carry_over=both)
