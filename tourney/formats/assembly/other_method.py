"""A file's penalties, carry-over and typed results, when it is scored by another method or other rules than its own."""

from dataclasses import replace
from fractions import Fraction

from scoring.game import NOTHING, Both, Game, Method
from scoring.heats.joining import penalties_of, same_units
from scoring.match import Match
from scoring.teams.matches import scale_for
from tourney.formats.errors import Diagnostics
from tourney.formats.messages import Message, Option

_VPS = "VPs"
_UNITS = {
    Method.MATCHPOINTS: "matchpoints",
    Method.BUTLER: "IMPs",
    Method.CROSS_IMPS: "IMPs",
    Method.IMPS: "IMPs",
    Method.BOARD_A_MATCH: "board points",
    Method.AGGREGATE: "total points",
}


def from_method(game: Game, own: Method, diagnostics: Diagnostics) -> Game:
    """`game` has the method that was chosen, and figures that were given under `own`.

    IMPs stay IMPs and VPs stay VPs. No rule gives a rate between other units, so a penalty or a carry-over in them is
    left out, and named. A match whose whole result is in them cannot be scored at all.
    """
    if same_units(own, game.method):
        return game
    old, new = _ranked_by(replace(game, method=own)), _ranked_by(game)
    totals_alike = old == new == _VPS

    def refuse(what: str, unit: str, other: str) -> Exception:
        cause = f"{what} {unit}, and no rule turns {unit} into {other}."
        return diagnostics.refusal(Message(f"{cause} Score the file with ", Option("method", own), "."))

    def leave_out(what: str, unit: str, other: str) -> None:
        diagnostics.warn(f"{what} {unit}. No rule turns {unit} into {other}, so it is left out.")

    for given in () if totals_alike else penalties_of(game):
        kind, why = "a penalty" if given.points < 0 else "an adjustment", f" ({given.reason})" if given.reason else ""
        leave_out(f"{game.type.noun.title()} {given.entrant} has {kind}{why} in", old, new)
    for match in game.matches:
        named = f"The match {' v '.join(match.teams)} in round {match.round}"
        if any(match.penalty):
            leave_out(f"{named} has a penalty in", _UNITS[own], _UNITS[game.method])
        if match.result:
            raise refuse(f"{named} has only a total in", _UNITS[own], _UNITS[game.method])
        if match.awarded and not (totals_alike or _can_be_rescored(match)):
            raise refuse(f"{named} has an award in", old, new)
    carried = not totals_alike and any(given.carry_over for given in game.adjustments)
    if carried or any(any(match.carry_over) for match in game.matches):
        diagnostics.warn(f"The carry-over was earned in {_UNITS[own]}, so it is left out at {_UNITS[game.method]}.")
    matches = (replace(match, awarded=None) if _can_be_rescored(match) else match for match in game.matches)
    return replace(
        game,
        adjustments=game.adjustments if totals_alike else (),
        matches=tuple(replace(match, penalty=NOTHING, carry_over=NOTHING, published=None) for match in matches),
    )


def _ranked_by(game: Game) -> str:
    swiss_matchpoints = game.matches and game.method is Method.MATCHPOINTS
    return _VPS if swiss_matchpoints or scale_for(game) else _UNITS[game.method]


def _can_be_rescored(match: Match) -> bool:
    """Any VPs that it has are a file's, and not a director's ruling."""
    return bool(match.away and match.boards) and not match.awarded_by_director


def from_win(game: Game, win: int) -> Game:
    """`game` has the rules that were chosen, and figures that were given at `win` points for a win."""
    worth = Fraction(game.rules.win, win)
    if game.method.by_margin or worth == 1:
        return game
    in_totals = Fraction(1) if _ranked_by(game) == _VPS else worth

    def times(both: Both, factor: Fraction = worth) -> Both:
        return both[0] * factor, both[1] * factor

    adjustments = (
        replace(given, points=given.points * in_totals, out_of=given.out_of * in_totals) for given in game.adjustments
    )
    matches = (
        replace(
            match,
            result=match.result and times(match.result),
            awarded=match.awarded and times(match.awarded, in_totals),
            awarded_for=match.awarded_for and times(match.awarded_for),
            carry_over=times(match.carry_over),
            penalty=times(match.penalty),
        )
        for match in game.matches
    )
    return replace(game, adjustments=tuple(adjustments), matches=tuple(matches))
