"""What the next draw goes by, what stands in its way, and which earlier draws a correction has overtaken."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from scoring.exact import brief, total
from scoring.scored import ScoredGame
from scoring.scored_match import KnockoutMatch, ScoredMatch
from scoring.teams.knockout import round_name
from scoring.teams.league import league_standings
from tourney.models import Round, Schedule, SectionEntry, Session
from tourney.queries.games import entry_order, scored_session
from tourney.queries.matches.match_sheets import match_sheets
from tourney.queries.matches.matches import matches_of
from tourney.queries.matches.sessions import later_sessions, rounds_before, sessions_up_to

MOST_NAMED = 6
LET_THROUGH = "let through"  # in a knockout's `Round.drawn_from`: the losers whom the director has left in


def entries_of(session: Session) -> list[SectionEntry]:
    """In the order of their numbers."""
    return sorted(
        SectionEntry.objects.filter(section__session=session).select_related("section", "entrant"), key=entry_order
    )


def rounds_of(session: Session) -> list[Round]:
    return list(Round.objects.filter(section__session=session))


def last_round_drawn(session: Session) -> int:
    """Or the one after it, if a three-way runs on into that. It is 0 before the session's first draw."""
    return max((match.round.number + match.span - 1 for match in matches_of(session)), default=0)


def planned_rounds(schedule: Schedule) -> int:
    """How many this session has."""
    if schedule.session.type.is_knockout:
        # A team that withdrew before the first draw has no place in the bracket.
        drawn = matches_of(schedule.session).filter(round__number=1).values("position").order_by().distinct().count()
        entered = SectionEntry.objects.filter(section__session=schedule.session, withdrawn=False)
        return drawn.bit_length() or max(1, entered.count() - 1).bit_length()
    return schedule.rounds if schedule.session.type.is_swiss else len(rounds_of(schedule.session))


def rounds_to_offer(schedule: Schedule) -> tuple[int, int]:
    """A Swiss's next session: its first round, and how many. After a finished round it takes those that are left."""
    session = schedule.session
    last, drawn = rounds_before(session) + schedule.rounds, last_round_drawn(session)
    if 0 < drawn < last and (session.is_final or not any(sheet.lacks for sheet in match_sheets(session))):
        return drawn + 1, last - drawn
    return last + 1, schedule.rounds


def round_title(schedule: Schedule, number: int) -> str:
    return round_name(number, planned_rounds(schedule)) if schedule.session.type.is_knockout else f"Round {number}"


@dataclass(frozen=True)
class NextDraw:
    number: int
    title: str
    after: int  # the last round that counts towards it
    obstacles: list[str]


def next_draw(schedule: Schedule) -> NextDraw | None:
    """None once every round has been drawn."""
    session = schedule.session
    drawn = len(rounds_of(session))
    if drawn >= planned_rounds(schedule):
        return None
    number = rounds_before(session) + drawn + 1
    after = max(0, number - 1 - schedule.in_arrears)
    obstacles = _waiting_in_earlier_sessions(session, after) if session.number > 1 else []
    obstacles += [
        f"{sheet.versus} {sheet.lacks}"
        for sheet in match_sheets(session)
        if sheet.lacks and _over_by(sheet.scored, after)
    ]
    obstacles += [f"{match.home} v {match.away} is level and needs extra boards" for match in level_matches(session)]
    obstacles += beaten_teams(schedule)
    return NextDraw(number, round_title(schedule, number), after, list(dict.fromkeys(obstacles)))


def _waiting_in_earlier_sessions(session: Session, after: int) -> list[str]:
    """A session that is final has been finished without its missing results."""
    waiting = []
    for earlier in sessions_up_to(session).exclude(pk=session.pk):
        if len(rounds_of(earlier)) < planned_rounds(earlier.schedule):
            waiting.append(f"session {earlier.number} has a round that is still to be drawn")
        waiting += [
            f"{sheet.versus}, in session {earlier.number}, {sheet.lacks}"
            for sheet in ([] if earlier.is_final else match_sheets(earlier))
            if sheet.lacks and _over_by(sheet.scored, after)
        ]
    return waiting


def level_matches(session: Session) -> list[KnockoutMatch]:
    return [match for match in scored_session(session).knockout_matches if match.complete and not match.winner]


def named(things: Sequence[str]) -> str:
    more = len(things) - MOST_NAMED
    return "; ".join(things[:MOST_NAMED]) + (f"; and {more} more" if more > 0 else "")


def _over_by(scored: ScoredMatch, round: int) -> bool:
    return scored.match.round + scored.match.span - 1 <= round


def won_by(scored: ScoredGame, round: int) -> dict[str, Fraction]:
    """What each entrant had won in its matches when that round ended."""
    return {
        key: total(meeting.own.vps or 0 for meeting in meetings if _over_by(meeting.scored, round))
        for key, meetings in scored.event_meetings.items()
    }


def scores_after(scored: ScoredGame, round: int) -> dict[str, Fraction]:
    """The totals to draw from, best first. Half a three-way over two rounds counts as an average round."""
    standings = league_standings(scored.game, [match for match in scored.event_matches if _over_by(match, round)])
    scores = {standing.entrant.id: standing.score for standing in standings}
    midway = {
        team
        for match in scored.event_matches
        if match.match.round == round and match.match.span > 1
        for team in match.match.teams
    }
    others = [standing.raw for standing in standings if standing.entrant.id not in midway]
    for team in midway if others else ():
        scores[team] += total(others) / (len(others) * round)
    return dict(sorted(scores.items(), key=lambda item: -item[1]))


