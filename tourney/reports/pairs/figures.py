"""What stands beside a rank and a score in a bigger event. A plain night has none of it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from enum import Enum, auto
from fractions import Fraction
from functools import partial
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from scoring.exact import brief
from scoring.game import Game
from scoring.places.masterpoints import TYPED, scheme_of
from scoring.scored import Placing, ScoredGame, Standing
from tourney.reports.description import Cell, Column, Kind

Places = Callable[[Standing], Mapping[str, Placing]]


class Role(Enum):
    """Marks the figures that some reports treat differently from the rest."""

    STRATUM = auto()
    OVERALL_PLACE = auto()
    SECTION_PLACE = auto()


class Figure(NamedTuple):
    label: str
    kind: Kind
    of: Callable[[Standing], str | Fraction | Placing | None]
    stratum: str = ""  # for a place within one
    role: Role | None = None
    after_total: bool = False
    repeated: bool = False  # it can be read elsewhere, so only a spreadsheet gives it room

    @property
    def column(self) -> Column:
        heading = f"{self.stratum} {self.label.lower()}" if self.stratum else self.label
        return Column(f"{heading} %" if self.kind is Kind.PERCENT else heading, self.kind, wide_only=True)

    def cell(self, standing: Standing, *, sheet: bool = False) -> Cell:
        """A spreadsheet's ranks are numbers, so that it can sort them."""
        value = self.of(standing)
        return (value.rank if sheet else str(value)) if isinstance(value, Placing) else value

    def text(self, standing: Standing) -> str:
        return self.column.text(self.cell(standing))


def total_column(scored: ScoredGame) -> Column:
    if scored.game.method.in_imps:
        return Column("IMPs", Kind.SIGNED_TOTAL, strong=True)
    return Column("Total" if any(standing.carry_over for standing in scored.standings) else "Score", Kind.TOTAL)


def names_heading(game: Game) -> str:
    return "Name" if game.type.is_individual else "Names"


def points_column(game: Game) -> Column:
    """What a pair earns on a board."""
    return Column("IMPs", Kind.SIGNED) if game.method.in_imps else Column("Points", Kind.NUMBER)


def figures(scored: ScoredGame, *, sheet: bool = False) -> list[Figure]:
    """Only those that somebody has."""
    offered = [*places(scored), *_sums(scored), *_in_heat(scored), *_extras(scored.game)]
    offered = [figure for figure in offered if sheet or not figure.repeated]
    return [figure for figure in offered if any(figure.of(standing) is not None for standing in scored.standings)]


def sections_of(game: Game) -> list[str]:
    """Empty where there is only one."""
    letters = sorted({entrant.section for entrant in game.entrants})
    return letters if len(letters) > 1 else []


def places(scored: ScoredGame) -> Iterator[Figure]:
    game, standings = scored.game, scored.standings
    strata = [stratum.name for stratum in game.strata]
    if scored.in_heats:
        yield Figure("Heat", Kind.TEXT, lambda standing: standing.heat and standing.heat.name)
    if sections := [] if scored.in_heats else sections_of(game):
        in_numbers = all(entrant.id.startswith(entrant.section) for entrant in game.entrants)
        yield Figure("Section", Kind.CENTRED, lambda standing: standing.entrant.section, repeated=in_numbers)
    if strata:
        yield Figure("Stratum", Kind.CENTRED, partial(_stratum, strata), role=Role.STRATUM)
    carried, divided = any(standing.carry_over for standing in standings) and not game.matches, len(scored.fields) > 1
    groups: list[tuple[str, Places, Role | None]] = []
    if strata or divided:
        groups.append(("Overall", attrgetter("overall_places"), Role.OVERALL_PLACE))
    if sections:
        groups.append(("In section", attrgetter("section_places"), Role.SECTION_PLACE))
    elif (carried or divided) and not scored.in_heats:
        groups.append(("In session" if carried else "In direction", attrgetter("section_places"), None))
    for label, found, role in groups:
        for stratum in strata or [""]:
            yield Figure(label, Kind.CENTRED, partial(_place, found, stratum), stratum, role)


def _stratum(strata: Sequence[str], standing: Standing) -> str:
    """Whoever has no stratum, or one that the event lacks, is in the top one."""
    return standing.entrant.stratum if standing.entrant.stratum in strata else strata[0]


def _place(found: Places, stratum: str, standing: Standing) -> Placing | None:
    return found(standing).get(stratum)


