"""Who a file's players are: matched to the roster by member number, and then by name."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import zip_longest

from scoring.game import Entrant
from tourney.formats.errors import LISTED
from tourney.models import Player
from tourney.queries.roster import Roster, number_key, search_key

_IN_MANY_NAMES = {"mr", "mrs", "ms", "miss", "dr", "jr", "sr", "de", "den", "der", "du", "la", "le", "van", "von"}


@dataclass(frozen=True, slots=True)
class Person:
    entrant: str
    position: int
    name: str  # as the file has it
    number: str
    player: Player  # not yet saved, if they are new
    matched_by: str  # "member number" or "name"; "" for somebody new
    holder: Player | None = None  # somebody else, to whom the roster gives the file's number


def number_warnings(people: Sequence[Person]) -> list[str]:
    said = [
        f"The file gives {one.name} the member number of {one.holder.name} ({one.holder.member_number}). "
        "They are kept as two people, and the number stays where it is. If they are one, merge them on the Roster."
        for one in people
        if one.holder
    ]
    said = list(dict.fromkeys(said))
    return said[:LISTED] + [f"The same goes for {len(said) - LISTED} more."] * (len(said) > LISTED)


def people_of(entrants: Sequence[Entrant], *, demo: bool = False) -> list[Person]:
    roster = Roster(Player.objects.filter(is_demo=demo))
    listed = [
        (entrant.id, position, name, number)
        for entrant in entrants
        for position, (name, number) in enumerate(zip_longest(entrant.names, entrant.member_numbers, fillvalue=""))
        if name or (number.strip("0") and roster.numbered(number))  # a table device may send only the number
    ]
    # Clubs give guests a stock number. One that is all zeros, or that two names share, identifies nobody.
    holders = Counter(number for _, number in {(name, number_key(number)) for _, _, name, number in listed})
    former_names = {name.casefold(): one for one in roster.players for name in one.former_names}
    former_numbers = {key: one for one in roster.players for key in map(number_key, one.former_numbers) if key}
    claimed: dict[int, str] = {}  # the number that this file gives each player who had none
    people = []
    for entrant, position, name, given in listed:
        number = given if given.strip("0") and holders[number_key(given)] == 1 else ""
        player, how = roster.numbered(number) or former_numbers.get(number_key(number)), "member number"
        if player is None and not name:
            continue
        holder = None
        if player and name and not any(_alike(name, one) for one in (player.name, *player.former_names)):
            holder, player, number = player, None, ""
        if player is None:
            namesakes = roster.named(name) or list(filter(None, [former_names.get(name.casefold())]))
            player, how = _namesake(namesakes, number, claimed), "name"
        if player is None:
            player = Player(name=name, search_key=search_key(name), member_number=number, is_demo=demo)
            roster.add(player)
        elif number and not player.member_number:
            claimed[id(player)] = number
        people.append(Person(entrant, position, name, number, player, how if player.pk else "", holder))
    return people


def _alike(name: str, other: str) -> bool:
    """Enough for a member number to settle it: a word in common, one the other's initials, or nearly one spelling."""
    first, second = (set(re.findall(r"\w+", search_key(one).replace("'", ""))) for one in (name, other))
    if any(len(word) > 1 for word in (first & second) - _IN_MANY_NAMES):
        return True
    for short, full in ((first, second), (second, first)):
        if all(any(word.startswith(start) for word in full) for start in short):
            return True
    return SequenceMatcher(None, search_key(name), search_key(other)).ratio() >= 0.8


def _namesake(namesakes: Sequence[Player], number: str, claimed: dict[int, str]) -> Player | None:
    """Between two members of one name it does not guess: a duplicate can be merged, but not told apart again."""
    fitting = [
        one
        for one in namesakes
        if not number or number_key(one.member_number or claimed.get(id(one), number)) == number_key(number)
    ]
    if len(fitting) == 1:
        return fitting[0]
    return next((one for one in fitting if not one.member_number), None)
