"""The kind of event in either of BBO's files: its method, and matches from the lines of teams."""

from collections.abc import Sequence
from dataclasses import replace

from scoring.game import Game, Method
from scoring.match import Match
from scoring.outcomes import NOT_PLAYED
from scoring.teams.victory_points import NO_VPS
from tourney.formats.assembly.choices import check_method, warn_of_assumed_scale
from tourney.formats.assembly.draft import DraftLine, DraftMatch
from tourney.formats.assembly.teams import team_game
from tourney.formats.errors import Diagnostics
from tourney.formats.messages import Code, Message, Option
from tourney.formats.options import ReadOptions


def pairs_method(options: ReadOptions, own: Method, diagnostics: Diagnostics) -> Method:
    check_method(options, diagnostics, teams=False)
    if options.swiss:
        raise diagnostics.refusal("The file has no rounds, so it cannot be scored as Swiss pairs.")
    return options.method or own


def warn_of_assumed(method: Method, diagnostics: Diagnostics) -> None:
    cause = f"The file does not name its method, so it is scored by {method}. "
    diagnostics.warn(Message(cause, Option("method"), " chooses another.", code=Code.METHOD_ASSUMED))


def is_compared(lines: Sequence[DraftLine]) -> bool:
    return len({(line.session, line.board) for line in lines}) < len(lines)


def without_places(game: Game, diagnostics: Diagnostics) -> Game:
    """For one table's boards, on which everybody would tie."""
    diagnostics.warn("Each board has one table’s result and nothing to compare it with, so nobody is given a place.")
    return replace(game, entrants=tuple(replace(entrant, eligible=False) for entrant in game.entrants))


def match_of(home: str, away: str, lines: Sequence[DraftLine], diagnostics: Diagnostics) -> DraftMatch:
    """A board that only one room has is not played in the other."""
    match = DraftMatch(lines[0].place, Match(0, home, away), lines[0].session, list(lines))
    seated = {(line.board, line.ns) for line in lines}
    for line in lines:
        if (line.board, line.ew) not in seated:
            if line.result != NOT_PLAYED:
                cause = f"Board {line.board} has a result from only one room, so it is not scored."
                diagnostics.warn(cause, line.place)
            match.lines.append(DraftLine(line.place, line.board, line.ew, line.ns, NOT_PLAYED, session=line.session))
    return match


def matches_game(game: Game, matches: Sequence[DraftMatch], options: ReadOptions, diagnostics: Diagnostics) -> Game:
    """BBO settles a match between two teams in IMPs, so that has no VPs unless they are asked for."""
    if game.method is Method.IMPS and not options.vp and len(game.entrants) == 2:
        game = replace(game, rules=replace(game.rules, vp_scale=NO_VPS))
    else:
        warn_of_assumed_scale(game, options, diagnostics)
    return team_game(game, matches, options, diagnostics)
