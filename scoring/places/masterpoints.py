"""Estimates of what a session pays. Only the national body's own figures are official."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from math import ceil
from typing import NamedTuple

from scoring.exact import rounded
from scoring.game import ALL, Game
from scoring.places.ranking import Merit, by_stratum, groups, has_played, rank_merit, session_merit, shared
from scoring.places.typed_awards import TypedScale, typed_scale
from scoring.rules import Rules
from scoring.scored import Standing

TYPED = "typed"  # in place of a key of `SCHEMES`
Awards = Iterator[tuple[str, Fraction]]

# Hundredths of a point for each pair in the group, by the highest limit that earns so little.
_LIMITED_RATES = ((5, 3), (10, 4), (20, 5), (199, 6), (200, 7))
_NEWCOMER_LIMIT = 20
_ACBL_SHARES = {1: Fraction(1), 2: Fraction(70, 100), 3: Fraction(50, 100), 4: Fraction(35, 100)}
# From this many boards: the part of the field that is paid, and the cap at club scale.
_EBU_LENGTHS = ((36, Fraction(1, 2), 300), (18, Fraction(1, 3), 100), (12, Fraction(1, 4), 75))


class AcblClub(NamedTuple):
    """Pays places in a section and direction. Its scales for individuals and for matches are not known."""

    label: str
    rate: int  # in hundredths, as is the cap
    cap: int
    unit: str = "masterpoints"
    decimals: int = 2

    def awards(self, game: Game, standings: Sequence[Standing]) -> dict[str, Fraction]:
        if game.type.is_individual or game.type.has_matches:
            return {}
        return _best(self._awards(game, [standing for standing in standings if has_played(standing)]))

    def _awards(self, game: Game, standings: Sequence[Standing]) -> Awards:
        merit = session_merit(standings)
        for depth, (stratum, members) in enumerate(by_stratum(game.strata, standings)):
            for section in groups(members, game.ranked_with):
                fields = groups(section, lambda entrant: entrant.field)
                largest = max(map(len, fields))
                if largest < 3 and len(members) < 5:
                    continue
                for field in fields:
                    # A half table counts as a whole one, in the top stratum alone.
                    size, beside = (len(field), 0) if depth else (largest, game.tables_beside)
                    yield from self._pay(field, size, beside, stratum.limit, merit)

    def _pay(self, group: Sequence[Standing], size: int, beside: int, limit: int | None, merit: Merit) -> Awards:
        rate, cap = self.rate, self.cap
        if limit is not None:
            rate = next((rate for most, rate in _LIMITED_RATES if limit <= most), 8)
            cap = 100 if limit <= _NEWCOMER_LIMIT else cap
        first = Fraction(min(rate * (size + beside), cap), 100)
        paid = int(rounded(Fraction(2 * size, 5), 0))
        for key, share in shared(group, merit, paid, lambda place: _ACBL_SHARES.get(place, Fraction(1, place))):
            yield key, rounded(first * share)


class EbuLocal(NamedTuple):
    """Pays places in a field, over all sections."""

    label: str
    scale: Fraction  # times the club scale
    unit: str = "local points"
    decimals: int = 0

    def awards(self, game: Game, standings: Sequence[Standing]) -> dict[str, Fraction]:
        played = [standing for standing in standings if has_played(standing)]
        if game.type.has_matches:
            return _best(self._team_awards(game, played)) if game.type.is_teams and not game.type.is_knockout else {}
        return _best(self._awards(game, played))

    def _team_awards(self, game: Game, standings: Sequence[Standing]) -> Awards:
        """Each team is a full table, and is paid as one direction of a two-winner game would be."""
        boards = max((standing.boards for standing in standings), default=0)
        for least, part, cap in _EBU_LENGTHS:
            if boards >= least:
                for _, members in by_stratum(game.strata, standings):
                    if len(members) >= 3:
                        yield from self._pay(members, ceil(len(members) * part), 10, cap, rank_merit)
                return

    def _awards(self, game: Game, standings: Sequence[Standing]) -> Awards:
        boards = max((standing.boards for standing in standings), default=0)
        in_use = Counter(section for section, *_ in {(line.section, line.session, line.board) for line in game.lines})
        one_winner = all(standing.entrant.field == ALL for standing in standings)
        if boards < 12 or 10 * boards < 7 * max(in_use.values(), default=0):
            return
        if len(standings) < (6 if one_winner else 10):
            return
        part, cap = next((part, cap) for least, part, cap in _EBU_LENGTHS if boards >= least)
        merit = session_merit(standings)
        for _, members in by_stratum(game.strata, standings):
            tables = len(members) // 2
            paid, step = (ceil(2 * tables * part), 6) if one_winner else (ceil(tables * part), 10)
            if game.type.is_individual:
                paid, step = ceil(4 * (len(members) // 4) * part), 3
            for field in groups(members, lambda entrant: entrant.field):
                if len(field) >= 3:
                    yield from self._pay(field, paid, step, cap, merit)

    def _pay(self, group: Sequence[Standing], paid: int, step: int, cap: int, merit: Merit) -> Awards:
        def worth(place: int) -> Fraction:
            return self.scale * (min(cap, max(step * (paid + 1 - place), 6)) if place <= paid else 0)

        for key, share in shared(group, merit, paid, worth):
            yield key, max(Fraction(ceil(share)), 6 * self.scale)


def _best(awards: Iterable[tuple[str, Fraction]]) -> dict[str, Fraction]:
    """A pair that places in several strata keeps one award."""
    return dict(sorted(awards, key=lambda award: award[1]))


SCHEMES: dict[str, AcblClub | EbuLocal] = {
    "acbl-open": AcblClub("ACBL masterpoints, open or limited club game", rate=10, cap=150),
    "acbl-invitational": AcblClub("ACBL masterpoints, invitational club game", rate=8, cap=120),
    "ebu-club": EbuLocal("EBU local points, club scale", Fraction(1)),
    "ebu-district": EbuLocal("EBU local points, district scale", Fraction(3, 2)),
    "ebu-county": EbuLocal("EBU local points, county scale", Fraction(2)),
    "ebu-regional": EbuLocal("EBU local points, regional scale", Fraction(3)),
    "ebu-national": EbuLocal("EBU local points, national scale", Fraction(4)),
}


def scheme_of(rules: Rules) -> AcblClub | EbuLocal | TypedScale | None:
    return typed_scale(rules) if rules.masterpoints == TYPED else SCHEMES.get(rules.masterpoints)


def with_awards(game: Game, standings: tuple[Standing, ...]) -> tuple[Standing, ...]:
    scheme = scheme_of(game.rules)
    if scheme is None or game.goes_on:
        return standings
    awards = scheme.awards(game, standings)
    return tuple(standing._replace(masterpoints=awards.get(standing.entrant.id)) for standing in standings)
