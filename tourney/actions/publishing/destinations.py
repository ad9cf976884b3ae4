"""What a director does to a destination."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from django.db import transaction
from django.utils.crypto import salted_hmac

from tourney.actions.publishing.passwords import forget_password, keep_password, password_of
from tourney.errors import TourneyError
from tourney.models import Destination, Outbox, WebsiteOwner
from tourney.models.club import this_data_folder

FINGERPRINT = "fingerprint"  # the setting that holds a server's accepted key


@transaction.atomic
def save_destination(destination: Destination, *, answers: Mapping[str, Any], account: Sequence[str]) -> None:
    """Adds it or changes it. Saving is the director's consent to send there."""
    old, new = destination.settings, {name: value for name, value in answers.items() if name != "password"}
    if FINGERPRINT in old and all(old.get(name) == new.get(name) for name in ("host", "port")):
        new[FINGERPRINT] = old[FINGERPRINT]
    destination.settings = new
    others = Destination.objects.filter(kind=destination.kind).exclude(pk=destination.pk)
    if any(_place(other.settings) == _place(new) for other in others):
        raise TourneyError("The club has this destination already.")
    password = answers.get("password", "")
    if account and not password and not password_of(destination, account):
        raise TourneyError("Type the password. This computer has none for this account.")
    destination.save()
    if new != old:
        destination.deliveries.update(stamp="")
    start_sending(destination)
    if password:
        keep_password(destination, account, password)


def _place(values: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in values.items() if name != FINGERPRINT}


@transaction.atomic
def start_sending(destination: Destination) -> None:
    """With a new outbox, which tells a sender that is at work under the old settings to stop."""
    Outbox.objects.filter(destination=destination).delete()
    Outbox.objects.create(destination=destination, data_folder=this_data_folder())


def stop_sending(destination: Destination) -> None:
    Outbox.objects.filter(destination=destination).delete()


@transaction.atomic
def accept_key(destination: Destination, fingerprint: str) -> None:
    destination.refresh_from_db()
    destination.settings[FINGERPRINT] = fingerprint
    destination.save()
    if Outbox.objects.filter(destination=destination, data_folder=this_data_folder()).exists():
        start_sending(destination)


@transaction.atomic
def remove_destination(destination: Destination) -> None:
    """What has been sent stays where it is."""
    Destination.objects.filter(pk=destination.pk).delete()
    transaction.on_commit(partial(forget_password, destination))


@transaction.atomic
def website_owner() -> str:
    """Made from this computer's key, so that going back to a backup from before it was stored gives the same one."""
    secret = salted_hmac("website owner", "", algorithm="sha256").hexdigest()
    return (WebsiteOwner.objects.first() or WebsiteOwner.objects.create(secret=secret)).secret
