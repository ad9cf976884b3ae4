"""What the reports of an event played as matches share: its words, and how a side or a match is named."""

import datetime
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from movements.movement import Seating
from scoring.exact import brief
from scoring.game import Game, Method
from scoring.match import Match
from scoring.scored import ScoredGame
from scoring.scored_match import ScoredMatch, Tally
from scoring.teams.knockout import round_name
from scoring.teams.matches import scale_for
from tourney.reports.description import Kind, Link, Linked
from tourney.reports.pairs import figures


@dataclass(frozen=True)
class MatchPlan:
    """What the director arranged and the results do not say. A file has none of it."""

    seeds: Mapping[str, int] = field(default_factory=dict)
    segments: int = 1  # of a knockout match, before any extra boards
    seatings: Sequence[Seating] = ()  # a multiple teams movement, whose matches have a half in each of two rounds
    swiss: bool = False
    round_robin: bool = False


def has_score(scored: ScoredMatch) -> bool:
    """It is over, and was not a bye or merely awarded."""
    return scored.complete and bool(scored.match.result or scored.boards)


def score_of(own: Tally, other: Tally) -> str:
    """A match's result from one side: IMPs or points, or in Swiss pairs its percentage."""
    if own.percent is not None:
        return f"{brief(own.percent, 1)}%"
    return f"{brief(own.won)}–{brief(other.won)}"


def seats(match: Match) -> tuple[str, ...]:
    """Swiss pairs have one table: who sits North-South there, then who sits East-West."""
    return match.teams[::-1] if match.tables[1] and not match.tables[0] else match.teams


def day(date: datetime.date | None) -> str:
    return f"{date:%a} {date.day} {date:%b %Y}" if date else ""


@dataclass(frozen=True)
class MatchPlay:
    scored: ScoredGame
    plan: MatchPlan = field(default_factory=MatchPlan)

    @property
    def game(self) -> Game:
        return self.scored.game

    @property
    def noun(self) -> str:
        return self.game.type.noun.title()

    @property
    def unit(self) -> str:
        """What a board is scored in."""
        return "IMPs" if self.game.method.in_imps else "Points"

    @property
    def by_percentage(self) -> bool:
        """Swiss pairs at matchpoints."""
        return self.game.method is Method.MATCHPOINTS

    @property
    def has_vps(self) -> bool:
        return scale_for(self.game) is not None or self.by_percentage

    @property
    def total(self) -> str:
        """What the standings add up."""
        if self.adds_points:
            return "Points"
        if self.has_vps:
            return "VPs"
        return "Net IMPs" if self.game.method.in_imps else "Net points"

    @property
    def adds_points(self) -> bool:
        """The standings add up the boards' own points, with no scale or margin between."""
        return not self.has_vps and not self.game.method.by_margin

    @property
    def is_league(self) -> bool:
        """Its teams play at their own pace, so a total means little without the matches behind it."""
        return self.plan.round_robin or (any(match.date for match in self.game.matches) and not self.plan.swiss)

    def tables(self, first: int) -> str | int | None:
        """Where a team sits in one direction. A team of eight has the next table too."""
        return f"{first} & {first + 1}" if first and self.game.rules.eights else first or None

    @cached_property
    def total_kind(self) -> Kind:
        scale = scale_for(self.game)
        return Kind.TOTAL if scale and scale.places else Kind.NUMBER

    @cached_property
    def places(self) -> list[figures.Figure]:
        """The places in each stratum, where there are any."""
        return list(figures.places(self.scored)) if self.game.strata else []

    @cached_property
    def rounds(self) -> dict[int, list[ScoredMatch]]:
        rounds = defaultdict(list)
        for scored in self.scored.matches:
            rounds[scored.match.round].append(scored)
        return dict(sorted(rounds.items()))

    @cached_property
    def _links(self) -> dict[Match, Link]:
        return {
            scored.match: Link("match-card", (number, at))
            for number, matches in self.rounds.items()
            for at, scored in enumerate(matches, 1)
        }

    @cached_property
    def _segments(self) -> dict[tuple[int, int], Sequence[ScoredMatch]]:
        return {(match.round, match.position): match.segments for match in self.scored.knockout_matches}

    def link(self, match: Match) -> Link:
        return self._links[match]

    def working(self, match: Match) -> Link:
        return Link("match-working", self._links[match].keys)

    def label(self, key: str) -> str:
        return self.scored.entrants[key].label

    def name(self, key: str) -> Linked:
        return Linked(self.label(key), Link("record", (key,)))

    def numbered(self, key: str) -> Linked:
        """With its number, unless the name says that already."""
        label = self.label(key)
        return Linked(label if label in (key, f"{self.noun} {key}") else f"{label} ({key})", Link("record", (key,)))

    def number(self, key: str) -> str | None:
        """A sheet may know its teams by name alone."""
        return None if self.label(key) == key else key

    def round_title(self, number: int) -> str:
        if self.scored.knockout_matches:
            return round_name(number, self.scored.knockout_matches[-1].round)
        return f"Round {number}" if number else ""

    def is_extra(self, match: Match) -> bool:
        segments = self._segments.get((match.round, match.position), ())
        return bool(segments) and match.segment > self.plan.segments and match.size < segments[0].match.size

    def stage(self, match: Match) -> str:
        """What sets this match apart from a plain one."""
        if len(self._segments.get((match.round, match.position), ())) > 1:
            return "Extra boards" if self.is_extra(match) else f"Segment {match.segment}"
        return "Three-way" if match.three_way else ""
