"""Events played as matches: how they are scheduled, their rounds, and each match."""

from django.db import models

from tourney.models.club import Player
from tourney.models.events import Entrant, Section, Session
from tourney.models.plan import SECOND_HALF


class Schedule(models.Model):
    """A session has one only if it is played as matches."""

    class Odd(models.TextChoices):
        SHORT = "short", "A three-way over one round, in half-length matches"
        LONG = "long", "A three-way over two rounds"
        BYE = "bye", "A bye"

    session = models.OneToOneField(Session, models.CASCADE, related_name="schedule")
    boards = models.PositiveSmallIntegerField(default=0)  # in a match
    rounds = models.PositiveSmallIntegerField(default=0)  # of a Swiss
    odd = models.CharField(max_length=5, choices=Odd, default=Odd.SHORT)
    seeded = models.BooleanField(default=False)
    in_arrears = models.BooleanField(default=False)
    meetings = models.PositiveSmallIntegerField(default=1)  # of each two teams in a round robin
    days_apart = models.PositiveSmallIntegerField(default=0)  # between the rounds of a league
    segments = models.PositiveSmallIntegerField(default=1)  # of a knockout match, or the stanzas of a league's
    same_deals = models.BooleanField(default=True)


class Round(models.Model):
    section = models.ForeignKey(Section, models.CASCADE, related_name="rounds")
    number = models.PositiveSmallIntegerField()
    date = models.DateField(null=True)
    dated_by_hand = models.BooleanField(default=False)  # so it stays put when a league's dates move
    # What the draw went by: the last round that counted, and `queries.matches.draws.basis_of` then.
    drawn_after = models.PositiveSmallIntegerField(default=0)
    drawn_from = models.JSONField(default=dict)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["section", "number"], name="one_round_per_number")]


class Match(models.Model):
    """The stored form of `scoring.match.Match`, which says what each field means."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="matches")
    home = models.ForeignKey(Entrant, models.RESTRICT, related_name="+")
    away = models.ForeignKey(Entrant, models.RESTRICT, related_name="+", null=True)
    boards = models.JSONField(default=list)
    length = models.PositiveSmallIntegerField(default=0)
    home_table = models.PositiveSmallIntegerField(default=0)
    away_table = models.PositiveSmallIntegerField(default=0)
    position = models.PositiveSmallIntegerField(default=0)
    segment = models.PositiveSmallIntegerField(default=1)
    three_way = models.BooleanField(default=False)
    halved = models.BooleanField(default=False)
    span = models.PositiveSmallIntegerField(default=1)
    date = models.DateField(null=True)  # where it is not the round's
    home_result = models.DecimalField(max_digits=7, decimal_places=2, null=True)
    away_result = models.DecimalField(max_digits=7, decimal_places=2, null=True)
    home_awarded = models.DecimalField(max_digits=7, decimal_places=2, null=True)
    away_awarded = models.DecimalField(max_digits=7, decimal_places=2, null=True)
    home_carry_over = models.DecimalField(max_digits=7, decimal_places=2, null=True)
    away_carry_over = models.DecimalField(max_digits=7, decimal_places=2, null=True)
    home_penalty = models.DecimalField(max_digits=7, decimal_places=2, null=True)
    away_penalty = models.DecimalField(max_digits=7, decimal_places=2, null=True)
    home_conceded = models.BooleanField(default=False)
    away_conceded = models.BooleanField(default=False)
    extra = models.BooleanField(default=False)
    breaks = models.JSONField(null=True)  # None leaves its stanzas to the schedule
    # An imported file's own "vps", with the "margins" and the "scale" that held then. Figures are exact, as text.
    imported = models.JSONField(default=dict)
    version = models.PositiveIntegerField(default=0)

    class Meta:
        ordering = ["round__number", "position", "segment", "id"]
        constraints = [models.CheckConstraint(condition=~models.Q(home=models.F("away")), name="two_sides_to_a_match")]

    def slot(self, *, home: bool, half: int = 1) -> str:
        """Names the traveller lines of the table where that team sits North-South."""
        return self.slot_of(self.pk, home=home, half=half)

    @property
    def slots(self) -> list[str]:
        return self.slots_of(self.pk)

    def table(self, *, home: bool, half: int = 1) -> int:
        """A team of eight sits North-South at its own table and at the next."""
        first = self.home_table if home else self.away_table
        return first and first + half - 1

    @staticmethod
    def slot_of(key: int, *, home: bool, half: int = 1) -> str:
        return f"m{key}{SECOND_HALF if half > 1 else '-'}{'home' if home else 'away'}"

    @staticmethod
    def slots_of(key: int) -> list[str]:
        """With those that only teams of eight use."""
        return [Match.slot_of(key, home=home, half=half) for half in (1, 2) for home in (True, False)]

    @staticmethod
    def half_of(slot: str) -> int:
        return 2 if SECOND_HALF in slot else 1


class LineUp(models.Model):
    match = models.ForeignKey(Match, models.CASCADE, related_name="lineups")
    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="+")
    side = models.CharField(max_length=2)
    player = models.ForeignKey(Player, models.PROTECT, related_name="lineups")
    stanza = models.PositiveSmallIntegerField(default=1)
    half = models.PositiveSmallIntegerField(default=1)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["match", "stanza", "player"], name="one_seat_per_stanza")]
