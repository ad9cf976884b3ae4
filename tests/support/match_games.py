"""Small teams events to show and print: a Swiss, a knockout and a league."""

import datetime
from dataclasses import replace
from fractions import Fraction

from scoring.boards import Side
from scoring.game import Adjustment, Entrant, Game, Method
from scoring.match import LineUp, Match
from scoring.rules import RULE_SETS
from tests.support.games import line

NAMES = ["Aces", "Kings <b>", "=Queens", "Jacks", "Tens", "The Wednesday Irregulars", "Eights"]
DATE = datetime.date(2026, 3, 2)


def both(home, away):
    return Fraction(home), Fraction(away)


def event(count, matches, lines=(), scale="acbl-20", **more):
    entrants = tuple(
        Entrant(
            str(at),
            tuple(f"{name} {at}" for name in ("Ann", "Bob", "Cy", "Di")),
            team_name=NAMES[at - 1] if at <= len(NAMES) else "",
        )
        for at in range(1, count + 1)
    )
    more = {"method": Method.IMPS, "rules": replace(RULE_SETS["acbl"], vp_scale=scale), **more}
    return Game(entrants, tuple(lines), "Spring Teams", "Elm Club", DATE, matches=tuple(matches), **more)


def swiss(**more):
    """Aces beat Kings 11-3 on the boards. Round 2 is drawn, with a three-way, and has no result."""
    lineups = [
        LineUp(team, side, tuple(f"{name} {team}" for name in names))
        for team in "12"
        for side, names in ((Side.NS, ("Ann", "Bob")), (Side.EW, ("Cy", "Di")))
    ]
    boards = (1, 2, 3)
    half = {"three_way": True, "share": Fraction(1, 2)}
    matches = [
        Match(1, "1", "2", boards, tables=(1, 2), lineups=tuple(lineups)),
        Match(1, "3", "4", boards, tables=(3, 4), result=both(40, 10), penalty=both(0, 3)),
        Match(1, "5", None, boards),
        Match(2, "3", "1", (4, 5, 6), tables=(1, 2)),
        Match(2, "5", "2", (4, 5), tables=(3, 4), **half),
        Match(2, "2", "4", (6, 7), tables=(4, 5), **half),
        Match(2, "4", "5", (8, 9), tables=(5, 3), **half),
    ]
    results = [("4SN=", "4SN-1"), ("3NTE=", "3NTE+1"), ("2HS=", "2HS+4")]
    lines = [
        line(board, ns, ew, typed, round=1)
        for board, tables in enumerate(results, 1)
        for (ns, ew), typed in zip(("12", "21"), tables, strict=True)
    ]
    return event(5, matches, lines, adjustments=(Adjustment("4", Fraction(-1), "late"),), **more)


def knockout():
    """Six teams. Jacks and Tens are level after two segments, and the semi-finals are yet to be drawn."""
    matches = [
        Match(1, "1", None, position=0),
        Match(1, "4", "5", length=12, position=1, result=both(20, 10)),
        Match(1, "4", "5", length=12, position=1, segment=2, result=both(5, 15)),
        Match(1, "4", "5", length=3, position=1, segment=3, result=both(0, 7)),
        Match(1, "2", None, position=2),
        Match(1, "3", "6", length=12, position=3, result=both(30, 8), carry_over=both(0, 4), tables=(3, 4)),
        Match(1, "3", "6", length=12, position=3, segment=2, tables=(3, 4)),
    ]
    return event(6, matches, knockout=True)


def league(**more):
    rounds = [(("1", "2"), ("3", "4")), (("1", "3"), ("2", "4")), (("4", "1"), ("2", "3"))]
    matches = [
        Match(at, *teams, length=24, date=DATE + datetime.timedelta(weeks=at), result=both(50, 30) if at < 3 else None)
        for at, pairs in enumerate(rounds, 1)
        for teams in pairs
    ]
    return event(4, matches, **more)
