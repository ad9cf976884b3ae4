"""The club, its players and competitions, and what belongs to this computer: one-time links and forms' receipts."""

from django.conf import settings
from django.db import models
from django.utils import timezone

from scoring.entry.notation import Style
from scoring.places.ladders import Measure
from scoring.rules import DEFAULT_RULES


def this_data_folder() -> str:
    """Stored with whatever a copy of the club must not inherit."""
    return str(settings.DATA_FOLDER)


class Club(models.Model):
    """There is one row, once the club has been set up."""

    class HandicapRule(models.TextChoices):
        RATING = "rating", "The players’ ratings, which allow for partners and opponents"
        LAST_TEN = "last-ten", "The average of each player’s last ten percentages"

    name = models.CharField(max_length=120, default="")
    number = models.CharField(max_length=30, blank=True, default="")  # with its federation
    rules = models.CharField(max_length=10, default=DEFAULT_RULES.name)
    drop_zero = models.BooleanField(default=False)
    making = models.BooleanField(default=False)
    phone_travellers = models.BooleanField(default=False)  # a table that has finished a round sees the others' results
    # Of files that are not Unicode; blank is Western.
    encoding = models.CharField(max_length=20, blank=True, default="")
    logo = models.BinaryField(default=b"")  # a small PNG
    logo_tag = models.CharField(max_length=64, blank=True, default="")  # its digest, so that a page need not read it
    # Blank for a club with no Bridgemates. A blank address is this computer.
    bridgemate_club_id = models.CharField(max_length=100, blank=True, default="")
    bridgemate_address = models.CharField(max_length=200, blank=True, default="")
    ratings_private = models.BooleanField(default=False)  # only directors see them
    handicap_rule = models.CharField(max_length=10, choices=HandicapRule, default=HandicapRule.RATING)

    @property
    def style(self) -> Style:
        return Style(drop_zero=self.drop_zero, making=self.making)


class Player(models.Model):
    class Status(models.TextChoices):
        MEMBER = "member"
        VISITOR = "visitor"
        FORMER = "former", "No longer plays here"

    name = models.CharField(max_length=100)
    # SQLite ignores case for ASCII alone, so searches use this folded copy of the name.
    search_key = models.TextField(db_index=True)
    member_number = models.CharField(max_length=30, blank=True, db_index=True)
    status = models.CharField(max_length=10, choices=Status, default=Status.MEMBER)
    masterpoints = models.DecimalField(max_digits=9, decimal_places=2, null=True)  # held, which decides a stratum
    # Those of the duplicates merged into this player, so that an import finds them again.
    former_names = models.JSONField(default=list)
    former_numbers = models.JSONField(default=list)
    former_keys = models.JSONField(default=list)  # so that their addresses on the website lead here
    hidden = models.BooleanField(default=False)  # from the public: see `queries.privacy.hidden_players`
    is_demo = models.BooleanField(default=False)

    class Meta:
        ordering = ["search_key", "id"]

    def __str__(self) -> str:
        return self.name


class AccessLink(models.Model):
    """A link printed in the terminal. Only its hash is kept, and using one link spends them all."""

    token_hash = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(auto_now_add=True)


class Receipt(models.Model):
    """A form has been sent, so sending it again does nothing new. A backup leaves it out, and a restore keeps it."""

    digest = models.CharField(max_length=64, unique=True)
    signed_in = models.BooleanField(default=True)  # whether its sender was
    at = models.DateTimeField(default=timezone.now)  # when the work began, and then when it ended
    location = models.TextField(blank=True)  # where the browser was sent; empty while the work goes on
    messages = models.JSONField(default=list)  # the level and text of each


class Competition(models.Model):
    """A season's ladder, or a club competition over several events. Its standings are worked out from `Finish`."""

    name = models.CharField(max_length=120)
    first_day = models.DateField()
    last_day = models.DateField()
    weekdays = models.JSONField(default=list)  # Monday is 1; none means every day
    words = models.CharField(max_length=120, blank=True)  # that an event's title must hold
    left_out = models.ManyToManyField("Event", related_name="+")
    measure = models.CharField(max_length=20, default=Measure.PERCENT.value)
    place_points = models.JSONField(default=list)  # from first place down, where it is by places
    best = models.PositiveSmallIntegerField(null=True)  # how many of each one's results count; null for all
    minimum = models.PositiveSmallIntegerField(default=1)  # sessions to play for a place
    handicapped = models.BooleanField(default=False)
    by_pair = models.BooleanField(default=False)
    is_demo = models.BooleanField(default=False)

    class Meta:
        ordering = ["-last_day", "name", "id"]
