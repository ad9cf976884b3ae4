"""Stored matches as scoring's values."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Set
from fractions import Fraction
from typing import Any

from django.db.models import Q, QuerySet

from movements.teams.board_sets import of_segments
from scoring import game as values
from scoring.boards import Side
from scoring.match import LineUp as LineUpValue
from scoring.match import Match as MatchValue
from tourney.models import LineUp, Match, Schedule, Session
from tourney.queries.stored import rules_of

FIGURES = ("result", "awarded", "carry_over", "penalty")  # each has a home_ and an away_ field
TEAMS_OWN = ("carry_over", "penalty")  # the figures that go with a team when the draw is changed
# Matches that wait for no board: typed as a total, given a score by the director, or conceded.
SETTLED = Q(home_result__isnull=False) | Q(home_awarded__isnull=False) | Q(home_conceded=True) | Q(away_conceded=True)


def schedule_of(session: Session) -> Schedule | None:
    if not session.type.has_matches:
        return None
    if schedule := Schedule.objects.filter(session=session).first():
        schedule.session = session
    return schedule


def matches_of(session: Session) -> QuerySet[Match]:
    return Match.objects.filter(round__section__session=session).select_related("round")


def boards_of(matches: Iterable[Match], entrants: Set[int | None]) -> set[int]:
    """The board numbers that any of those entrants has in those matches."""
    return {board for match in matches if {match.home_id, match.away_id} & entrants for board in match.boards}


def figures(match: Match, name: str) -> values.Both | None:
    home, away = getattr(match, f"home_{name}"), getattr(match, f"away_{name}")
    return None if home is None and away is None else (Fraction(home or 0), Fraction(away or 0))


def _award(match: Match, scale: str) -> dict[str, Any]:
    """The director's VPs come before a file's, and so does a scale chosen since, if it can score the match."""
    if (directors := figures(match, "awarded")) or not match.imported:
        return {"awarded": directors, "awarded_by_director": bool(directors)}
    vps, margins = (tuple(map(Fraction, match.imported.get(name, ()))) or None for name in ("vps", "margins"))
    scorable = match.away_id and (match.boards or (match.length and match.home_result is not None))
    if scorable and match.imported["scale"] != scale:
        return {"published": vps}
    return {"awarded": vps, "awarded_for": margins}


def breaks_of(match: Match, schedule: Schedule | None) -> list[int]:
    """The first board of each stanza after the first. A knockout's segments are matches of their own instead."""
    boards = sorted(match.boards)
    if match.breaks is not None:
        return [board for board in boards[1:] if board in match.breaks]
    if not (boards and schedule and schedule.session.type.is_round_robin):
        return []
    return [boards[stanza[0] - 1] for stanza in of_segments(len(boards), schedule.segments)[1:] if stanza]


def match_values(session: Session, ids: Mapping[int, str]) -> dict[int, MatchValue]:
    """By primary key, in the order of `matches_of`. `ids` has each entrant's number."""
    seated: dict[int, dict[tuple[str, Side, int, int], list[str]]] = defaultdict(lambda: defaultdict(list))
    lineups = LineUp.objects.filter(match__round__section__session=session)
    columns = "match", "entrant", "side", "stanza", "half", "player__name"
    for match, entrant, side, stanza, half, name in lineups.values_list(*columns):
        seated[match][ids[entrant], Side(side), stanza, half].append(name)
    schedule = schedule_of(session)
    scale = rules_of(session.event).vp_scale
    return {
        match.pk: MatchValue(
            round=match.round.number,
            home=ids[match.home_id],
            away=ids[match.away_id] if match.away_id else None,
            boards=tuple(match.boards),
            length=match.length,
            result=figures(match, "result"),
            carry_over=figures(match, "carry_over") or values.NOTHING,
            penalty=figures(match, "penalty") or values.NOTHING,
            share=Fraction(1, 2 if match.halved else 1),
            three_way=match.three_way,
            span=match.span,
            tables=(match.home_table, match.away_table),
            position=match.position,
            segment=match.segment,
            date=match.date or match.round.date,
            lineups=tuple(
                LineUpValue(team, side, tuple(names), stanza, half)
                for (team, side, stanza, half), names in seated[match.pk].items()
            ),
            breaks=tuple(breaks_of(match, schedule)),
            conceded=(match.home_conceded, match.away_conceded),
            extra=match.extra,
            session=session.number,
            **_award(match, scale),
        )
        for match in matches_of(session)
    }
