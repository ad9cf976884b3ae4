"""A scored game as JSON. Scripts rely on these keys: add to them, but rename none."""

import json
from fractions import Fraction

from scoring.display import score_text
from scoring.scored import ScoredBoard, ScoredGame, ScoredLine, ScoredMatch, Standing

_PLACES = 6


def render(scored: ScoredGame) -> str:
    game = scored.game
    document: dict[str, object] = {
        "title": game.title,
        "club": game.club,
        "date": game.date and game.date.isoformat(),
        "method": game.method.value,
        "rules": game.rules.name,
        "standings": [_standing(standing) for standing in scored.standings],
        "boards": [_board(board) for board in scored.boards],
    }
    if game.method.for_teams:
        document["matches"] = [_match(match) for match in scored.matches]
    # Escaped to ASCII, so that a script reads the names aright whatever encoding it assumes.
    return json.dumps(document)


def _standing(standing: Standing) -> dict[str, object]:
    entrant = standing.entrant
    team = {} if entrant.team_name is None else {"team_name": entrant.team_name, "tie_break": standing.note or None}
    return {
        "id": entrant.id,
        "names": entrant.names,
        "field": entrant.field,
        "section": entrant.section,
        "rank": standing.rank,
        "tied": standing.tied,
        "score": _number(standing.score),
        "percent": _number(standing.percent),
        "boards": standing.boards,
        **team,
    }


def _match(scored: ScoredMatch) -> dict[str, object]:
    match = scored.match
    counted = bool(match.result or scored.boards)
    return {
        "round": match.round,
        "home": match.home,
        "away": match.away,
        "boards": scored.length,
        "home_imps": _number(scored.home.won) if counted else None,
        "away_imps": _number(scored.away.won) if counted else None,
        "home_vp": _number(scored.home.vps),
        "away_vp": _number(scored.away.vps),
        "three_way": match.three_way,
    }


def _board(board: ScoredBoard) -> dict[str, object]:
    dealt = {"round": board.round} if board.round else {}
    return {
        "board": board.number,
        "session": board.session,
        **dealt,
        "top": board.top,
        "lines": list(map(_line, board.lines)),
    }


def _line(scored: ScoredLine) -> dict[str, object]:
    line, play = scored.line, scored.line.result.play
    return {
        "ns": line.ns,
        "ew": line.ew,
        "score": line.result.ns_score,
        "result": score_text(line.result),
        "contract": play and str(play.contract),
        "declarer": play and play.declarer.value,
        "tricks": play and play.tricks,
        "lead": line.result.lead or None,
        "ns_points": scored.ns and _number(scored.ns.points),
        "ew_points": scored.ew and _number(scored.ew.points),
    }


def _number(value: Fraction | None) -> int | float | None:
    if value is None:
        return None
    return value.numerator if value.denominator == 1 else round(value.numerator / value.denominator, _PLACES)