def _sums(scored: ScoredGame) -> Iterator[Figure]:
    kind = total_column(scored).kind
    if any(standing.carry_over for standing in scored.standings):
        yield Figure("Carry-over", kind, lambda standing: standing.carry_over)
        yield Figure("Session", kind, lambda standing: standing.score - standing.adjustment)
        yield Figure("Session", Kind.PERCENT, lambda standing: standing.session_percent)
    if not any(standing.adjustment or standing.carry_over for standing in scored.standings):
        return
    only_penalties = all(adjustment.points < 0 for adjustment in scored.game.adjustments if not adjustment.carry_over)
    label = "Penalty" if only_penalties else "Adjustment"
    yield Figure(label, Kind.SIGNED, lambda standing: (standing.adjustment - standing.carry_over) or None)


def _in_heat(scored: ScoredGame) -> Iterator[Figure]:
    if not scored.in_heats:
        return
    if scored.game.method.in_imps:
        yield Figure(
            "IMPs in heat", Kind.SIGNED_TOTAL, lambda standing: standing.heat and standing.heat.score, after_total=True
        )
    yield Figure("In heat", Kind.PERCENT, lambda standing: standing.heat and standing.heat.percent, after_total=True)
    yield Figure("Rank in heat", Kind.CENTRED, lambda standing: standing.heat and standing.heat.place, after_total=True)


def _extras(game: Game) -> Iterator[Figure]:
    yield Figure("With handicap", Kind.PERCENT, lambda standing: standing.handicap_percent, after_total=True)
    yield Figure(
        "Handicap rank", Kind.CENTRED, lambda standing: standing.handicap_place, after_total=True, repeated=True
    )
    yield from awards(game)


def awards(game: Game) -> Iterator[Figure]:
    if scheme := scheme_of(game.rules):
        kind = Kind.TOTAL if scheme.decimals else Kind.NUMBER
        label = "Award" if game.rules.masterpoints == TYPED else "Award (est.)"
        yield Figure(label, kind, lambda standing: standing.masterpoints, after_total=True)


def phrases(chosen: Sequence[Figure], standing: Standing) -> list[str]:
    """The same figures in words, where there is no room for columns: "Overall 5 in stratum A, 2 in stratum B"."""
    said = []
    for (label, kind), group in groupby(chosen, key=lambda figure: (figure.label, figure.kind)):
        texts = ((figure.text(standing), figure.stratum) for figure in group)
        if listed := ", ".join(f"{text} in stratum {stratum}" if stratum else text for text, stratum in texts if text):
            said.append(f"{label} {listed}%" if kind is Kind.PERCENT else f"{label} {listed}")
    return said


def remarks(scored: ScoredGame, standings: Sequence[Standing]) -> list[str]:
    """Why these pairs have a penalty or no rank, and who stood in for whom."""
    keys, noun = {standing.entrant.id for standing in standings}, scored.game.type.noun.title()
    lines = []
    for adjustment in scored.game.adjustments:
        if adjustment.entrant in keys and not adjustment.carry_over:
            what = f"{'penalty' if adjustment.points < 0 else 'award'} of {brief(abs(adjustment.points))}"
            why = f" ({adjustment.reason})" if adjustment.reason else ""
            lines.append(f"{noun} {adjustment.entrant}: {what}{why}.")
    return lines + entrant_notes(standings, noun)


def entrant_notes(standings: Sequence[Standing], noun: str) -> list[str]:
    lines = []
    for standing in standings:
        entrant = standing.entrant
        notes = entrant.note.splitlines()
        if not entrant.eligible:
            notes.append("Scored, but not ranked.")
        elif standing.short_of:
            notes.append(f"No place, with fewer than half of the {standing.short_of} boards that others have played.")
        if notes:
            lines.append(f"{noun} {entrant.id}: {' '.join(notes)}")
    return lines


def legend(scored: ScoredGame) -> list[str]:
    game, lines = scored.game, []
    if game.strata:
        limits = (
            stratum.name + ("" if stratum.limit is None else f" (up to {stratum.limit})") for stratum in game.strata
        )
        lines.append(f"Strata: {', '.join(limits)}. Each also ranks everyone in those below it.")
    if (scheme := scheme_of(game.rules)) and any(standing.masterpoints for standing in scored.standings):
        if game.rules.masterpoints == TYPED:
            lines.append(f"Awards are {scheme.label}, on the director’s own scale.")
        else:
            lines.append(f"Awards are estimates of {scheme.label}. They are not official.")
    return lines
