"""What the round clock shows. `clock.js` carries a reading forward by the same rule, so screens tick between polls."""

from dataclasses import asdict, dataclass, replace
from datetime import datetime
from typing import Any

from django.db.models import Max
from django.utils import timezone

from tourney.models import Clock, Round, Seating, Session
from tourney.queries.draws import planned_rounds
from tourney.queries.matches import schedule_of


@dataclass(frozen=True)
class Reading:
    """Times are in seconds, and none is a time of day, so it does not matter what a device's own clock says."""

    round: int
    rounds: int  # 0 where the session has no plan
    left: float  # negative once the round has ended
    running: bool
    length: int
    warning: int
    move: int
    automatic: bool

    @property
    def is_last(self) -> bool:
        return 0 < self.rounds <= self.round

    @property
    def is_ending(self) -> bool:
        return self.left <= self.warning

    def after(self, seconds: float) -> "Reading":
        reading = replace(self, left=self.left - seconds) if self.running else self
        while reading.automatic and reading.running and reading.left <= -reading.move and not reading.is_last:
            reading = replace(reading, round=reading.round + 1, left=reading.left + reading.move + reading.length)
        return reading


def rounds_in(session: Session) -> int:
    planned = Seating.objects.filter(section__session=session).aggregate(last=Max("round"))["last"]
    if planned or (schedule := schedule_of(session)) is None:
        return planned or 0
    return max(planned_rounds(schedule), Round.objects.filter(section__session=session).count())


def reading_of(clock: Clock, now: datetime) -> Reading:
    since, rounds = clock.running_since, rounds_in(clock.session)
    lengths = 60 * clock.minutes, 60 * clock.warning, clock.move
    then = Reading(clock.round, rounds, clock.left, since is not None, *lengths, clock.automatic and rounds > 0)
    return then.after(max((now - since).total_seconds(), 0)) if since else then


def read_clock(session: Session) -> Reading | None:
    """None until the director has set the clock."""
    for clock in Clock.objects.filter(session=session):
        clock.session = session
        return reading_of(clock, timezone.now())
    return None


def clock_json(session: Session) -> dict[str, Any] | None:
    reading = read_clock(session)
    return asdict(reading) if reading else None
