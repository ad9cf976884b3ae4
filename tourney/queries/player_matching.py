"""Who a file's players are: matched to the roster by member number, and then by name."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest

from scoring.game import Entrant
from tourney.models import Player
from tourney.queries.roster import Roster, search_key


@dataclass(frozen=True, slots=True)
class Person:
    entrant: str
    position: int
    name: str  # as the file has it
    number: str
    player: Player  # not yet saved, if they are new
    matched_by: str  # "member number" or "name"; "" for somebody new

    @property
    def renamed(self) -> bool:
        """Found by a number whose holder has quite another name, so that the number may be wrong."""
        theirs = search_key(" ".join([self.player.name, *self.player.former_names]))
        return set(search_key(self.name).split()).isdisjoint(theirs.split())


def people_of(entrants: Sequence[Entrant], *, demo: bool = False) -> list[Person]:
    roster = Roster(Player.objects.filter(is_demo=demo))
    listed = [
        (entrant.id, position, name, number)
        for entrant in entrants
        for position, (name, number) in enumerate(zip_longest(entrant.names, entrant.member_numbers, fillvalue=""))
        if name or (number.strip("0") and roster.numbered(number))  # a table device may send only the number
    ]
    # Clubs give guests a stock number. One that is all zeros, or that two names share, identifies nobody.
    holders = Counter(number for _, number in {(name, number) for _, _, name, number in listed})
    former_names = {name.casefold(): one for one in roster.players for name in one.former_names}
    former_numbers = {number.casefold(): one for one in roster.players for number in one.former_numbers}
    claimed: dict[int, str] = {}  # the number that this file gives each player who had none
    people = []
    for entrant, position, name, given in listed:
        number = given if given.strip("0") and holders[given] == 1 else ""
        player, how = roster.numbered(number) or former_numbers.get(number.casefold()), "member number"
        if player is None and not name:
            continue
        if player is None:
            namesakes = roster.named(name) or list(filter(None, [former_names.get(name.casefold())]))
            player, how = _namesake(namesakes, number, claimed), "name"
        if player is None:
            player = Player(name=name, search_key=search_key(name), member_number=number, is_demo=demo)
            roster.add(player)
        elif number and not player.member_number:
            claimed[id(player)] = number
        people.append(Person(entrant, position, name, number, player, how if player.pk else ""))
    return people


def _namesake(namesakes: Sequence[Player], number: str, claimed: dict[int, str]) -> Player | None:
    """Between two members of one name it does not guess: a duplicate can be merged, but not told apart again."""
    fitting = [
        one
        for one in namesakes
        if not number or (one.member_number or claimed.get(id(one), number)).lstrip("0") == number.lstrip("0")
    ]
    if len(fitting) == 1:
        return fitting[0]
    return next((one for one in fitting if not one.member_number), None)
