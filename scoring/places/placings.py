"""Every place beyond the plain rank: in a section, overall, in each stratum and on handicap."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from fractions import Fraction

from scoring.game import Game, Stratum
from scoring.places import ranking
from scoring.places.masterpoints import with_awards
from scoring.places.ranking import Merit, by_stratum, groups, places
from scoring.scored import Placing, Standing


def placed(game: Game, standings: Iterable[Standing]) -> tuple[Standing, ...]:
    """Ranks the totals of a pairs game."""
    order = ranking.ranked(ranking.with_short_marked(game, standings))
    several_sections = len({entrant.section for entrant in game.entrants}) > 1
    if game.strata or several_sections or any(standing.carry_over for standing in order):
        order = _with_places(game, order, ranking.session_merit(order), ranking.total_merit(order))
    if any(entrant.handicap is not None for entrant in game.entrants):
        order = _with_handicaps(order)
    return with_awards(game, order)


def stratified(game: Game, standings: tuple[Standing, ...]) -> tuple[Standing, ...]:
    """For standings from matches: their ranks decide, so a tie that was broken stays broken in every stratum."""
    return _with_places(game, standings, ranking.rank_merit, ranking.rank_merit) if game.strata else standings


def stratum_for(strata: Sequence[Stratum], holdings: Sequence[float | Fraction | None]) -> str:
    """The name of the lowest stratum open to these players. One unknown holding puts them in the top."""
    known = [holding for holding in holdings if holding is not None]
    if known and len(known) == len(holdings):
        for stratum in reversed(strata):
            if stratum.limit is not None and max(known) <= stratum.limit:
                return stratum.name
    return strata[0].name if strata else ""


def _with_places(game: Game, standings: Sequence[Standing], in_section: Merit, overall: Merit) -> tuple[Standing, ...]:
    sections: dict[str, dict[str, Placing]] = defaultdict(dict)
    overalls: dict[str, dict[str, Placing]] = defaultdict(dict)
    for stratum, members in by_stratum(game.strata, [standing for standing in standings if standing.rank]):
        for key, place in places(members, overall).items():
            overalls[key][stratum.name] = place
        for group in groups(members, lambda entrant: (game.ranked_with(entrant), entrant.field)):
            for key, place in places(group, in_section).items():
                sections[key][stratum.name] = place
    return tuple(
        standing._replace(section_places=sections[standing.entrant.id], overall_places=overalls[standing.entrant.id])
        for standing in standings
    )


def _with_handicaps(standings: Sequence[Standing]) -> tuple[Standing, ...]:
    """A pair without a handicap plays off scratch."""
    adjusted = [
        standing
        if standing.percent is None
        else standing._replace(handicap_percent=standing.percent + (standing.entrant.handicap or 0))
        for standing in standings
    ]
    found: dict[str, Placing] = {}
    with_percent = (standing for standing in adjusted if standing.percent is not None)
    for field in groups(with_percent, lambda entrant: entrant.field):
        found |= places(field, lambda standing: standing.handicap_percent or Fraction(0))
    return tuple(standing._replace(handicap_place=found.get(standing.entrant.id)) for standing in adjusted)
