"""The arithmetic behind one figure, in the engine's own words.

Each has a small page, so the long pages stay light. On the website, an entrant's own page has all of theirs.
"""

from collections import defaultdict
from typing import NamedTuple

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.safestring import SafeString, mark_safe

from scoring.entry.display import result_label
from scoring.exact import fixed
from scoring.scored import CardLine, Standing, Working
from scoring.scored_match import ScoredMatch
from scoring.teams.league import when_played
from tourney.models import Session
from tourney.queries.games import scored_session
from tourney.queries.website import on_website
from tourney.reports.description import Column, Kind
from tourney.reports.matches.match_play import MatchPlay
from tourney.reports.pairs import figures
from tourney.reports.pairs.comparisons import card_of, unopposed
from tourney.reports.render.html_table import text_html
from tourney.views.middleware.audience import may_follow
from tourney.views.public.report_pages import has_matches, page_context, play_of
from tourney.views.public.visibility import session_page, travellers_page


class Step(NamedTuple):
    title: str
    lines: list[str]


def _page(
    request: HttpRequest, session: Session, heading: str, steps: list[Step], links: dict[str, str]
) -> HttpResponse:
    context = page_context(session) | {"heading": heading, "steps": steps, "links": links}
    return render(request, "public/results/working.html", context)


def _words(working: Working | None) -> str:
    return working.explain() if working else ""


def _own_page(session: Session, key: str) -> dict[str, str]:
    label, route = ("Their matches", "record") if has_matches(session) else ("Their scorecard", "scorecard")
    return {label: reverse(route, args=[session.pk, key])} if may_follow(session, route) else {}


@travellers_page
def board(request: HttpRequest, session: Session, board: int, key: str) -> HttpResponse:
    scored = scored_session(session)
    rows = [row for row in card_of(scored, key) if row.board.number == board] if key in scored.entrants else []
    if not rows:
        raise Http404
    links = {f"Board {board}": reverse("traveller", args=[session.pk, board])} | _own_page(session, key)
    return _page(request, session, f"Board {board}: {scored.entrants[key].label}", _board_steps(rows), links)


def _board_steps(rows: list[CardLine]) -> list[Step]:
    # A team's two tables share one working. A number may be dealt again in another round.
    meetings: dict[tuple[int, str], list[CardLine]] = defaultdict(list)
    for row in rows:
        meetings[row.board.round, row.opponent.id].append(row)
    steps = []
    for (round, _), lines in meetings.items():
        title = "Awarded by the director" if unopposed(lines[0]) else f"Against {lines[0].opponent.label}"
        if partner := lines[0].partner:
            title = f"With {partner.label}, against {' and '.join(opponent.label for opponent in lines[0].opponents)}"
        facts = [fact for line in lines for fact in _facts(line)]
        sums = dict.fromkeys(_words(line.award.working) if line.award else "There is no score." for line in lines)
        steps.append(Step(f"{title}, round {round}" if round else title, [*facts, *sums]))
    return steps


def _facts(row: CardLine) -> list[str]:
    facts = [] if unopposed(row) else [f"Sitting {row.side.label}: {result_label(row.line.result)}."]
    return [*facts, f"Ruling: {row.line.reason}"] if row.line.reason else facts


@session_page
def total(request: HttpRequest, session: Session, key: str) -> HttpResponse:
    """Open during play, so it says nothing of any one board."""
    scored = scored_session(session)
    standing = next((standing for standing in scored.standings if standing.entrant.id == key), None)
    if standing is None:
        raise Http404
    links = {"Standings": reverse("standings", args=[session.pk])} | _own_page(session, key)
    return _page(request, session, standing.entrant.label, _total_steps(session, standing), links)


def _total_steps(session: Session, standing: Standing) -> list[Step]:
    scored, key = scored_session(session), standing.entrant.id
    steps = [Step("The total", [_words(standing.working)]), *_handicap(standing)]
    if has_matches(session):
        play = play_of(session)
        for meeting in sorted(scored.event_meetings[key], key=when_played):
            against = f"against {play.label(meeting.opponent)}" if meeting.opponent else "a bye"
            if meeting.own.working:
                match = meeting.scored.match
                when = f"Session {match.session}" if scored.game.earlier else "", play.round_title(match.round)
                title = ", ".join(filter(None, (*when, against)))
                steps.append(Step(title, [meeting.own.working.explain()]))
    elif phrases := figures.phrases(figures.figures(scored), standing):
        steps.append(Step("Places and awards", [" · ".join(phrases), *figures.legend(scored)]))
    return steps


def arithmetic_of(session: Session, key: str) -> SafeString | None:
    """For the website, with the ids that `links.link_to` points at. A template would be too slow for so many."""
    if not on_website():
        return None
    scored = scored_session(session)
    boards = defaultdict(list)
    for row in card_of(scored, key) if session.travellers_public else ():
        boards[row.board.number].append(row)
    own = (standing for standing in scored.standings if standing.entrant.id == key)
    parts = [_html("why-total", "", _total_steps(session, standing)) for standing in own]
    parts += [_html(f"why-{number}", f"Board {number}. ", _board_steps(rows)) for number, rows in boards.items()]
    return mark_safe("\n".join(parts))


def _html(name: str, prefix: str, steps: list[Step]) -> str:
    said = "".join(
        f"<h3>{text_html(prefix + step.title)}</h3>"
        + "".join(f"<p>{text_html(line)}</p>" for line in step.lines if line)
        for step in steps
    )
    return f'<div id="{name}" class="working"><a class="button close" href="#closed">Close</a>{said}</div>'


def _handicap(standing: Standing) -> list[Step]:
    if standing.percent is None or standing.handicap_percent is None:
        return []
    handicap = Column("", Kind.SIGNED_TOTAL).text(standing.entrant.handicap or 0)
    text = f"{fixed(standing.percent)}% and a handicap of {handicap} make {fixed(standing.handicap_percent)}%."
    return [Step("With the handicap", [text])]


@session_page
def match(request: HttpRequest, session: Session, number: int, place: int) -> HttpResponse:
    """Open during play, as the result of a match is."""
    play = play_of(session)
    if not 1 <= place <= len(play.rounds.get(number, ())):
        raise Http404
    scored = play.rounds[number][place - 1]
    links = {"Matches": reverse("match-results", args=[session.pk])}
    if may_follow(session, "match-card", number, place):
        links = {"Match card": reverse("match-card", args=[session.pk, number, place])}
    return _page(request, session, " v ".join(map(play.label, scored.match.teams)), _match_steps(play, scored), links)


def _match_steps(play: MatchPlay, scored: ScoredMatch) -> list[Step]:
    return [
        Step(play.label(key), [_words(tally.working) or "The match is not over."])
        for key, tally in zip(scored.match.teams, (scored.home, scored.away), strict=False)
    ]


def match_arithmetic(play: MatchPlay, scored: ScoredMatch) -> SafeString | None:
    return mark_safe(_html("why", "", _match_steps(play, scored))) if on_website() else None
