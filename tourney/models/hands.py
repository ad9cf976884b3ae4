"""A session's deals. They are kept apart from its boards, which come and go with the movement."""

from django.db import models

from tourney.models.events import Session


class HandRecord(models.Model):
    session = models.ForeignKey(Session, models.CASCADE, related_name="hand_records")
    number = models.PositiveSmallIntegerField()  # of its board
    deal = models.CharField(max_length=69)  # as PBN writes it
    dealer = models.CharField(max_length=1)
    # A hexadecimal digit for each of `scoring.cards.records.CELLS`; empty until they are all known.
    double_dummy = models.CharField(max_length=20, blank=True, db_index=True)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["session", "number"], name="one_deal_per_board")]
