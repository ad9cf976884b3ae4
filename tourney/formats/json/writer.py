"""A scored game as JSON. Scripts rely on these keys: add to them, but rename none."""

import json
from collections.abc import Mapping
from dataclasses import asdict
from fractions import Fraction

from scoring.contracts import Play
from scoring.entry.display import score_text
from scoring.game import Adjustment
from scoring.scored import HeatResult, Placing, ScoredBoard, ScoredGame, ScoredLine, Standing
from scoring.scored_match import ScoredMatch

_PLACES = 6


def write(scored: ScoredGame) -> bytes:
    return render(scored).encode()


def render(scored: ScoredGame, more: Mapping[str, object] | None = None) -> str:
    """`more` has further keys, such as a comparison."""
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
    if game.rules.double_trouble:
        document["variant"] = "double-trouble"
    if game.deals:
        document["deals"] = {board: str(record.deal) for board, record in game.deals.items()}
    if game.strata:
        document["strata"] = [asdict(stratum) for stratum in game.strata]
    if game.rules.masterpoints:
        document["masterpoints"] = game.rules.masterpoints
    if game.adjustments:
        document["adjustments"] = list(map(_adjustment, game.adjustments))
    if game.matches:
        document["matches"] = [_match(match) for match in scored.matches]
    # Escaped to ASCII, so that a script reads the names aright whatever encoding it assumes.
    return json.dumps({**document, **(more or {})})


def _standing(standing: Standing) -> dict[str, object]:
    entrant = standing.entrant
    team = {} if entrant.team_name is None else {"team_name": entrant.team_name}
    tie_break = {"tie_break": standing.note or None} if team or standing.record else {}
    return {
        "id": entrant.id,
        "names": entrant.names,
        "field": entrant.field,
        "section": entrant.section,
        "rank": standing.rank,
        "tied": standing.tied,
        "score": number(standing.score),
        "percent": number(standing.percent),
        "boards": standing.boards,
        **team,
        **tie_break,
        **(_heat(standing.heat) if standing.heat else {}),
        **{key: value for key, value in _extras(standing).items() if value is not None},
    }


def _heat(own: HeatResult) -> dict[str, object]:
    return {
        "heat": own.number,
        "heat_name": own.name,
        "heat_id": own.id,
        "heat_score": number(own.score),
        "heat_percent": number(own.percent),
        "heat_rank": own.rank,
        "heat_tied": own.tied,
    }


def _extras(standing: Standing) -> dict[str, object]:
    """None for whatever does not apply, so that a plain game's standings stay plain."""
    handicapped = standing.handicap_percent is not None
    return {
        "stratum": standing.entrant.stratum or None,
        "adjustment": number(standing.adjustment - standing.carry_over) or None,
        "carry_over": number(standing.carry_over) or None,
        "session_percent": number(standing.session_percent),
        "section_places": _places(standing.section_places),
        "overall_places": _places(standing.overall_places),
        "handicap": number(standing.entrant.handicap or Fraction(0)) if handicapped else None,
        "handicap_percent": number(standing.handicap_percent),
        "handicap_place": standing.handicap_place and standing.handicap_place._asdict(),
        "masterpoints": number(standing.masterpoints),
    }


def _places(places: Mapping[str, Placing]) -> list[dict[str, object]] | None:
    return [{"stratum": name, "rank": placing.rank, "tied": placing.tied} for name, placing in places.items()] or None


def _adjustment(adjustment: Adjustment) -> dict[str, object]:
    return {
        "id": adjustment.entrant,
        "session": adjustment.session,
        "points": number(adjustment.points),
        "carry_over": adjustment.carry_over,
        "reason": adjustment.reason,
    }


def _match(scored: ScoredMatch) -> dict[str, object]:
    match = scored.match
    counted = bool(match.result or scored.boards)
    return {
        "round": match.round,
        "home": match.home,
        "away": match.away,
        "boards": scored.length,
        "home_imps": number(scored.home.won) if counted else None,
        "away_imps": number(scored.away.won) if counted else None,
        "home_vp": number(scored.home.vps),
        "away_vp": number(scored.away.vps),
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
    notes = {"section": line.section, "version": line.version, "reason": line.reason}
    return {
        "ns": line.ns,
        "ew": line.ew,
        **(_individuals(scored) if line.partners else {}),
        "score": line.result.ns_score,
        "result": score_text(line.result),
        "contract": play and str(play.contract),
        "declarer": play and play.declarer.value,
        "tricks": play and play.tricks,
        **(_second(line.result.play2) if line.result.play2 else {}),
        "lead": line.result.lead or None,
        "ns_points": scored.ns and number(scored.ns.points),
        "ew_points": scored.ew and number(scored.ew.points),
        **{key: value for key, value in notes.items() if value},
    }


def _second(play: Play) -> dict[str, object]:
    return {"contract2": str(play.contract), "declarer2": play.declarer.value, "tricks2": play.tricks}


def _individuals(scored: ScoredLine) -> dict[str, object]:
    """Partners' points differ only on an artificial score."""
    seats = zip(
        ("north", "east", "south", "west"), scored.line.everyone, (scored.ns, scored.ew, *scored.partners), strict=True
    )
    found: dict[str, object] = {}
    for seat, player, award in seats:
        found |= {seat: player, f"{seat}_points": award and number(award.points)}
    return found


def number(value: Fraction | None) -> int | float | None:
    if value is None:
        return None
    return value.numerator if value.denominator == 1 else round(value.numerator / value.denominator, _PLACES)
