"""The reports by name, and the parts that each is made of."""

from collections.abc import Callable, Sequence
from functools import partial

from scoring.scored import ScoredGame
from tourney.reports import assignments, bracket, match_cards, match_standings, standings, travellers
from tourney.reports.description import Part, Report, Stamp
from tourney.reports.match_play import MatchPlay, Plan, played_as_matches

Builder = Callable[[ScoredGame], Part]
_RANKINGS: Sequence[Builder] = standings.ranking, standings.handicap_ranking
REPORTS: dict[str, Sequence[Builder]] = {
    "ranking": _RANKINGS,
    "recap": [*_RANKINGS, standings.grid],
    "travellers": [travellers.travellers],
    "scorecards": [travellers.scorecards],
    "full": [*_RANKINGS, standings.grid, travellers.travellers, travellers.scorecards],
    "web": [*_RANKINGS, travellers.travellers, travellers.scorecards],
    "workbook": [standings.ranking_sheet, standings.grid_sheet, travellers.travellers_sheet],
}

# For events played as matches. A part that has nothing to show, such as a league's bracket, is left out.
MatchBuilder = Callable[[MatchPlay], Part]
_RECAP: Sequence[MatchBuilder] = bracket.bracket, match_standings.ranking, match_standings.cross_table
MATCH_REPORTS: dict[str, Sequence[MatchBuilder]] = {
    "ranking": [bracket.bracket, match_standings.ranking],
    "recap": [*_RECAP, match_cards.results],
    "assignments": [assignments.assignments],
    "bracket": [bracket.bracket],
    "cross-table": [match_standings.cross_table],
    "matches": [match_cards.results],
    "match-cards": [match_cards.cards],
    "records": [match_cards.records],
    "pair-cards": [match_cards.scorecards],
    "cross-imps": [match_standings.partnerships],
    "travellers": [travellers.match_travellers],
    "full": [*_RECAP, match_cards.results, match_cards.cards, match_standings.partnerships],
    "web": [
        *_RECAP,
        match_cards.results,
        match_cards.cards,
        match_cards.records,
        travellers.match_travellers,
        match_standings.partnerships,
    ],
    "workbook": [
        partial(match_standings.ranking, sheet=True),
        bracket.bracket,
        match_standings.cross_table,
        match_cards.results_sheet,
        match_cards.cards,
        match_standings.partnerships,
    ],
}


def build(name: str, scored: ScoredGame, stamp: Stamp | None = None, plan: Plan | None = None) -> Report:
    if played_as_matches(scored.game):
        return report_of(scored, match_parts(name, MatchPlay(scored, plan or Plan())), stamp)
    first, *others = (builder(scored) for builder in REPORTS[name])
    return report_of(scored, [first, *(part for part in others if part.tables)], stamp)


def match_parts(name: str, play: MatchPlay) -> list[Part]:
    return [part for builder in MATCH_REPORTS[name] if (part := builder(play)).tables]


def scorecard_for(scored: ScoredGame, entrant: str, stamp: Stamp | None = None) -> Report:
    standing = [one for one in scored.standings if one.entrant.id == entrant]
    return report_of(scored, [travellers.scorecards(scored, standing)], stamp)


def report_of(scored: ScoredGame, parts: Sequence[Part], stamp: Stamp | None) -> Report:
    game = scored.game
    return Report(
        game.title or "Results", parts, game.club, game.date, stamp or Stamp(), scored.method_note, game.rules.paper
    )
