"""Storing the entrants of a game that was read from a file, and putting their players on the roster."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import zip_longest

from scoring import game as values
from scoring.links import SessionGame
from tourney.actions.players.roster_changes import refresh_games_of
from tourney.models import Entrant, Event, Member, Player
from tourney.queries.players.player_matching import Person
from tourney.queries.stored import decimal_of


class FilePlayers:
    """The players of a file's game, who are on the roster by the time that this is made."""

    def __init__(self, entrants: Sequence[values.Entrant], people: Sequence[Person]) -> None:
        self._known = _enrol(people)
        self._entrants = {entrant.id: entrant for entrant in entrants}
        self._people: dict[str, list[Person]] = defaultdict(list)
        self._by_name: dict[tuple[str, str | None], Player] = {}
        for person in people:
            self._people[person.entrant].append(person)
            name, number = _seats(self._entrants[person.entrant])[person.position]
            self._by_name.setdefault((name, number), person.player)
            self._by_name.setdefault((name, None), person.player)

    def key_of(self, name: str) -> int | None:
        player = self._by_name.get((name, None))
        return player.pk if player else None

    def seat(self, entrants: Sequence[values.Entrant], keys: Mapping[str, int]) -> None:
        Member.objects.bulk_create(
            Member(entrant_id=keys[entrant.id], player=player, position=position, registered=bool(entrant.names_cut_at))
            for entrant in entrants
            for position, player in self._players_of(entrant)
        )

    def refresh_their_games(self) -> None:
        """For those who have gained a member number."""
        if self._known:
            refresh_games_of(self._known)

    def _players_of(self, entrant: values.Entrant) -> list[tuple[int, Player]]:
        """In an earlier session it may have had another number, or other players."""
        matched = self._entrants.get(entrant.id)
        if matched and _seats(matched) == _seats(entrant):
            return [(person.position, person.player) for person in self._people[entrant.id]]
        return [(at, self._by_name[seat]) for at, seat in enumerate(_seats(entrant)) if seat in self._by_name]


def everyone_in(game: values.Game) -> list[values.Entrant]:
    """Its entrants, and then those players who are only in an earlier session or in a line-up."""
    everyone = list(game.entrants)
    seen = {seat for entrant in everyone for seat in _seats(entrant)}
    for number, session in reversed(list(enumerate(game.sessions, 1))):
        for entrant in session.game.entrants:
            if others := [seat for seat in _seats(entrant) if seat not in seen]:
                names, numbers = zip(*others, strict=True)
                everyone.append(values.Entrant(f"{entrant.id} in session {number}", names, member_numbers=numbers))
                seen.update(others)
    listed = {name.casefold() for name, _ in seen}
    lined_up = (name for match in game.matches for lineup in match.lineups for name in lineup.names)
    if gone := tuple(dict.fromkeys(name for name in lined_up if name.casefold() not in listed)):
        everyone.append(values.Entrant("a line-up", gone))
    return everyone


def store_entrants(event: Event, session: SessionGame, before: Mapping[str, int]) -> dict[str, int]:
    """Their keys by their ids, which is what `before` has for the session before."""
    rows = Entrant.objects.bulk_create(
        Entrant(
            event=event,
            earlier_id=before.get(session.earlier_ids.get(entrant.id, "")),
            name=entrant.team_name or "",
            stratum=entrant.stratum,
            handicap=None if entrant.handicap is None else decimal_of(entrant.handicap),
            eligible=entrant.eligible,
            ranked_if_short=entrant.ranked_if_short,
            note=entrant.note,
        )
        for entrant in session.game.entrants
    )
    return {entrant.id: row.pk for entrant, row in zip(session.game.entrants, rows, strict=True)}


def _seats(entrant: values.Entrant) -> list[tuple[str, str]]:
    return list(zip_longest(entrant.names, entrant.member_numbers, fillvalue=""))


def _enrol(people: Sequence[Person]) -> list[Player]:
    """Those who are not on the roster join it. Returns those who were, and have gained the file's member number."""
    numbered = [person for person in people if person.number and not person.player.member_number]
    for person in numbered:
        person.player.member_number = person.number
    Player.objects.bulk_update([person.player for person in numbered if person.player.pk], ["member_number"])
    Player.objects.bulk_create({id(person.player): person.player for person in people if not person.player.pk}.values())
    return [person.player for person in numbered if person.matched_by]
