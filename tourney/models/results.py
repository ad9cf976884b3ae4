"""The facts: who really played each board, and what happened."""

from django.db import models

from tourney.models.entrants import Entrant
from tourney.models.events import Section, Session


class Board(models.Model):
    session = models.ForeignKey(Session, models.CASCADE, related_name="boards")
    number = models.PositiveSmallIntegerField()
    marking = models.CharField(max_length=4, blank=True)  # its vulnerability, where that is not Law 2's

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["session", "number"], name="one_board_per_number")]


class Traveller(models.Model):
    """One board's results in one section."""

    board = models.ForeignKey(Board, models.CASCADE, related_name="travellers")
    section = models.ForeignKey(Section, models.CASCADE, related_name="travellers")
    versions = models.JSONField(default=dict)  # of a fouled board: the name of the deal, by slot, where not the first

    class Meta:
        constraints = [models.UniqueConstraint(fields=["board", "section"], name="one_traveller_per_section")]


class TravellerLine(models.Model):
    """The latest version of a result; `Change` keeps the earlier ones. An erased line stays, with no score."""

    traveller = models.ForeignKey(Traveller, models.CASCADE, related_name="lines")
    slot = models.CharField(max_length=40)  # `plan.slot_name`, or any other name for a line outside the plan
    round = models.PositiveSmallIntegerField(default=0)
    table = models.PositiveSmallIntegerField(default=0)
    ns = models.ForeignKey(Entrant, models.RESTRICT, related_name="+")
    ew = models.ForeignKey(Entrant, models.RESTRICT, related_name="+")
    # In an individual, `ns` is North and `ew` is East.
    south = models.ForeignKey(Entrant, models.RESTRICT, related_name="+", null=True)
    west = models.ForeignKey(Entrant, models.RESTRICT, related_name="+", null=True)
    # These three are in the notation of `scoring.notation`.
    score = models.TextField(blank=True)
    play = models.CharField(max_length=32, blank=True)
    lead = models.CharField(max_length=2, blank=True)
    reason = models.CharField(max_length=300, blank=True)  # for a ruling; players see it
    absent = models.JSONField(default=list)  # the keys of individuals who had left, and get no part of its award
    cards = models.JSONField(null=True)  # its auction and play, from a file: see `queries.hands`
    version = models.PositiveIntegerField(default=1)
    filed = models.JSONField(null=True)  # what a file last made of this line, to tell a change by hand from the file's

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["traveller", "slot"], name="one_line_per_slot"),
            models.CheckConstraint(condition=~models.Q(ns=models.F("ew")), name="two_sides_to_a_line"),
        ]

    @property
    def everyone(self) -> tuple[int, ...]:
        """The two sides, then South and West if it is an individual."""
        return tuple(filter(None, (self.ns_id, self.ew_id, self.south_id, self.west_id)))

    def seat(self, ns: int, ew: int, south: int | None = None, west: int | None = None) -> None:
        self.ns_id, self.ew_id, self.south_id, self.west_id = ns, ew, south, west


class Adjustment(models.Model):
    """Added to an entrant's total for a session: a penalty, which is negative, or a carry-over."""

    session = models.ForeignKey(Session, models.CASCADE, related_name="adjustments")
    entrant = models.ForeignKey(Entrant, models.RESTRICT, related_name="+")
    points = models.DecimalField(max_digits=9, decimal_places=2)
    reason = models.CharField(max_length=300, blank=True)
    carry_over = models.BooleanField(default=False)
    out_of = models.DecimalField(max_digits=9, decimal_places=2, default=0)

    class Meta:
        ordering = ["id"]

    @property
    def label(self) -> str:
        return "Carry-over" if self.carry_over else "Penalty" if self.points < 0 else "Award"
