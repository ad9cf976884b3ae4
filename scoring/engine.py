"""The one function that scores a game, whatever its method and wherever it came from."""

from collections.abc import Callable

from scoring.game import Game, Method
from scoring.pairs import score_pairs
from scoring.scored import ScoredGame
from scoring.teams import score_teams

_SCORERS: dict[Method, Callable[[Game], ScoredGame]] = {
    Method.MATCHPOINTS: score_pairs,
    Method.IMPS: score_teams,
    Method.BOARD_A_MATCH: score_teams,
}


def score(game: Game) -> ScoredGame:
    return _SCORERS[game.method](game)
