"""The club's destinations."""

from pathlib import Path

from django.db.models import QuerySet

from tourney.models import Destination, Outbox
from tourney.models.club import this_data_folder

FOLDER = "folder"


def all_destinations() -> QuerySet[Destination]:
    return Destination.objects.select_related("outbox")


def outbox_of(destination: Destination) -> Outbox | None:
    """None until a director has confirmed the destination in this copy of the club."""
    outbox: Outbox | None = getattr(destination, "outbox", None)
    return outbox if outbox and outbox.data_folder == this_data_folder() else None


def website_folders() -> list[Path]:
    return [Path(destination.settings["folder"]) for destination in Destination.objects.filter(kind=FOLDER)]
