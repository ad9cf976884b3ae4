"""A movement that the club keeps for next time. A section copies its seatings, so a change here alters no event."""

from django.db import models


class SavedMovement(models.Model):
    name = models.CharField(max_length=120)
    pairs = models.PositiveSmallIntegerField(db_index=True)
    seatings = models.JSONField()  # round, table, North-South, East-West and boards, for each
    version = models.PositiveIntegerField(default=0)

    class Meta:
        ordering = ["pairs", "name", "id"]
