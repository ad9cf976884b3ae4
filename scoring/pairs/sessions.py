"""A pairs game that holds several sessions, as a file may. It is placed as its last session would be."""

from dataclasses import replace

from scoring.game import Game
from scoring.pairs.totals import pair_standings
from scoring.pairs.travellers import Earned
from scoring.places.placings import placed
from scoring.places.ranking import groups, natural
from scoring.scored import Standing


def session_game(game: Game, number: int) -> Game:
    """That session alone, with each pair in the section where it then sat.

    A pair that misses it but plays before and after is kept, to pass its total on. So is one with no line at all.
    """
    lines = tuple(line for line in game.lines if line.session == number)
    sections = {pair: line.section for line in reversed(lines) for pair in line.everyone}
    before = {pair for line in game.lines if line.session < number for pair in line.everyone}
    after = {pair for line in game.lines if line.session > number for pair in (line.ns, line.ew)}
    elsewhere = (before ^ after) - sections.keys()
    entrants = {
        entrant.id: replace(entrant, section=sections.get(entrant.id, entrant.section))
        for entrant in game.entrants
        if entrant.id not in elsewhere
    }
    own = (adjustment for adjustment in game.adjustments if adjustment.session == number)
    adjustments = tuple(adjustment for adjustment in own if adjustment.entrant in entrants)
    return replace(game, entrants=tuple(entrants.values()), lines=lines, adjustments=adjustments)


def event_standings(game: Game, earned: Earned) -> tuple[Standing, ...]:
    """Earlier sessions count as carry-over. Those who did not play the last follow the rest, with no place."""
    totals = pair_standings(game, earned)
    numbers = {number for number, _ in earned}
    if len(numbers) < 2:
        return placed(game, totals)
    last = max(numbers)
    final = session_game(game, last)
    whole = {total.entrant.id: total for total in totals}
    finalists = []
    for own in pair_standings(final, {key: awards for key, awards in earned.items() if key[0] == last}):
        event = whole[own.entrant.id]
        finalists.append(
            own._replace(
                score=event.score,
                percent=event.percent,
                maximum=event.maximum,
                adjustment=own.adjustment + event.score - own.score,
                carry_over=own.carry_over + event.score - own.score,
                session_percent=own.own_session_percent,
            )
        )
    standings = []
    for standing in placed(final, finalists):
        event = whole.pop(standing.entrant.id)
        standings.append(standing._replace(boards=event.boards, raw=event.raw, working=event.working))
    standings += sorted(whole.values(), key=lambda standing: (-standing.score, natural(standing.entrant.id)))
    return tuple(standing for field in groups(standings, lambda entrant: entrant.field) for standing in field)
