"""Merging two entries on the roster that are one person."""

from django.db import IntegrityError, transaction

from tourney.actions.players.roster import expire_every_page, reread
from tourney.actions.players.roster_changes import refresh_games_of, settle_games_of
from tourney.backups.background import back_up_soon
from tourney.backups.storage import Reason
from tourney.errors import TourneyError
from tourney.models import Change, Player, PrizeList
from tourney.queries.players.duplicates import shared_game


def check_mergeable(keep: Player, other: Player) -> None:
    if keep == other:
        raise TourneyError("Choose two different players.")
    if keep.is_demo != other.is_demo:
        raise TourneyError("One of these is an example player, and cannot be merged with a real one.")
    if game := shared_game(keep, other):
        raise TourneyError(
            f"{keep.name} and {other.name} both played in {game.title} on {game.date}, so they seem to be two people. "
            "If that is a mistake, correct the names there first."
        )


@transaction.atomic
def merge_players(*, keep: Player, other: Player) -> None:
    """Everything that refers to `other` moves to `keep`, and `other` is deleted."""
    check_mergeable(reread(keep), reread(other))
    settle_games_of([keep, other])
    _follow_in_history(keep, other)
    _follow_in_prizes(keep, other)
    try:
        for relation in Player._meta.get_fields(include_hidden=True):
            if relation.auto_created and (relation.one_to_many or relation.one_to_one):
                name = relation.remote_field.name  # type: ignore[union-attr]
                relation.related_model._base_manager.filter(**{name: other}).update(**{name: keep})  # type: ignore[union-attr]
    except IntegrityError as error:
        raise TourneyError(f"{keep.name} and {other.name} are listed together, so they cannot be merged.") from error
    keep.member_number = keep.member_number or other.member_number
    keep.masterpoints = other.masterpoints if keep.masterpoints is None else keep.masterpoints
    if other.status == Player.Status.MEMBER and keep.status == Player.Status.VISITOR:
        keep.status = other.status
    keep.hidden |= other.hidden
    if keep.hidden:
        expire_every_page()
        back_up_soon(Reason.HIDDEN)
    keep.former_names = sorted({*keep.former_names, *other.former_names, other.name} - {keep.name})
    numbers = {*keep.former_numbers, *other.former_numbers, other.member_number}
    keep.former_numbers = sorted(numbers - {keep.member_number, ""})
    keep.former_keys = sorted({*keep.former_keys, *other.former_keys, other.pk})
    Player.objects.filter(pk=other.pk).delete()
    keep.save()
    refresh_games_of([keep])


def _follow_in_prizes(keep: Player, other: Player) -> None:
    """A public prize list goes by the masterpoints that each player had then, so a merge changes no winner."""
    for prize_list in PrizeList.objects.filter(public=True):
        if (held := prize_list.holdings.pop(str(other.pk), None)) is not None:
            prize_list.holdings.setdefault(str(keep.pk), held)
            prize_list.save(update_fields=["holdings"])


def _follow_in_history(keep: Player, other: Player) -> None:
    """An undo puts back whole rows, which must not name a player who is gone."""
    for change in Change.objects.filter(undo__isnull=False).iterator():
        rows = (row for model in (change.undo or {}).values() for both in model.values() for row in both if row)
        if stale := [row for row in rows if row.get("player_id") == other.pk]:
            for row in stale:
                row["player_id"] = keep.pk
            change.save(update_fields=["undo"])
