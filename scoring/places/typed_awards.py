"""Awards that the director types, such as the EBU's Blue and Green points: so much a place, and so much a match won."""

import re
from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from scoring.errors import ScoringError
from scoring.exact import ZERO, rounded, total
from scoring.game import Game
from scoring.places.ranking import groups, rank_merit, shared, total_merit
from scoring.rules import Rules
from scoring.scored import Standing

TYPED_FIELDS = ("award_name", "award_places", "award_per_win")  # of `Rules`
_AMOUNT = r"[0-9]{1,5}(\.[0-9]{1,2})?|\.[0-9]{1,2}"


class TypedScale(NamedTuple):
    label: str
    places: tuple[Fraction, ...]  # from the first down
    per_win: Fraction  # a draw earns half

    @property
    def decimals(self) -> int:
        return 0 if all(amount.denominator == 1 for amount in (*self.places, self.per_win / 2)) else 2

    def awards(self, game: Game, standings: Sequence[Standing]) -> dict[str, Fraction]:
        """A place is in a direction, unless the totals have a carry-over. Its award and the matches' are added."""
        if game.type.is_knockout:
            return self._knockout_awards(standings)
        ranked = [standing for standing in standings if standing.rank]
        merit = rank_merit if game.type.has_matches else total_merit(ranked)
        carried = any(standing.carry_over for standing in ranked)
        earned: dict[str, Fraction] = {}
        for field in [ranked] if carried else groups(ranked, lambda entrant: entrant.field):
            earned.update(shared(field, merit, len(self.places), self._worth))
        for standing in ranked:
            if record := standing.record:
                wins = record.won + Fraction(record.drawn, 2)
                earned[standing.entrant.id] = earned.get(standing.entrant.id, ZERO) + wins * self.per_win
        return {key: rounded(amount) for key, amount in earned.items() if amount}

    def _knockout_awards(self, standings: Sequence[Standing]) -> dict[str, Fraction]:
        """The first teams to have a place are the last in the order, so places are not counted among those so far."""
        level = Counter(standing.rank for standing in standings)
        earned = {}
        for standing in standings:
            covered = range(standing.rank, standing.rank + level[standing.rank]) if standing.rank else ()
            for_place = total(map(self._worth, covered)) / level[standing.rank]
            earned[standing.entrant.id] = for_place + standing.knockout_wins * self.per_win
        return {key: rounded(amount) for key, amount in earned.items() if amount}

    def _worth(self, place: int) -> Fraction:
        return self.places[place - 1] if place <= len(self.places) else ZERO


def typed_scale(rules: Rules) -> TypedScale:
    return TypedScale(rules.award_name or "masterpoints", places_in(rules.award_places), amount_in(rules.award_per_win))


def places_in(text: str) -> tuple[Fraction, ...]:
    amounts = tuple(amount_in(word) for word in re.split(r"[\s,;]+", text) if word)
    for place in range(1, len(amounts)):
        if amounts[place] > amounts[place - 1]:
            raise ScoringError(f"Place {place + 1} would get more than place {place}. Start from first place.")
    return amounts


def amount_in(text: str) -> Fraction:
    if text and not re.fullmatch(_AMOUNT, text):
        raise ScoringError(f"“{text[:20]}” is not an award. Type a number such as 40 or 0.25.")
    return Fraction(text or 0)
