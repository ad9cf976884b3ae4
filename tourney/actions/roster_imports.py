"""Bringing the roster up to date from a file. Nobody is removed, and an empty cell changes nothing."""

import hashlib
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from django.db import transaction

from scoring.wording import counted
from tourney.actions.history import StaleError, refresh
from tourney.actions.roster import new_player
from tourney.formats.roster_sheet import Listed
from tourney.models import Player, Session
from tourney.queries.roster import search_key

_FIELDS = {"name": "name", "member_number": "number", "status": "status", "masterpoints": "masterpoints"}


@dataclass
class RosterChanges:
    added: list[Player] = field(default_factory=list)
    changed: list[tuple[Player, str]] = field(default_factory=list)  # with what changes
    left_out: list[str] = field(default_factory=list)
    unchanged: int = 0

    @property
    def summary(self) -> str:
        return f"{counted(len(self.added), 'player')} added, {len(self.changed)} changed, {self.unchanged} already here"

    @property
    def fingerprint(self) -> str:
        facts = [one.name for one in self.added], [(one.pk, what) for one, what in self.changed]
        return hashlib.sha256(repr(facts).encode()).hexdigest()[:16]


def preview_roster(players: Sequence[Listed]) -> RosterChanges:
    """Matches by member number, whose leading zeros a spreadsheet may have dropped, and then by name."""
    by_number: dict[str, Player] = {}
    by_name: dict[str, list[Player]] = defaultdict(list)
    for player in Player.objects.filter(is_demo=False):
        for number in player.former_numbers:
            by_number.setdefault(_bare(number), player)
        by_number[_bare(player.member_number)] = player
        for name in {search_key(name) for name in (player.name, *player.former_names)}:
            by_name[name].append(player)
    changes, taken = RosterChanges(), set[int]()
    # Those with a known number first, so that a namesake cannot take their place.
    for one in sorted(players, key=lambda one: (not one.number, _bare(one.number) not in by_number)):
        found = by_number.get(_bare(one.number)) if one.number else None
        if found is None:
            namesakes = [other for other in by_name[search_key(one.name)] if other.pk not in taken]
            fitting = [other for other in namesakes if not other.member_number] or ([] if one.number else namesakes)
            if len(fitting) > 1:
                changes.left_out.append(f"Row {one.row}: several players are called {one.name}, so it is left out.")
                continue
            found = next(iter(fitting), None)
        elif found not in by_name[search_key(one.name)] and not _words(one.name) & _words(found.name):
            changes.left_out.append(
                f"Row {one.row}: {found.name} has the number {one.number}, so {one.name} is left out."
            )
            continue
        if found is None:
            changes.added.append(new_player(one.name, member_number=one.number, status=one.status or "member"))
            changes.added[-1].masterpoints = one.masterpoints
        elif found.pk not in taken and (what := _updated(found, one)):
            changes.changed.append((found, what))
        else:
            changes.unchanged += 1
        taken.add(found.pk if found else 0)
    return changes


@transaction.atomic
def import_roster(*, players: Sequence[Listed], seen: str = "") -> RosterChanges:
    """`seen` is the fingerprint of a preview that was agreed to."""
    changes = preview_roster(players)
    if seen and seen != changes.fingerprint and (changes.added or changes.changed):
        raise StaleError("The roster has changed since the preview, so nothing was saved. Here is a new one.")
    Player.objects.bulk_create(changes.added)
    changed = [player for player, _ in changes.changed]
    Player.objects.bulk_update(changed, [*_FIELDS, "search_key", "former_names"], batch_size=100)
    if changed:
        refresh(Session.objects.filter(event__entrants__members__player__in=changed))
    return changes


def _bare(number: str) -> str:
    return number.casefold().lstrip("0")


def _words(name: str) -> set[str]:
    return set(search_key(name).split())


def _updated(player: Player, listed: Listed) -> str:
    """Changes the player, unsaved, and says how. A name in capitals, or a number without its zeros, is no change."""
    known = {
        "name": search_key(listed.name) in map(search_key, (player.name, *player.former_names)),
        "member_number": bool(player.member_number),
    }
    said = []
    for name, word in _FIELDS.items():
        old, new = getattr(player, name), getattr(listed, word)
        if new not in ("", None, old) and not known.get(name):
            said.append(f"{word} {new}" if old in ("", None) else f"{word} {new}, was {old}")
            setattr(player, name, new)
            if name == "name":
                player.search_key, player.former_names = search_key(new), [*player.former_names, old]
    return "; ".join(said)
