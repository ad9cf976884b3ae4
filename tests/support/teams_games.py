"""Small games of teams, as values."""

from dataclasses import replace
from fractions import Fraction

from scoring.engine import score
from scoring.game import Entrant, Game, Method
from scoring.match import Match
from scoring.rules import RULE_SETS
from tests.support.games import line


def game(matches, lines=(), rules="acbl", method=Method.IMPS, knockout=False, **overrides):
    teams = tuple(Entrant(team, team_name="") for team in sorted({team for match in matches for team in match.teams}))
    rules = replace(RULE_SETS[rules], **overrides)
    return Game(teams, tuple(lines), method=method, rules=rules, matches=tuple(matches), knockout=knockout)


def typed(teams, home, away, round=1, **more):
    """A 7-board match by its result. `teams` is two letters, the home side's first."""
    return Match(round, *teams, length=7, result=(Fraction(home), Fraction(away)), **more)


def played(teams, *boards, round=1, first=1, session=1, **more):
    """A match and its lines. Each board is the N-S score where the home team sat N-S, then the other table's."""
    lines = [
        line(number, ns, ew, result, round=round, session=session)
        for number, results in enumerate(boards, first)
        for (ns, ew), result in zip((teams, teams[::-1]), results, strict=True)
        if result is not None
    ]
    return Match(round, *teams, tuple(range(first, first + len(boards))), **more), lines


def together(*matches, **more):
    return game([match for match, _ in matches], [line for _, lines in matches for line in lines], **more)


def match_of(*boards, **more):
    return score(together(played("AB", *boards), **more)).matches[0]
