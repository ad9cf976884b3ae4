"""Where net IMPs rank, sitting out wins nothing, so a total is scaled to the boards that the others played."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction

from scoring.game import Game
from scoring.scored_match import ScoredMatch
from scoring.teams.matches import lines_by_match, redealt, scale_for


def sit_out_factors(game: Game, matches: Sequence[ScoredMatch]) -> dict[str, Fraction]:
    """By entrant, for those whose total is to be multiplied. A match in hand in a league is no sit-out."""
    if not game.rules.net_imps_factored or not game.method.by_margin or scale_for(game):
        return {}
    played: Counter[str] = Counter()
    missed: Counter[str] = Counter()
    rounds_played = {scored.match.round for scored in matches if scored.complete and scored.match.away}
    for scored in matches:
        match = scored.match
        if match.away and scored.complete:
            played.update(dict.fromkeys(match.teams, scored.length))
        elif not match.away and match.round in rounds_played:
            counter = played if match.awarded else missed
            counter[match.home] += match.size
    if _was_one_sitting(game, matches):
        most = max(played.values(), default=0)
        for entrant, boards in played.items():
            # Fewer than half is a withdrawal, and too little to scale up.
            if 2 * boards >= most:
                missed[entrant] = most - boards
    return {key: 1 + Fraction(boards, played[key]) for key, boards in missed.items() if boards and played[key]}


def _was_one_sitting(game: Game, matches: Sequence[ScoredMatch]) -> bool:
    """As in multiple teams, where nothing marks a sit-out: every match is over, and all came from one set of boards."""
    if game.earlier or len(matches) < len(game.matches) or len({line.session for line in game.lines}) != 1:
        return False
    if not all(scored.complete and scored.boards and not scored.match.date for scored in matches if scored.match.away):
        return False
    return not redealt(game.matches, lines_by_match(game.matches, game.lines))
