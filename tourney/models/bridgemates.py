"""A session on the Bridgemates: what they hold, and all that they have sent."""

import uuid

from django.db import models
from django.utils import timezone

from tourney.models.club import this_data_folder
from tourney.models.events import Session

UNIT = "unit:"  # begins the ids that stand for a Bridgemate. No phone can send one, because of the colon


def new_guid() -> str:
    return uuid.uuid4().hex.upper()


class BridgemateRun(models.Model):
    """One loading of the units. Starting afresh makes another, with a new guid, so no old item can stray into it."""

    class State(models.TextChoices):
        STARTING = "starting"
        RUNNING = "running"
        RESUMING = "resuming"  # the control software is to be asked to carry on
        STOPPING = "stopping"  # its queues are to be emptied one last time
        STOPPED = "stopped"

    session = models.ForeignKey(Session, models.CASCADE, related_name="bridgemate_runs")
    guid = models.CharField(max_length=32, unique=True, default=new_guid)
    state = models.CharField(max_length=10, choices=State, default=State.STARTING, db_index=True)
    data_folder = models.TextField(default=this_data_folder)  # of the club that drives the units
    trouble = models.CharField(max_length=20, blank=True)  # a `connections.errors.Cause`, while the link is down
    checked_at = models.DateTimeField(default=timezone.now)
    # What the units hold, besides results: see `actions.bridgemates.sending`.
    sections = models.JSONField(default=dict)
    roster = models.JSONField(default=dict)
    seats = models.JSONField(default=dict)
    hands = models.CharField(max_length=64, blank=True)
    # How the session stood when they last had everything.
    revision = models.PositiveIntegerField(default=0)
    waiting = models.TextField(blank=True)

    class Meta:
        ordering = ["id"]


class BridgemateItem(models.Model):
    """Something from the Data Connector's queues, as it came. It is stored before anything is made of it."""

    class State(models.TextChoices):
        NEW = "new"
        DONE = "done"
        CALLING = "calling"  # a call whose answer has yet to go back
        UNPLACED = "unplaced"
        DISMISSED = "dismissed"

    run = models.ForeignKey(BridgemateRun, models.CASCADE, related_name="items")
    queue = models.CharField(max_length=10)  # a `connections.bridgemates.link.Queue`
    data = models.JSONField()
    batch = models.BigIntegerField(null=True)  # the queue's id for the last item of the reply that brought it
    accepted = models.BooleanField(default=False)  # the Data Connector knows that it need not send it again
    at = models.DateTimeField(default=timezone.now)
    state = models.CharField(max_length=10, choices=State, default=State.NEW)
    problem = models.TextField(blank=True)

    class Meta:
        ordering = ["id"]
        indexes = [
            models.Index(fields=["run", "state"], name="items_by_state"),
            models.Index(fields=["run", "queue", "accepted"], name="items_by_queue"),
        ]

    @property
    def request_id(self) -> str:
        return f"{UNIT}{self.run.guid[:16]}-{self.pk}"


class BridgemateResult(models.Model):
    """What the units hold for one board at one table. Only a difference is sent, so nothing goes round in a loop."""

    run = models.ForeignKey(BridgemateRun, models.CASCADE, related_name="results")
    letters = models.CharField(max_length=3)
    table = models.PositiveSmallIntegerField()
    round = models.PositiveSmallIntegerField()  # as the units count them
    board = models.PositiveSmallIntegerField()
    value = models.JSONField(null=True)  # a `connections.bridgemates.results.Entry`; null once erased
    from_unit = models.BooleanField(default=False)
    confirmed = models.BooleanField(default=True)  # false while it may or may not have arrived

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["run", "letters", "table", "round", "board"], name="one_result_per_unit")
        ]
