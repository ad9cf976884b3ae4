"""A knockout from a file that lists only its matches. The bracket is traced back from the last round."""

from collections import defaultdict
from dataclasses import replace

from scoring.game import Game
from scoring.match import Match
from tourney.formats.errors import Diagnostics


def as_knockout(game: Game, diagnostics: Diagnostics) -> Game:
    """Two teams' matches are the segments of one knockout match, even where each is called a round."""
    knockout_matches: dict[frozenset[str], list[Match]] = defaultdict(list)
    for match in game.matches:
        if match.away:
            knockout_matches[frozenset(match.teams)].append(match)
    starts = sorted({segments[0].round for segments in knockout_matches.values()})
    rounds = [[segments for segments in knockout_matches.values() if segments[0].round == start] for start in starts]
    layers = [rounds[-1]]
    for played in reversed(rounds[:-1]):
        by_team = {team: segments for segments in played for team in segments[0].teams}
        above = (team for segments in layers[0] for team in (segments[0].home, segments[0].away))
        layers.insert(0, [by_team.get(team or "") or [Match(0, team or "", None)] for team in above])
        if len(layers[0]) > 2 * len(game.entrants):
            break
    used = [id(segments) for layer in layers for segments in layer if segments[0].away]
    all_used = sorted(used) == sorted(map(id, knockout_matches.values()))
    if not all_used or len(layers[-1]).bit_count() > 1 or _has_gaps(layers):
        diagnostics.warn("The matches do not make one bracket, so the teams are ranked by their net IMPs.")
        return game
    matches = (
        replace(match, round=round, position=position, segment=segment, published=None)
        for round, layer in enumerate(layers, 1)
        for position, segments in enumerate(layer)
        for segment, match in enumerate(segments, 1)
    )
    round_of = {frozenset(segments[0].teams): round for round, layer in enumerate(layers, 1) for segments in layer}
    lines = tuple(line._replace(round=round_of[frozenset((line.ns, line.ew))]) for line in game.lines)
    if len({(line.board, line.ns, line.ew) for line in lines}) < len(lines):
        raise diagnostics.refusal("Two segments of one knockout match have the same board numbers. Number them on.")
    return replace(game, matches=tuple(matches), lines=lines, knockout=True)


def _has_gaps(layers: list[list[list[Match]]]) -> bool:
    """A bye after the first round leaves a place in the round before with nobody in it."""
    return any(not segments[0].home for layer in layers for segments in layer)
