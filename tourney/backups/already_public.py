"""A restore takes the club back, but not what the club has published since the backup was made."""

from django.db import connection
from django.db.models import Max, Model
from django.utils import timezone

from tourney.backups.notes import Note
from tourney.models import (
    BridgeWebsPlace,
    Competition,
    Congress,
    Destination,
    JoinedEvent,
    Player,
    PrizeList,
    Session,
    WebsiteOwner,
)
from tourney.queries.players.roster import search_key
from tourney.queries.publishing.destinations import all_destinations, outbox_of

UNKNOWN = "unknown"  # the digest of no files, so the game goes again
IDS_A_DAY = 1000  # more than a club uses


def known_uploads() -> list[BridgeWebsPlace]:
    """Read before the restore. Only the computer that does the sending knows what BridgeWebs has."""
    clubs = [row.settings["club"] for row in all_destinations().filter(kind="bridgewebs") if outbox_of(row)]
    return list(BridgeWebsPlace.objects.filter(club__in=clubs, uploaded=True))


def recall_uploads(known: list[BridgeWebsPlace]) -> None:
    """A game that may differ there goes again. One that the backup never sent is left for the director to delete.

    A game that this computer knows nothing of is left as it is there, where it may since have lost a hidden name.
    """
    latest = {(place.club, place.date, place.event_id): place for place in known}
    clubs = {place.club for place in known}
    for place in BridgeWebsPlace.objects.filter(uploaded=True):
        there = latest.pop((place.club, place.date, place.event_id), None)
        if there:
            place.digest = there.digest or UNKNOWN
            place.title, place.names_digest = there.title, there.names_digest
            place.has_deals, place.deals_withdrawn = there.has_deals, there.deals_withdrawn
        elif place.club in clubs:
            place.digest = UNKNOWN
        place.save()
    for place in latest.values():
        place.pk = place.session_id = place.offered = None
        place.save()


def hidden_players() -> list[list[str]]:
    """Each one's name, and then their earlier ones."""
    hidden = Player.objects.filter(hidden=True, is_demo=False).order_by("pk")
    return [[name, *former] for name, former in hidden.values_list("name", "former_names")]


def keep_hidden(players: list[list[str]], *, add_missing: bool) -> None:
    """Or the club's pages and its website would show again somebody who has asked to be taken off them.

    Either side may have the later spelling. One who joined after the backup is added, because their games may be
    imported again.
    """
    roster = Player.objects.filter(is_demo=False)
    spellings = [(key, {name, *former}) for key, name, former in roster.values_list("pk", "name", "former_names")]
    for name, *former in players:
        known = roster.filter(pk__in=[key for key, own in spellings if own.intersection([name, *former])])
        if not known.update(hidden=True) and add_missing:
            Player.objects.create(name=name, search_key=search_key(name), former_names=former, hidden=True)


def forget_websites_asked() -> None:
    """Each is asked again who is hidden, before anything more is sent."""
    Note.WEBSITES_ASKED.file.unlink(missing_ok=True)


def skip_published_ids() -> None:
    """They are in the website's addresses, and another computer may have given out more since the backup.

    The gap grows by the day, so one backup that is restored on two computers in turn does not repeat them either.
    """
    if not (Destination.objects.exists() or WebsiteOwner.objects.exists()):
        return
    now = timezone.now()
    age = now - (Session.objects.aggregate(last=Max("revised_at"))["last"] or now)
    for model in (Session, Player, Competition, JoinedEvent, Congress, PrizeList):
        highest = model.objects.aggregate(highest=Max("pk", default=0))["highest"]
        _continue_after(model, highest + IDS_A_DAY * (1 + max(age.days, 0)))


def _continue_after(model: type[Model], last: int) -> None:
    table = model._meta.db_table
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute(
                "SELECT setval(name, GREATEST(nextval(name), %s)) FROM pg_get_serial_sequence(%s, 'id') AS name",
                [last, table],
            )
            return
        cursor.execute("UPDATE sqlite_sequence SET seq = MAX(seq, %s) WHERE name = %s", [last, table])
        if not cursor.rowcount:  # the table has never had a row
            cursor.execute("INSERT INTO sqlite_sequence (name, seq) VALUES (%s, %s)", [table, last])
