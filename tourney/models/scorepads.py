"""A social game's scorepad. It belongs to whoever has its link, and to no event."""

from django.db import models
from django.utils import timezone


class Scorepad(models.Model):
    token = models.CharField(max_length=64, unique=True)
    laws = models.CharField(max_length=20)  # a key of `scoring.social.laws.LAWS`
    non_dealers_vulnerable = models.BooleanField(default=False)
    ns_names = models.CharField(max_length=40, blank=True)
    ew_names = models.CharField(max_length=40, blank=True)
    steps = models.JSONField(default=list)  # in the notation of `scoring.social.steps`
    version = models.PositiveIntegerField(default=0)
    last_change = models.CharField(max_length=40, blank=True)  # to know it when it is sent again
    source = models.CharField(max_length=64, db_index=True)  # a keyed hash of the address that started it
    started_at = models.DateTimeField(default=timezone.now)
    used_at = models.DateTimeField(default=timezone.now)
