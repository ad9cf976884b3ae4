"""Which round a schedule that was laid out in advance has reached."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Sequence

from scoring.match import Match
from scoring.scored_match import ScoredMatch


def round_reached(matches: Sequence[ScoredMatch], today: datetime.date = datetime.date.min) -> int | None:
    """The round of the next match due. One that was postponed, or left behind, waits until nothing comes before it."""
    rounds = defaultdict(list)
    for scored in matches:
        # A walkover may be known weeks ahead, so it says nothing of how far play has come.
        if scored.match.away and not any(scored.match.conceded):
            rounds[scored.match.round].append(scored)
    begun = Counter(number for number, group in rounds.items() for scored in group if scored.complete or scored.boards)

    def left_behind(number: int) -> bool:
        # One match played early does not move play on.
        moved_on = any(later > number and 2 * count > len(rounds[later]) for later, count in begun.items())
        next_due = any(scored.match.date and scored.match.date <= today for scored in rounds.get(number + 1, ()))
        return moved_on or bool(begun[number] and (next_due or begun[number + 1]))

    waiting = [scored.match for group in rounds.values() for scored in group if not scored.complete]
    behind = {number for number in {match.round for match in waiting} if left_behind(number)}
    dated = all(match.date for match in waiting)

    def turn(match: Match) -> tuple[bool, datetime.date | bool, int]:
        # Where the rounds have no dates, a match with one has been put off.
        return match.round in behind, match.date if dated and match.date else bool(match.date), match.round

    return min(waiting, key=turn).round if waiting else max((scored.match.round for scored in matches), default=None)
