"""Adding and changing players."""

from decimal import Decimal

from django.db import transaction
from django.db.models import F

from tourney.actions.players.roster_changes import refresh_games_of, settle_games_of
from tourney.backups.already_public import hidden_players, keep_hidden
from tourney.backups.background import back_up_soon
from tourney.backups.storage import Reason
from tourney.errors import TourneyError
from tourney.formats.names.name_keys import number_key, plain_number
from tourney.formats.names.person_names import given_name_first, is_name
from tourney.models import Player, Session
from tourney.queries.club.examples import club_players
from tourney.queries.players.roster import Roster, search_key


def new_player(name: str, *, member_number: str = "", status: str = Player.Status.MEMBER) -> Player:
    """Not yet saved."""
    return Player(name=name, search_key=search_key(name), member_number=member_number, status=status)


def checked_name(text: str) -> str:
    """A typed name as the roster keeps it."""
    if not is_name(text):
        raise TourneyError(f"“{text}” is not a name.")
    return given_name_first(text)


@transaction.atomic
def save_player(
    *,
    player: Player | None,
    name: str,
    member_number: str,
    status: str,
    masterpoints: Decimal | None = None,
    hidden: bool = False,
) -> Player:
    """Adds a player, or changes `player`."""
    players = Player.objects.filter(is_demo=True) if player and player.is_demo else club_players()
    others = Roster(players.exclude(pk=player.pk) if player else players)
    saved = reread(player) if player else Player()
    if name != saved.name:
        name = checked_name(name)
    if member_number != saved.member_number:
        member_number = plain_number(member_number)
        holder = others.numbered(member_number)
        if holder and number_key(holder.member_number) == number_key(member_number):
            raise TourneyError(f"{holder.name} already has the member number {member_number}.")
    # Namesakes who are both here already can still be changed, and hidden.
    if not member_number and (name != saved.name or saved.member_number):
        for namesake in others.now_named(name) if player else others.named(name):
            known_as = "" if namesake.name == name else f", as {namesake.name}"
            raise TourneyError(
                f"{name} is on the roster already{known_as}. For a namesake, add a member number or an initial."
            )
    if player:
        settle_games_of([saved])
    if hidden or saved.hidden:
        expire_every_page()
    if hidden and not saved.is_demo:
        back_up_soon(Reason.HIDDEN)  # or the latest backup would show them again on another computer
    if saved.name not in ("", name):
        # Notes and rulings still have the old spelling, which must be hidden too if the player ever is.
        saved.former_names = sorted({*saved.former_names, saved.name} - {name})
    saved.name, saved.search_key, saved.member_number, saved.status = name, search_key(name), member_number, status
    saved.masterpoints, saved.hidden = masterpoints, hidden
    saved.save()
    refresh_games_of([saved])
    return saved


@transaction.atomic
def hide_again(players: list[list[str]]) -> None:
    """Each is a name and its earlier spellings, as the club's website knows them."""
    before = hidden_players()
    keep_hidden(players, add_missing=True)
    if hidden_players() != before:
        expire_every_page()


def reread(player: Player) -> Player:
    """Within the action's transaction, so that saving it cannot undo what somebody else has just done."""
    try:
        player.refresh_from_db()
    except Player.DoesNotExist:
        raise TourneyError(f"{player.name} has just been merged or deleted. Look at the roster again.") from None
    return player


def expire_every_page() -> None:
    """Pages are kept by revision, and a hidden name may be in a note on a game that its owner is not listed in."""
    Session.objects.update(revision=F("revision") + 1)


@transaction.atomic
def delete_player(*, player: Player) -> None:
    if player.memberships.exists() or player.lineups.exists():
        raise TourneyError(f"{player.name} has results, which must stay. Choose “No longer plays here” instead.")
    player.delete()
