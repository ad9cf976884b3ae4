"""The reports by name, and the parts that each is made of."""

from collections.abc import Callable, Sequence

from scoring.scored import ScoredGame
from tourney.reports import standings, travellers
from tourney.reports.description import Part, Report, Stamp

Builder = Callable[[ScoredGame], Part]
REPORTS: dict[str, Sequence[Builder]] = {
    "ranking": [standings.ranking],
    "recap": [standings.ranking, standings.grid],
    "travellers": [travellers.travellers],
    "scorecards": [travellers.scorecards],
    "full": [standings.ranking, standings.grid, travellers.travellers, travellers.scorecards],
    "workbook": [standings.ranking_sheet, standings.grid_sheet, travellers.travellers_sheet],
}


def build(name: str, scored: ScoredGame, stamp: Stamp | None = None) -> Report:
    return _report(scored, [builder(scored) for builder in REPORTS[name]], stamp)


def scorecard_for(scored: ScoredGame, entrant: str, stamp: Stamp | None = None) -> Report:
    standing = [one for one in scored.standings if one.entrant.id == entrant]
    return _report(scored, [travellers.scorecards(scored, standing)], stamp)


def _report(scored: ScoredGame, parts: Sequence[Part], stamp: Stamp | None) -> Report:
    game = scored.game
    return Report(
        game.title or "Results", parts, game.club, game.date, stamp or Stamp(), scored.method_note, game.rules.paper
    )
