"""Standings from matches: by total VPs, with ties broken in a stated order."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations, groupby

from scoring.adjustments import adjustment_sentences, adjustments_by_entrant, carried
from scoring.exact import brief, total
from scoring.game import Adjustment, Game, Method
from scoring.places.placings import stratified
from scoring.places.ranking import ranked, with_short_marked
from scoring.scored import Meeting, Record, Standing, meetings_of
from scoring.scored_match import ScoredMatch
from scoring.teams.sit_outs import sit_out_factors

Test = Callable[[Sequence[Standing]], list[Fraction]]


@dataclass(frozen=True, slots=True)
class _Working:
    meetings: Sequence[Meeting]
    adjustments: Sequence[Adjustment]
    raw: Fraction
    factor: Fraction
    score: Fraction

    def explain(self) -> str:
        in_order = sorted(self.meetings, key=when_played)
        results = ", ".join(map(_result, in_order))
        if len(in_order) > 1:
            text = f"{len(in_order)} matches gave {results}, which make {brief(self.raw)}."
        else:
            text = f"One match gave {brief(self.raw)}." if in_order else "No match is over, so 0."
        if self.factor != 1:
            text += f" Multiplied by {self.factor} for the boards sat out, that is {brief(self.raw * self.factor)}."
        if not self.adjustments:
            return text
        return " ".join([text, *adjustment_sentences(self.adjustments), f"The total is {brief(self.score)}."])


def when_played(meeting: Meeting) -> tuple[int, int]:
    return meeting.scored.match.session, meeting.scored.match.round


def _result(meeting: Meeting) -> str:
    vps = brief(meeting.own.vps or 0)
    return vps if meeting.opponent else f"{vps} for a bye"


def ties_note(game: Game) -> str:
    if not game.rules.break_ties:
        return "ties stand"
    return "ties split by the matches between those tied, then opponents’ totals, then net points"


def session_standings(game: Game, matches: Sequence[ScoredMatch]) -> tuple[Standing, ...]:
    """Over the whole event so far. `matches` are this session's."""
    standings = league_standings(game, (*game.earlier, *matches))
    if not game.earlier:
        return standings
    earned = defaultdict(list)
    for key, meetings in meetings_of(game, [scored for scored in matches if scored.complete]).items():
        earned[key] = [meeting.own.vps or Fraction(0) for meeting in meetings]
    for adjustment in game.adjustments:
        if not adjustment.carry_over:
            earned[adjustment.entrant].append(adjustment.points)
    return tuple(
        standing._replace(session_score=total(own)) if (own := earned[standing.entrant.id]) else standing
        for standing in standings
    )


def league_standings(game: Game, matches: Sequence[ScoredMatch]) -> tuple[Standing, ...]:
    meetings = meetings_of(game, [scored for scored in matches if scored.complete])
    adjustments = adjustments_by_entrant(game)
    factors = sit_out_factors(game, matches)
    standings = []
    for entrant in game.entrants:
        mine = meetings[entrant.id]
        raw = total(meeting.own.vps or 0 for meeting in mine)
        played = [meeting for meeting in mine if meeting.opponent]
        boards = sum(meeting.scored.length if meeting.opponent else meeting.scored.match.size for meeting in mine)
        nets = [margin_of(meeting, entrant.id) for meeting in played]
        record = Record(
            won=sum(net > 0 for net in nets),
            drawn=nets.count(Fraction(0)),
            lost=sum(net < 0 for net in nets),
            scored=total(meeting.own.won for meeting in played),
            conceded=total(meeting.other.won for meeting in played),
        )
        own_adjustments = adjustments[entrant.id]
        factor = factors.get(entrant.id, Fraction(1))
        adjustment = total(added.points for added in own_adjustments)
        score = raw * factor + adjustment
        percent = 100 * score / (boards * game.rules.win) if game.method is Method.BOARD_A_MATCH and boards else None
        working = _Working(mine, own_adjustments, raw, factor, score)
        standing = Standing(entrant, score, percent, boards, raw, adjustment=adjustment, record=record, working=working)
        standings.append(standing._replace(carry_over=carried(own_adjustments)))
    if not any(match.date for match in game.matches):  # a league's teams play at their own pace
        still_playing = {team for scored in matches if not scored.complete for team in scored.match.teams}
        standings = with_short_marked(game, standings, spared=still_playing)
    placed = ranked(standings)
    if not game.rules.break_ties:
        return stratified(game, placed)
    tests = _tests(meetings, {standing.entrant.id: standing.score for standing in placed})
    levels = (list(equals) for _, equals in groupby(placed, key=lambda standing: standing.rank))
    return stratified(game, tuple(standing for equals in levels for standing in _split(equals, tests)))


def margin_of(meeting: Meeting, entrant: str) -> Fraction:
    """Its sign says who won. Where only the VPs are known, they do."""
    scored = meeting.scored
    if any(scored.match.conceded):
        return Fraction(-1 if scored.match.conceded[scored.match.teams.index(entrant)] else 1)
    if scored.match.awarded and not scored.match.result and not scored.boards:
        return (meeting.own.vps or Fraction(0)) - (meeting.other.vps or 0)
    return meeting.own.net


def _tests(meetings: dict[str, list[Meeting]], scores: dict[str, Fraction]) -> list[tuple[str, Test]]:
    def among(measure: Callable[[Meeting], Fraction]) -> Test:
        def test(equals: Sequence[Standing]) -> list[Fraction]:
            keys = [equal.entrant.id for equal in equals]
            between: dict[str, dict[str | None, Fraction]] = {key: defaultdict(Fraction) for key in keys}
            for key in keys:
                for meeting in meetings[key]:
                    if meeting.opponent in between:
                        between[key][meeting.opponent] += measure(meeting)
            # It is a fair test only if they have all met.
            fair = all(other in between[key] for key, other in combinations(keys, 2))
            return [total(between[key].values() if fair else ()) for key in keys]

        return test

    def overall(measure: Callable[[Meeting], Fraction]) -> Test:
        return lambda equals: [total(map(measure, meetings[equal.entrant.id])) for equal in equals]

    def opponents_total(meeting: Meeting) -> Fraction:
        return scores.get(meeting.opponent or "", Fraction(0)) * meeting.scored.match.share

    return [
        ("own match", among(lambda meeting: meeting.own.vps or Fraction(0))),
        ("own match", among(lambda meeting: meeting.own.net)),
        ("opponents’ totals", overall(opponents_total)),
        ("net points", overall(lambda meeting: meeting.own.net)),
    ]


def _split(equals: list[Standing], tests: Sequence[tuple[str, Test]]) -> Iterator[Standing]:
    """Those whom one test leaves level start again from the first."""
    rank = equals[0].rank
    for name, test in tests if rank and len(equals) > 1 else ():
        values = test(equals)
        if rank and len(set(values)) > 1:
            for value in sorted(set(values), reverse=True):
                level = [standing for standing, own in zip(equals, values, strict=True) if own == value]
                placed = [standing._replace(rank=rank, tied=len(level) > 1, note=name) for standing in level]
                yield from _split(placed, tests)
                rank += len(level)
            return
    yield from equals
