"""Which of a team's players get its award, going by the line-ups."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable, Iterator, Mapping, Sequence, Set
from fractions import Fraction
from typing import NamedTuple, TypeVar

from scoring.exact import ZERO, rounded
from scoring.places.masterpoints import scheme_of
from scoring.places.typed_awards import TypedScale
from scoring.scored import Meeting, ScoredGame
from scoring.scored_match import ScoredMatch
from scoring.teams.league import margin_of

SEATS = 4
Person = TypeVar("Person", bound=Hashable)


class MatchAward(NamedTuple):
    """The part of a team's award that it has for winning or drawing one match."""

    matches: Sequence[int]  # several, for the segments of a knockout match
    amount: Fraction


def who_played(members: Iterable[Person], lined_up: Collection[Person]) -> set[Person]:
    """Without a whole line-up, any of the team may have played."""
    return set(lined_up) if len(lined_up) >= SEATS else {*members, *lined_up}


def share_out(award: Fraction, seated: Mapping[int, Set[Person]], won: Iterable[MatchAward]) -> dict[Person, Fraction]:
    """`seated` has the players of each match that was played. Each gets the award, less the wins that they missed."""
    shares = {player: award for players in seated.values() for player in players}
    for win in won:
        winners = {player for match in win.matches for player in seated.get(match, ())}
        for player in shares.keys() - winners if winners else ():  # nobody misses a walkover
            shares[player] -= win.amount
    return {player: rounded(max(share, ZERO)) for player, share in shares.items()}


def match_awards(scored: ScoredGame) -> dict[str, list[MatchAward]]:
    """By team, with each match as its index in `scored.event_matches`."""
    scheme = scheme_of(scored.game.rules)
    if not (isinstance(scheme, TypedScale) and scheme.per_win and scored.game.type.is_teams):
        return {}
    found = defaultdict(list)
    for team, matches, part in _wins(scored):
        found[team].append(MatchAward(matches, part * scheme.per_win))
    return dict(found)


def _wins(scored: ScoredGame) -> Iterator[tuple[str, list[int], Fraction]]:
    if scored.game.type.is_knockout:
        indexes = defaultdict(list)
        for index, segment in enumerate(scored.matches):
            indexes[segment.match.round, frozenset(segment.match.teams)].append(index)
        for tie in scored.knockout_matches:
            if tie.winner and tie.home and tie.away:
                yield tie.winner, indexes[tie.round, frozenset((tie.home, tie.away))], Fraction(1)
        return
    for index, played in enumerate(scored.event_matches):
        home, away = played.match.home, played.match.away
        if away and played.complete:
            sides = (home, away, played.home, played.away), (away, home, played.away, played.home)
            for team, opponent, own, other in sides:
                if (margin := margin_of(Meeting(played, opponent, own, other), team)) >= 0:
                    yield team, [index], Fraction(1) if margin else Fraction(1, 2)


def _known_to_have_played(played: ScoredMatch, team: str) -> set[str]:
    """In an earlier session, the squad may have been other than it is now."""
    lined_up = {name for pair in played.match.lineups if pair.team == team for name in pair.names}
    return who_played(played.squads[played.match.teams.index(team)], lined_up) if played.squads else lined_up


def player_awards(scored: ScoredGame) -> dict[str, dict[str, Fraction]]:
    """By entrant, then by name. One who never played is left out, and so is an entrant with no award."""
    won, found = match_awards(scored), {}
    for standing in scored.standings:
        if award := standing.masterpoints:
            key, names = standing.entrant.id, standing.entrant.names
            seated = {
                index: who_played(names, _known_to_have_played(played, key))
                for index, played in enumerate(scored.event_matches)
                if key in (match := played.match).teams and match.away and not any(match.conceded)
                if played.complete or played.boards
            }
            found[key] = share_out(award, seated, won.get(key, ())) or dict.fromkeys(names, award)
    return found
