"""Standings from matches: by total VPs, with ties broken in a stated order."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import combinations, groupby

from scoring.exact import total
from scoring.game import Game, Method
from scoring.ranking import ranked
from scoring.scored import Meeting, Record, ScoredMatch, Standing, meetings_of

TIE_BREAKS = "ties split by the matches between those tied, then opponents’ totals, then net points"
Test = Callable[[Sequence[Standing]], list[Fraction]]


def league_standings(game: Game, matches: Sequence[ScoredMatch]) -> tuple[Standing, ...]:
    meetings = {key: [one for one in all_ if one.scored.complete] for key, all_ in meetings_of(game, matches).items()}
    adjustments = game.adjustment_totals()
    standings = []
    for entrant in game.entrants:
        mine = meetings[entrant.id]
        raw = total(one.own.vps or 0 for one in mine)
        played = [one for one in mine if one.opponent]
        boards = sum(one.scored.length if one.opponent else one.scored.match.size for one in mine)
        nets = [_margin(one) for one in played]
        record = Record(
            won=sum(net > 0 for net in nets),
            drawn=nets.count(Fraction(0)),
            lost=sum(net < 0 for net in nets),
            scored=total(one.own.won for one in played),
            conceded=total(one.other.won for one in played),
        )
        score = raw + adjustments[entrant.id]
        percent = 100 * score / (boards * game.rules.win) if game.method is Method.BOARD_A_MATCH and boards else None
        standings.append(
            Standing(entrant, score, percent, boards, raw, adjustment=adjustments[entrant.id], record=record)
        )
    placed = ranked(standings)
    if not game.rules.break_ties:
        return placed
    tests = _tests(meetings, {one.entrant.id: one.score for one in placed})
    return tuple(one for _, equals in groupby(placed, key=lambda one: one.rank) for one in _split(list(equals), tests))


def _margin(meeting: Meeting) -> Fraction:
    """Where only the VPs are known, they say who won."""
    scored = meeting.scored
    if scored.match.awarded and not scored.match.result and not scored.boards:
        return (meeting.own.vps or Fraction(0)) - (meeting.other.vps or 0)
    return meeting.own.net


def _tests(meetings: dict[str, list[Meeting]], scores: dict[str, Fraction]) -> list[tuple[str, Test]]:
    def among(measure: Callable[[Meeting], Fraction]) -> Test:
        def test(equals: Sequence[Standing]) -> list[Fraction]:
            keys = [one.entrant.id for one in equals]
            between: dict[str, dict[str | None, Fraction]] = {key: defaultdict(Fraction) for key in keys}
            for key in keys:
                for one in meetings[key]:
                    if one.opponent in between:
                        between[key][one.opponent] += measure(one)
            # It is a fair test only if they have all met.
            fair = all(other in between[key] for key, other in combinations(keys, 2))
            return [total(between[key].values() if fair else ()) for key in keys]

        return test

    def overall(measure: Callable[[Meeting], Fraction]) -> Test:
        return lambda equals: [total(map(measure, meetings[one.entrant.id])) for one in equals]

    return [
        ("own match", among(lambda one: one.own.vps or Fraction(0))),
        ("own match", among(lambda one: one.own.net)),
        (
            "opponents’ totals",
            overall(lambda one: scores.get(one.opponent or "", Fraction(0)) * one.scored.match.share),
        ),
        ("net points", overall(lambda one: one.own.net)),
    ]


def _split(equals: list[Standing], tests: Sequence[tuple[str, Test]]) -> Iterator[Standing]:
    """Those whom one test leaves level start again from the first."""
    rank = equals[0].rank
    for name, test in tests if rank and len(equals) > 1 else ():
        values = test(equals)
        if rank and len(set(values)) > 1:
            for value in sorted(set(values), reverse=True):
                level = [one for one, its in zip(equals, values, strict=True) if its == value]
                yield from _split([replace(one, rank=rank, tied=len(level) > 1, note=name) for one in level], tests)
                rank += len(level)
            return
    yield from equals
