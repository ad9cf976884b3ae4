"""Swiss pairs: the boards are scored across the field, and each table's boards in a round are a match for VPs."""

from collections.abc import Sequence
from dataclasses import replace

from scoring.game import Game, Method
from scoring.match import Match
from scoring.outcomes import NoScore
from scoring.pairs.cross_imps import divisor_in
from scoring.pairs.pairs_game import method_note
from scoring.pairs.travellers import score_boards
from scoring.scored import Award, ScoredGame, ScoredLine
from scoring.scored_match import MatchBoard, ScoredMatch
from scoring.teams import percentage_vps
from scoring.teams.league import session_standings, ties_note
from scoring.teams.matches import lines_by_match, redealt, scale_for, scored_match


def score_swiss_pairs(game: Game) -> ScoredGame:
    if game.method is Method.MATCHPOINTS:
        percentage_vps.check_length(max((match.size for match in game.matches), default=1))
    own_lines = lines_by_match(game.matches, game.lines)
    # A line belongs to its match's round, even if it was played late or its file gives no round.
    rounds = {id(line): match.round for match, lines in zip(game.matches, own_lines, strict=True) for line in lines}
    in_round = {
        id(line): line if (round := rounds.get(id(line), line.round)) == line.round else line._replace(round=round)
        for line in game.lines
    }
    rules = replace(game.rules, cross_divisor=divisor_in(game))
    played = replace(game, rules=rules, lines=tuple(in_round[id(line)] for line in game.lines))
    boards, _ = score_boards(played, redealt=redealt(game.matches, own_lines))
    scored = {id(line.line): line for board in boards for line in board.lines}
    matches = tuple(
        _score_match(match, [scored[id(in_round[id(line)])] for line in lines], game)
        for match, lines in zip(game.matches, own_lines, strict=True)
    )
    return ScoredGame(game, session_standings(game, matches), boards, _method_note(game), matches)


def _score_match(match: Match, lines: Sequence[ScoredLine], game: Game) -> ScoredMatch:
    by_number = {line.line.board: line for line in lines}
    boards = []
    awards: tuple[list[Award], list[Award]] = [], []
    for number in match.boards if lines else ():
        if not (scored := by_number.get(number)):
            boards.append(MatchBoard(number, None, None, None, waiting=True))
            continue
        line = scored.line
        home, away = (scored.ns, scored.ew) if line.ns == match.home else (scored.ew, scored.ns)
        for earned, award in zip(awards, (home, away), strict=True):
            if award:
                earned.append(award)
        boards.append(
            MatchBoard(
                number,
                home_table=line if line.ns == match.home else None,
                away_table=None if line.ns == match.home else line,
                swings=(home.points, away.points) if home and away else None,
                waiting=line.result.ns is NoScore.PENDING or line.result.ew is NoScore.PENDING,
                workings=(home.working, away.working) if home and away and home.working and away.working else None,
            )
        )
    return scored_match(match, tuple(boards), awards, game)


def _method_note(game: Game) -> str:
    if game.method is Method.MATCHPOINTS:
        result = f"percentages to VPs, {percentage_vps.LABEL}"
    else:
        result = f"IMPs to VPs, {scale.label}" if (scale := scale_for(game)) else "ranked by net IMPs"
    return f"Swiss pairs. {method_note(game)}; {result}; {ties_note(game)}"