@dataclass(frozen=True)
class Replacement:
    """In a knockout's round, a beaten team and the one that should have its place."""

    beaten: str
    winner: str


@dataclass(frozen=True)
class Overtaken:
    """A draw that would not be made the same way now."""

    session: Session
    round: Round
    text: str
    played: bool
    mark: str
    replacements: Sequence[Replacement]
    replaceable: bool  # no beaten team has a result in the round
    decided: bool  # every match of a knockout's earlier rounds has a winner


def overtaken_draws(schedule: Schedule) -> list[Overtaken]:
    """In this session and the later ones, which were drawn from its results too."""
    later = later_sessions(schedule.session) if schedule.session.type.is_swiss else ()
    return [draw for own in (schedule, *(session.schedule for session in later)) for draw in _overtaken_in(own)]


def _overtaken_in(schedule: Schedule) -> list[Overtaken]:
    sheets = match_sheets(schedule.session)
    scored = scored_session(schedule.session)
    numbers = {str(entry.entrant_id): entry.number for entry in entries_of(schedule.session)}
    found = []
    for round in rounds_of(schedule.session):
        changes = _wrong_teams(scored, round) if schedule.session.type.is_knockout else _moved(scored, round, numbers)
        if changes:
            title = round_title(schedule, round.number).lower()
            which = f"the {title}" if schedule.session.type.is_knockout else title
            text = f"A correction has changed the standings behind the draw for {which}"
            busy = {
                team
                for sheet in sheets
                if sheet.match.round == round and sheet.begun
                for team in sheet.scored.match.teams
            }
            swaps = replacements(scored, round)
            free = bool(swaps) and busy.isdisjoint(swap.beaten for swap in swaps)
            mark = draw_mark(schedule, round)
            decided = all(match.winner for match in scored.knockout_matches if match.round < round.number)
            text = f"{text}: {named(changes)}."
            found.append(Overtaken(schedule.session, round, text, bool(busy), mark, swaps, free, decided))
    return found


def beaten_teams(schedule: Schedule) -> list[str]:
    """Says who is in a round of a knockout without having won. It cannot go on, or be final, while anyone is."""
    if not schedule.session.type.is_knockout:
        return []
    scored = scored_session(schedule.session)
    return [
        f"team {team} is in the {round_title(schedule, round.number).lower()}, but has not won its match"
        for round in rounds_of(schedule.session)
        for team in _unaccepted(scored, round)
    ]


def replacements(scored: ScoredGame, round: Round) -> list[Replacement]:
    beaten = _unaccepted(scored, round) if scored.knockout_matches else []
    playing = _playing(scored, round)
    return [
        Replacement(team, match.winner)
        for match in scored.knockout_matches
        if match.round == round.number - 1 and match.winner and match.winner not in playing
        for team in (match.home, match.away)
        if team in beaten
    ]


def _moved(scored: ScoredGame, round: Round, numbers: dict[str, str]) -> list[str]:
    now = won_by(scored, round.drawn_after) if round.drawn_from else {}
    return [
        f"{scored.entrants[numbers[key]].label} had {brief(Fraction(then))} and now has {brief(now[numbers[key]])}"
        for key, then in round.drawn_from.items()
        if key in numbers and Fraction(then) != now[numbers[key]]
    ]


def _wrong_teams(scored: ScoredGame, round: Round) -> list[str]:
    return [f"team {team} is in it, but has not won its match" for team in _unaccepted(scored, round)]


def _unaccepted(scored: ScoredGame, round: Round) -> list[str]:
    """The director can let a beaten team through, but not one whose match has since lost its result."""
    undecided = {
        team
        for match in scored.knockout_matches
        if match.round == round.number - 1 and not match.winner
        for team in (match.home, match.away)
    }
    accepted = set(round.drawn_from.get(LET_THROUGH, [])) - undecided
    return [team for team in _losers(scored, round) if team not in accepted]


def _losers(scored: ScoredGame, round: Round) -> list[str]:
    """The teams in a round of a knockout who did not win in the round before."""
    winners = {match.winner for match in scored.knockout_matches if match.round == round.number - 1}
    return sorted(_playing(scored, round) - winners) if winners else []


def _playing(scored: ScoredGame, round: Round) -> set[str]:
    return {team for match in scored.game.matches if match.round == round.number for team in match.teams}


def draw_mark(schedule: Schedule, round: Round) -> str:
    """For a page to send back, so that a button pressed on an old page is refused."""
    teams = list(round.matches.values_list("pk", "home", "away"))
    return hashlib.sha256(ascii((teams, basis_of(schedule, round))).encode()).hexdigest()[:16]


def basis_of(schedule: Schedule, round: Round) -> dict[str, object]:
    """What to keep in `Round.drawn_from`, so that only a later change is reported."""
    scored = scored_session(schedule.session)
    if schedule.session.type.is_knockout:
        return {LET_THROUGH: _losers(scored, round)}
    won = won_by(scored, round.drawn_after)
    return {str(entry.entrant_id): str(won[entry.number]) for entry in entries_of(schedule.session)}
