"""A random game of any kind."""

import datetime
from dataclasses import replace
from fractions import Fraction

from scoring.game import Adjustment, Entrant, Game, Method, Stratum
from scoring.match import Match
from scoring.rules import RULE_SETS
from tests.support import match_games
from tests.support.games import line

PLAIN = ["420", "-50", "4SN=", "3NTXW-2", "2HS+1", "P", "-620", "A+/A-", "A/A"]
RULINGS = ["A+/A+", "60%/40%", "72.5%/5%", "-100/-620", "A+/-620", "650@30 -100@70", "NP", "LP", "NP/A"]
NAMES = ["=SUM(A1)", "Zoë <b>", "O'Neil?>", "-Dash", "李"]
PAIRS_METHODS = [Method.MATCHPOINTS, Method.BUTLER, Method.CROSS_IMPS]


def a_game(chance, kind, plain=False):
    def played(board, *seats, **more):
        typed = chance.choice(PLAIN if plain or chance.random() < 0.7 or board == 1 else RULINGS)
        version = "B" if not plain and board == 2 and chance.random() < 0.4 else ""
        return line(board, *seats[:2], typed, partners=seats[2:], version=version, **more)

    def entrant(key, size=2, **more):
        return Entrant(key, tuple(f"{chance.choice(NAMES)} {key} {at}" for at in range(size)), **more)

    rules = (
        RULE_SETS["ebu"]
        if plain
        else replace(chance.choice(list(RULE_SETS.values())), butler_drop=chance.randint(0, 1))
    )
    game = Game(
        (), (), "=Monday & <Friday>", "Elm Club", datetime.date(2026, 3, 2), chance.choice(PAIRS_METHODS), rules
    )
    if kind == "pairs":
        letters, two = chance.choice([[""], ["A", "B"]]), chance.random() < 0.5
        seats = [(letter, table, side) for letter in letters for table in (1, 2, 3) for side in ("NS", "EW")]
        entrants = [
            entrant(f"{at}{table}{side}", section=at, field=side if two else "all") for at, table, side in seats
        ]
        lines = [
            played(board, f"{at}{table}NS", f"{at}{(table + board) % 3 + 1}EW", section=at, session=session)
            for session in chance.choice([[1], [2], [1, 2]])
            for at, table, _ in seats[::2]
            for board in (1, 2, 3)
        ]
        if not plain:
            entrants = [
                replace(entrant, stratum=chance.choice("AB"), eligible=chance.random() < 0.9) for entrant in entrants
            ]
            pools = {at: chance.choice("xy") for at in letters}
            game = replace(game, strata=(Stratum("A"), Stratum("B", 500)), pools=pools)
        if game.method is Method.MATCHPOINTS:
            entrants[1] = replace(entrants[1], handicap=Fraction("2.5"))
    elif kind == "individual":
        entrants = [entrant(key, 1, individual=True) for key in "12345678"]
        orders = {board: chance.sample("12345678", 8) for board in (1, 2, 3)}
        lines = [played(board, *order[at : at + 4]) for board, order in orders.items() for at in (0, 4)]
    else:
        teams = kind == "teams"
        entrants = [entrant(key, 4, team_name=f"Team <{key}>") if teams else entrant(key) for key in "12345"]
        matches, lines = [], []
        for round, boards in ((1, (1, 2, 3, 4, 5)), (2, (6, 7, 8, 9, 10))):
            order = chance.sample("12345", 5)
            matches.append(Match(round, order[4], None, length=5))
            for sides in (order[:2], order[2:4]):
                fine = match_games.both(0 if plain else chance.randint(0, 2), 0)
                matches.append(Match(round, *sides, boards, penalty=fine))
                lines += [played(at, *two, round=round) for at in boards for two in (sides, sides[::-1])[: 1 + teams]]
        method = chance.choice([Method.IMPS, Method.BOARD_A_MATCH]) if teams else game.method
        game = replace(game, method=method, matches=tuple(matches))
    session = lines[0].session
    adjustments = [Adjustment(entrants[0].id, Fraction(-3, 2), "=late", session=session)]
    if not plain:
        adjustments.append(Adjustment(entrants[2].id, Fraction(22, 7), "", True, session, Fraction(6)))
    return replace(game, entrants=tuple(entrants), lines=tuple(lines), adjustments=tuple(adjustments))
