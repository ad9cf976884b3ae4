"""A teams game, by IMPs or board-a-match: a league, a Swiss or a knockout."""

from collections import defaultdict
from collections.abc import Sequence

from scoring.boards import dealer
from scoring.game import Game, Method
from scoring.knockout import bouts_of, knockout_standings
from scoring.league import TIE_BREAKS, league_standings
from scoring.matches import lines_by_match, scale_for, score_match
from scoring.partnerships import partnerships
from scoring.scored import Award, ScoredBoard, ScoredGame, ScoredLine, ScoredMatch


def score_teams(game: Game) -> ScoredGame:
    played = zip(game.matches, lines_by_match(game.matches, game.lines), strict=True)
    matches = tuple(score_match(match, lines, game) for match, lines in played)
    bouts = bouts_of(matches) if game.knockout else ()
    standings = knockout_standings(game, bouts) if game.knockout else league_standings(game, matches)
    deals = _deals(game, matches)
    return ScoredGame(game, standings, deals, _method_note(game), matches, bouts, partnerships(matches, deals))


def _deals(game: Game, matches: Sequence[ScoredMatch]) -> tuple[ScoredBoard, ...]:
    """If any team has the same board number in two matches of a session, the boards are dealt again each round."""
    held = [
        (session, team, board)
        for scored, session in zip(matches, map(_session, matches), strict=True)
        for team in (scored.match.teams if scored.match.away else ())
        for board in scored.match.boards
    ]
    redealt = len(set(held)) < len(held) or not game.same_deals
    top = game.rules.win if game.method is Method.BOARD_A_MATCH else 0
    deals = defaultdict(list)
    for index, scored in enumerate(matches):
        dealt = _session(scored), scored.match.round * redealt, 0 if game.same_deals else index
        for board in scored.boards:
            home, away = (Award(points, top) for points in board.swings) if board.swings else (None, None)
            for line, ns, ew in ((board.home_table, home, away), (board.away_table, away, home)):
                if line:
                    deals[*dealt, board.number].append(ScoredLine(line, ns, ew))
    return tuple(
        ScoredBoard(number, session, dealer(number), game.vulnerability(number), top, tuple(lines), round)
        for (session, round, _, number), lines in sorted(deals.items())
    )


def _session(scored: ScoredMatch) -> int:
    return next((line.session for one in scored.boards if (line := one.home_table or one.away_table)), 1)


def _method_note(game: Game) -> str:
    if game.knockout:
        return "Knockout, by total IMPs"
    if game.method is Method.BOARD_A_MATCH:
        method = f"Board-a-match ({'1 for a win, ½' if game.rules.win == 1 else '2 for a win, 1'} for a tie)"
    else:
        method = f"IMPs to VPs, {scale.label}" if (scale := scale_for(game)) else "Net IMPs"
    return f"{method}; {TIE_BREAKS if game.rules.break_ties else 'ties stand'}"
