"""A teams game, by IMPs, board-a-match or aggregate: a league, a Swiss or a knockout."""

from collections import defaultdict
from collections.abc import Sequence

from scoring.boards import dealer
from scoring.game import Game, Line, Method
from scoring.match import Match
from scoring.rules import EIGHTS_LABELS
from scoring.scored import Award, ScoredBoard, ScoredGame, ScoredLine
from scoring.scored_match import MatchBoard, ScoredMatch
from scoring.teams.knockout import bracket_of, knockout_standings, with_needed_marked
from scoring.teams.league import session_standings, ties_note
from scoring.teams.matches import lines_by_match, redealt, scale_for, scored_match, session_of
from scoring.teams.partnerships import partnerships
from scoring.teams.sit_outs import sit_out_factors
from scoring.teams.team_boards import team_board


def score_teams(game: Game) -> ScoredGame:
    lines = lines_by_match(game.matches, game.lines)
    matches = tuple(score_match(match, own_lines, game) for match, own_lines in zip(game.matches, lines, strict=True))
    if game.type.is_knockout:
        bracket = bracket_of(matches)
        matches = with_needed_marked(matches, bracket) if bracket else matches
        standings = knockout_standings(game, bracket)
    else:
        bracket, standings = (), session_standings(game, matches)
    deals = _deals(game, matches, lines)
    return ScoredGame(
        game, standings, deals, _method_note(game, matches), matches, bracket, partnerships(matches, deals)
    )


def score_match(match: Match, lines: Sequence[Line], game: Game) -> ScoredMatch:
    at_table = {(line.board, line.ns, line.half): line for line in lines}
    seats = [(team, half) for half in game.rules.halves for team in (match.home, match.away or "")]
    boards = tuple(
        team_board(number, [at_table.get((number, *seat)) for seat in seats], game)
        for number in (match.boards if lines else ())
    )
    awards = [both for board in boards if (both := _awards(board, game))]
    return scored_match(match, boards, ([home for home, _ in awards], [away for _, away in awards]), game)


def _top(game: Game) -> int:
    return game.rules.win if game.method is Method.BOARD_A_MATCH else 0


def _awards(board: MatchBoard, game: Game) -> tuple[Award, Award] | None:
    if not (board.swings and board.workings):
        return None
    top = _top(game)
    return Award(board.swings[0], top, board.workings[0]), Award(board.swings[1], top, board.workings[1])


def _deals(game: Game, matches: Sequence[ScoredMatch], lines: Sequence[Sequence[Line]]) -> tuple[ScoredBoard, ...]:
    by_round = redealt(game.matches, lines) or not game.same_deals
    deals = defaultdict(list)
    for index, scored in enumerate(matches):
        dealt = session_of(lines[index]), scored.match.round if by_round else 0, 0 if game.same_deals else index
        for board in scored.boards:
            home, away = _awards(board, game) or (None, None)
            for line in board.lines:
                ns, ew = (home, away) if line.ns == scored.match.home else (away, home)
                deals[*dealt, board.number].append(ScoredLine(line, ns, ew))
    return tuple(
        ScoredBoard(number, session, dealer(number), game.vulnerability(number), _top(game), tuple(played), round)
        for (session, round, _, number), played in sorted(deals.items())
    )


def _method_note(game: Game, matches: Sequence[ScoredMatch]) -> str:
    aggregate, eights = game.method is Method.AGGREGATE, ""
    if game.rules.eights:
        eights = "Teams of eight. " if aggregate else f"Teams of eight, {EIGHTS_LABELS[game.rules.eights]}. "
    if game.type.is_knockout:
        return f"{eights}Knockout, by total {'points' if aggregate else 'IMPs'}"
    if game.method is Method.BOARD_A_MATCH:
        method = f"Board-a-match ({'1 for a win, ½' if game.rules.win == 1 else '2 for a win, 1'} for a tie)"
    elif game.lines and all(scored.match.awarded for scored in matches if scored.match.away):
        method = "VPs as set for each match"
    elif aggregate:
        method = f"Aggregate points to VPs, {scale.label}" if (scale := scale_for(game)) else "Net aggregate points"
    else:
        method = f"IMPs to VPs, {scale.label}" if (scale := scale_for(game)) else "Net IMPs"
    if sit_out_factors(game, (*game.earlier, *matches)):
        method += ", scaled up for those who sat out"
    return f"{eights}{method}; {ties_note(game)}"
