"""The one function that scores a game, whatever its method and wherever it came from."""

from dataclasses import replace

from scoring.game import Game
from scoring.pairs import score_pairs
from scoring.scored import ScoredGame
from scoring.swiss_pairs import score_swiss_pairs
from scoring.teams import score_teams


def score(game: Game) -> ScoredGame:
    scored = _by_method(game)
    if game.rules.double_trouble:
        return replace(scored, method_note=f"Double Trouble. {scored.method_note}")
    return scored


def _by_method(game: Game) -> ScoredGame:
    if game.method.for_teams:
        return score_teams(game)
    return score_swiss_pairs(game) if game.matches else score_pairs(game)
