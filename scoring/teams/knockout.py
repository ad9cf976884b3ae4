"""A knockout. Two teams' `KnockoutMatch` is played in one or more segments, each of which is a `Match`."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from fractions import Fraction

from scoring.exact import total
from scoring.game import Both, Game
from scoring.places.ranking import natural
from scoring.scored import Standing, Stated
from scoring.scored_match import KnockoutMatch, ScoredMatch
from scoring.wording import counted


def bracket_of(matches: Sequence[ScoredMatch]) -> tuple[KnockoutMatch, ...]:
    """Every place in the bracket, round by round from the top. A later round shows who has come through so far."""
    segments = defaultdict(list)
    for scored in sorted(matches, key=lambda scored: scored.match.segment):
        segments[scored.match.round, scored.match.position].append(scored)
    width = max((position for round, position in segments if round == 1), default=-1) + 1
    bracket: dict[tuple[int, int], KnockoutMatch] = {}
    for round in range(1, width.bit_length() + 1):
        for position in range(width >> (round - 1)):
            if played := segments.get((round, position)):
                bracket[round, position] = _knockout_match(played)
            else:
                home, away = (bracket[round - 1, 2 * position + step].winner for step in (0, 1))
                bracket[round, position] = KnockoutMatch(round, position, home, away)
    return tuple(bracket.values())


def _knockout_match(segments: Sequence[ScoredMatch]) -> KnockoutMatch:
    first = segments[0].match
    knockout_match = KnockoutMatch(first.round, first.position, first.home, first.away, _needed(segments))
    if first.away is None:
        return knockout_match._replace(winner=first.home)
    home, away = _totals(knockout_match.segments)
    leader = first.home if home > away else first.away
    winner = leader if knockout_match.complete and home != away else None
    last = knockout_match.segments[-1].match
    if any(last.conceded) and not all(last.conceded):
        winner = last.teams[last.conceded.index(False)]
    return knockout_match._replace(totals=(home, away), winner=winner)


def _needed(segments: Sequence[ScoredMatch]) -> tuple[ScoredMatch, ...]:
    """Extra boards count only while the match is level without them. A walkover ends it, finished or not."""
    needed: list[ScoredMatch] = []
    for segment in segments:
        if segment.match.extra and not is_level(needed):
            break
        if any(segment.match.conceded):
            return (*(earlier for earlier in needed if earlier.complete), segment)
        needed.append(segment)
    return tuple(needed)


def is_level(segments: Sequence[ScoredMatch]) -> bool:
    home, away = _totals(segments)
    return home == away and all(segment.complete for segment in segments)


def _totals(segments: Sequence[ScoredMatch]) -> Both:
    """In the order of the first segment's teams."""
    teams = segments[0].match.teams if segments else ("", "")
    home, away = (total(_scored(segment, segment.match.teams.index(team)) for segment in segments) for team in teams)
    return home, away


def with_needed_marked(matches: Sequence[ScoredMatch], bracket: Sequence[KnockoutMatch]) -> tuple[ScoredMatch, ...]:
    """A segment that no match needs keeps its results, in case a correction brings it back. Nothing waits for it."""
    needed = {id(segment) for knockout_match in bracket for segment in knockout_match.segments}
    return tuple(scored if id(scored) in needed else scored._replace(needed=False, complete=True) for scored in matches)


def _scored(segment: ScoredMatch, side: int) -> Fraction:
    """Where a board's two results do not balance, both sides get their mean."""
    match = segment.match
    if match.result:
        won = match.result[side]
    else:
        swings = (board.swings for board in segment.boards if board.swings)
        won = total(max((pair[side] - pair[1 - side]) / 2, Fraction(0)) for pair in swings)
    return won + match.carry_over[side] - match.penalty[side]


def beaten_in(knockout_match: KnockoutMatch, bracket: Sequence[KnockoutMatch]) -> list[str]:
    """Its teams that had been beaten in the round before, as a late correction can show."""
    before = (other for other in bracket if other.round == knockout_match.round - 1 and other.winner)
    losers = {team for other in before for team in (other.home, other.away) if team != other.winner}
    return [team for team in (knockout_match.home, knockout_match.away) if team and team in losers]


def knockout_standings(game: Game, bracket: Sequence[KnockoutMatch]) -> tuple[Standing, ...]:
    """The score is the number of rounds come through. A team has a place once it is out, or has won."""
    rounds = max((match.round for match in bracket), default=0)
    through = Counter(match.winner for match in bracket)
    wins = Counter(match.winner for match in bracket if match.home and match.away)
    boards: Counter[str | None] = Counter()
    places: dict[str | None, tuple[int, str]] = {}
    for match in bracket:
        losers_rank = 2 ** (rounds - match.round) + 1
        for team in (match.home, match.away):
            boards[team] += sum(segment.length for segment in match.segments)
            if match.winner and team != match.winner:
                places[team] = losers_rank, f"Lost in the {round_name(match.round, rounds).lower()}"
            else:
                places.pop(team, None)
        # After a correction, the director may have let a draw stand without the winner.
        onward = [later for later in bracket if later.round == match.round + 1 and later.segments]
        if onward and all(match.winner not in (later.home, later.away) for later in onward):
            places[match.winner] = losers_rank, "Did not go on"
    if bracket:
        places[bracket[-1].winner] = 1, "Winner"
    sharing = Counter(rank for team, (rank, _) in places.items() if team)
    standings = []
    for entrant in sorted(game.entrants, key=lambda entrant: natural(entrant.id)):
        rank, note = places.get(entrant.id, (0, "Still in"))
        score = Fraction(through[entrant.id])
        working = Stated(f"Came through {counted(score, 'round')}.")
        standing = Standing(entrant, score, None, boards[entrant.id], raw=score, note=note, working=working)
        standings.append(standing._replace(rank=rank or None, tied=sharing[rank] > 1, knockout_wins=wins[entrant.id]))
    return tuple(sorted(standings, key=lambda standing: standing.rank or 0))


def round_name(round: int, rounds: int) -> str:
    names = ("Final", "Semi-final", "Quarter-final")
    return names[rounds - round] if 0 <= rounds - round < len(names) else f"Round of {2 ** (rounds - round + 1)}"
