"""Saying who the entrants are. Scoring never waits for this."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from django.db import transaction

from tourney.actions.history import Author, StaleError, lock, record, refresh, require_open
from tourney.actions.ratings import rate_again
from tourney.actions.roster import new_player
from tourney.errors import TourneyError
from tourney.models import Change, Member, Player, Session
from tourney.queries.names import Names, names_of
from tourney.queries.roster import Roster


@dataclass(frozen=True)
class Naming:
    """An entrant's players as typed, and the `Names.fingerprint` of what the page showed."""

    players: Sequence[str]
    seen: str


@transaction.atomic
def name_entrants(*, session: Session, namings: Mapping[int, Naming], author: Author) -> list[Player]:
    """`namings` is by entrant. A name that is not on the roster joins it as a visitor; those are returned."""
    session = lock(session)
    require_open(session)
    roster = Roster()
    known = len(roster.players)
    summaries, dropped, seated = [], [], set()
    for entrant, old in names_of(session, roster).items():
        naming = namings.get(entrant)
        if naming is None or naming.seen == Names.fingerprint_of(naming.players):
            continue
        players = [_player(text, roster, old.number) for text in naming.players if text]
        if players == old.players:
            continue
        if naming.seen != old.fingerprint:
            raise StaleError(f"Somebody else has just named {old.number}: {_joined(old.players)}. Reload to see.")
        Member.objects.filter(entrant=entrant).delete()
        Member.objects.bulk_create(
            Member(entrant_id=entrant, player=player, position=position) for position, player in enumerate(players)
        )
        rate_again(session.event, entrant, old=old.players, new=players)
        dropped += [player.pk for player in old.players]
        seated |= set(players)
        summaries.append(f"{old.number}: {_joined(players)}" + f" (was {_joined(old.players)})" * bool(old.players))
    if summaries:
        _require_one_seat_each(session, seated, roster)
        # A visitor who now has no game at all was a misspelling.
        visitors = Player.objects.filter(pk__in=dropped, status=Player.Status.VISITOR, hidden=False)
        visitors.filter(memberships=None, lineups=None).delete()
        record(session, author, Change.Kind.NAMES, "; ".join(summaries))
        refresh(session.event.sessions.exclude(pk=session.pk))
    return roster.players[known:]


def _player(text: str, roster: Roster, number: str) -> Player:
    found = roster.typed(text)
    if len(found) > 1:
        raise TourneyError(f"{number}: more than one player is called {text}. Pick one from the list as you type.")
    if not found and text.isdigit():
        raise TourneyError(f"{number}: nobody on the roster has the member number {text}. Type the name instead.")
    if not found:
        found = [new_player(text, status=Player.Status.VISITOR)]
        found[0].save()
        roster.add(found[0])
    return found[0]


def _require_one_seat_each(session: Session, players: set[Player], roster: Roster) -> None:
    entrants = names_of(session, roster).values()
    for player, seats in Counter(player for names in entrants for player in names.players).items():
        if seats > 1 and player in players:
            numbers = " and ".join(names.number for names in entrants if player in names.players)
            raise TourneyError(f"{player.name} is down twice, in {numbers}. Change one, then save again.")


def _joined(players: Sequence[Player]) -> str:
    return " & ".join(player.name for player in players) or "no names"
