"""Writing the EVENT of one scored game: its heading, its sessions, and their boards or matches."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import zip_longest
from xml.etree.ElementTree import Element, SubElement

from scoring import outcomes
from scoring.boards import Side
from scoring.engine import score
from scoring.entry.display import score_text
from scoring.event_types import EventType
from scoring.exact import rounded
from scoring.game import ALL, Game, Line, Method
from scoring.outcomes import NOT_PLAYED, Artificial, Compared, NoScore, Outcome, Result
from scoring.pairs.sessions import session_game
from scoring.places.masterpoints import TYPED
from scoring.scored import Award, ScoredGame, ScoredLine
from scoring.scored_match import ScoredMatch
from scoring.series import deals_of
from scoring.teams.eights import in_order_of_halves
from scoring.teams.matches import lines_by_match, scale_for
from scoring.teams.sessions import with_sessions_marked
from tourney.formats.filing import Filing
from tourney.formats.own_data.notes import Ruling, notes_of
from tourney.formats.text import tidy
from tourney.formats.usebio.awards import scale_of
from tourney.formats.usebio.hands import write_deals
from tourney.formats.usebio.participants import Participants, Shares, add

_METHODS = {
    Method.MATCHPOINTS: "MATCH_POINTS",
    Method.BUTLER: "BUTLER_IMPS",
    Method.CROSS_IMPS: "CROSS_IMPS",
    Method.IMPS: "IMPS",
    Method.BOARD_A_MATCH: "PAB",
    Method.AGGREGATE: "AGGREGATE",
}
_EVENT_TYPES = {EventType.PAIRS: "PAIRS", EventType.INDIVIDUAL: "INDIVIDUAL", EventType.KNOCKOUT: "KO"}
_FLAT_TYPES = {Method.MATCHPOINTS: "MP_PAIRS", Method.BUTLER: "BUTLER_PAIRS", Method.CROSS_IMPS: "CROSS_IMP"}
_POINTS = {Method.MATCHPOINTS: "MATCH_POINTS", Method.BUTLER: "BUTLER_POINTS", Method.CROSS_IMPS: "CROSS_IMP_POINTS"}
_AVERAGES = {award.percent: award for award in (outcomes.AVERAGE_PLUS, outcomes.AVERAGE, outcomes.AVERAGE_MINUS)}


def nearest(result: Result, awards: Sequence[Award | None]) -> Result:
    """USEBIO has one score for both sides, or two whole percentages. A ruling is given as what it earned."""
    if result.ns_score is not None:
        return result
    if isinstance(result.ns, NoScore) and isinstance(result.ew, NoScore):
        return NOT_PLAYED
    percents = [_percent(outcome, award) for outcome, award in zip_longest((result.ns, result.ew), awards)]
    if isinstance(result.ns, Compared) and None in percents:
        return Result.of_score(max(result.ns.parts, key=lambda part: part[1])[0], lead=result.lead)
    ns, ew = (Fraction(50) if percent is None else rounded(percent, 0) for percent in percents)
    return replace(result, ns=_AVERAGES.get(ns, Artificial(ns)), ew=_AVERAGES.get(ew, Artificial(ew)))


def _percent(outcome: Outcome, award: Award | None) -> Fraction | None:
    if isinstance(outcome, Artificial):
        return outcome.percent
    return award.percent if award else None


def scored_alone(game: Game, number: int) -> ScoredGame:
    """A session with its own figures: nothing is carried over."""
    own = session_game(game, number)
    if game.session_deals:
        own = replace(own, deals=deals_of(game, number), session_deals={})
    return score(replace(own, adjustments=tuple(extra for extra in own.adjustments if not extra.carry_over)))


class EventWriter:
    def __init__(self, scored: ScoredGame, filing: Filing, shares: Shares, first: int = 1) -> None:
        """`first` is the number that its first session has in the file."""
        self._scored, self._game, self._filing = scored, scored.game, filing
        game = scored.game
        self._rulings: list[Ruling] = []
        self._matches = with_sessions_marked(game).matches if game.matches else ()
        numbers = {line.session for line in game.lines} | {match.session for match in self._matches}
        self._sessions = {number: at for at, number in enumerate(sorted(numbers), first)}
        # USEBIO gives 2 for a win, whatever the rules.
        self._worth = Fraction(1) if game.method.by_margin else Fraction(2, game.rules.win)
        self._total_worth = 1 if game.type.is_knockout or (game.matches and not game.type.is_teams) else self._worth
        self._scale = scale_of(game.rules, filing)
        self._participants = Participants(scored, Fraction(self._total_worth), self._scale, filing, shares)

    def awards(self, scored: ScoredGame) -> dict[str, int]:
        return self._scale.amounts(scored.standings) if self._scale else {}

    def notes(self, own: Game | None = None) -> Iterator[str]:
        """Once its lines are written. `own` is its game as it is to be read back, if that is not the one scored."""
        game, first = own or self._game, min(self._sessions.values(), default=1)
        adjustments = (replace(extra, session=self._sessions.get(extra.session, first)) for extra in game.adjustments)
        matches = (replace(match, session=self._sessions[match.session]) for match in self._matches)
        game = replace(game, adjustments=tuple(adjustments), matches=tuple(matches))
        return notes_of(game, self._rulings, strata_shown=False)

    def heading(self, root: Element, sessions: int) -> Element:
        game = self._game
        teams = "SWISS_TEAMS" if game.swiss else "TEAMS"
        kind = _EVENT_TYPES.get(game.type, teams if game.type.is_teams else "SWISS_PAIRS")
        return self._heading(root, kind, sessions)

    def _heading(self, root: Element, kind: str, sessions: int) -> Element:
        game = self._game
        teams, sections = game.type.is_teams, {line.section for line in game.lines}
        by_match = "VPS" if scale_for(game) or game.method is Method.MATCHPOINTS else "IMPS"
        if game.type.is_teams and not scale_for(game):
            by_match = _METHODS[game.method]
        played = [match for match in self._scored.matches if match.boards]
        paired = bool(played) and all(
            len(match.match.lineups) == 4 * len(game.rules.halves) * len(match.match.stanzas) for match in played
        )
        return add(
            SubElement(root, "EVENT", EVENT_TYPE=kind),
            PROGRAM_NAME="Tourney",
            EVENT_DESCRIPTION=game.title or "Bridge",
            DATE=f"{game.date:%d/%m/}{game.date.year:04}" if game.date else None,
            BOARD_SCORING_METHOD=_METHODS[game.method],
            MATCH_SCORING_METHOD=by_match if game.matches else None,
            MASTER_POINT_SCALE=self._scale.name if self._scale else None,
            MASTER_POINT_TYPE=self._scale.colour.name if self._scale and self._filing.is_flat else None,
            SESSION_COUNT=sessions,
            SECTION_COUNT=1 if game.matches or self._filing.is_flat else len(sections),
            PAIRS=None if teams or game.type.is_individual else len(game.entrants),
            WINNER_TYPE=1 if all(entrant.field == ALL for entrant in game.entrants) else 2,
            BOARDS_PLAYED=max(standing.boards for standing in self._scored.standings),
            TEAM_PAIRING_AVAILABLE=("Y" if paired else "N") if teams else None,
            PAIRWISE_SCORING_METHOD="CROSS_IMPS" if self._scored.partnerships else None,
            P2P_CHARGE_RATE=self._filing.charge_code,
            MPS_AWARDED_FLAG="Y" if self._scale else "N",
        )

    def flat_event(self, root: Element) -> None:
        kind = _FLAT_TYPES[self._game.method]
        event = self._heading(root, kind, 1)
        self._participants.write_flat(event, kind, self.awards(self._scored))
        travellers: dict[int, list[ScoredLine]] = defaultdict(list)
        for board in self._scored.boards:
            travellers[board.number] += board.lines
        for number, lines in sorted(travellers.items()):
            element = add(SubElement(event, "BOARD", EVENT_TYPE=kind), BOARD_NUMBER=number)
            for scored in lines:
                self._pairs_line(element, scored)
            if element.find("TRAVELLER_LINE") is None:
                event.remove(element)

    def event(self, root: Element) -> None:
        game, numbers = self._game, list(self._sessions) or [1]
        event = self.heading(root, len(numbers))
        several = len(numbers) > 1 and not game.matches
        # No award is written twice. Each session of pairs earns its own, unless they are typed for the whole event.
        for_the_whole = several and game.rules.masterpoints == TYPED
        if several:
            self.overall(event, self.awards(self._scored) if for_the_whole else {})
        for number in numbers:
            own = scored_alone(game, number) if several else self._scored
            is_paid = not for_the_whole if several else number == numbers[-1]
            session = self.session(event, number, own, self.awards(own) if is_paid else {})
            write_deals(session, game.session_deals.get(number, {}))

    def overall(self, event: Element, awards: Mapping[str, int]) -> None:
        self._participants.write(event, self._scored.standings, self._game, awards)

    def session(self, event: Element, number: int, own: ScoredGame, awards: Mapping[str, int]) -> Element:
        """`own` has the standings that it lists."""
        game, session = self._game, SubElement(event, "SESSION", SESSION_ID=str(self._sessions.get(number, 1)))
        if not game.matches:
            self._sections(session, number, own, awards)
            return session
        self._participants.write(session, own.standings, game, awards)
        own_lines = lines_by_match(game.matches, in_order_of_halves(game).lines)
        for match, marked, lines in zip(self._scored.matches, self._matches, own_lines, strict=True):
            if marked.session == number and match.needed and (lines or match.complete):
                self._match(SubElement(session, "MATCH"), match, lines)
        return session

    def _sections(self, session: Element, number: int, own: ScoredGame, awards: Mapping[str, int]) -> None:
        boards = [board for board in self._scored.boards if board.session == number]
        played: dict[str, dict[int, list[ScoredLine]]] = defaultdict(lambda: defaultdict(list))
        sat: dict[str, str] = {}
        for scored in (line for board in boards for line in board.lines):
            played[scored.line.section][scored.line.board].append(scored)
            sat |= dict.fromkeys(scored.line.everyone, scored.line.section)
        listed = defaultdict(list)
        for standing in own.standings:
            listed[sat.get(standing.entrant.id)].append(standing)
        for letter, travellers in sorted(played.items()):
            section = SubElement(session, "SECTION", SECTION_ID=tidy(letter) or "A")
            self._participants.write(section, listed[letter], own.game, awards)
            for board_number, lines in sorted(travellers.items()):
                board = add(SubElement(section, "BOARD"), BOARD_NUMBER=board_number)
                for scored in lines:
                    self._pairs_line(board, scored)

    def _pairs_line(self, board: Element, scored: ScoredLine) -> None:
        line = scored.line._replace(round=0)
        result = nearest(line.result, (scored.ns, scored.ew))
        if result == NOT_PLAYED:  # other programs leave such a line out, and some cannot read one
            self._note(line, "")
            return
        element = SubElement(board, "TRAVELLER_LINE")
        if line.partners:
            seats = zip("NSEW", (*line.members(Side.NS), *line.members(Side.EW)), strict=True)
            add(element, **{f"{seat}_PLAYER_NUMBER": player for seat, player in seats})
        else:
            add(element, NS_PAIR_NUMBER=line.ns, EW_PAIR_NUMBER=line.ew)
        self._result(element, line, result)
        nothing = Fraction(0) if self._filing.is_flat else None  # MyABF needs both figures
        self._points(element, (award.points if award else nothing for award in (scored.ns, scored.ew)))

    def _points(self, element: Element, figures: Iterable[Fraction | None]) -> None:
        for side, points in zip(Side, figures, strict=True):
            if points is not None:
                add(element, **{f"{side.value}_{_POINTS[self._game.method]}": points * self._worth})

    def _match(self, element: Element, scored: ScoredMatch, lines: Sequence[Line]) -> None:
        match, teams = scored.match, self._game.method.for_teams
        home, away = ("TEAM", "OPPOSING_TEAM") if teams else ("NS", "EW")
        suffix = "" if teams else "_PAIR_NUMBER"
        add(element, ROUND_NUMBER=match.round, **{home + suffix: match.home, away + suffix: match.away})
        if teams and match.size and match.away:
            first = min(match.boards, default=1)
            add(element, START_BOARD_NUMBER=first, END_BOARD_NUMBER=first + match.size - 1)
        by_margin = teams and self._game.method.by_margin and not scale_for(self._game)
        for name, tally in ((home, scored.home), (away, scored.away)):
            if tally.vps is not None:
                played_for_margin = by_margin and not (match.awarded or any(match.conceded))
                figure = tally.won if played_for_margin else tally.vps * self._total_worth
                add(element, **{f"{name}_SCORE": figure, f"{name}_VICTORY_POINTS": None if teams else figure})
        swings = {board.number: board.swings for board in scored.boards}
        for number in sorted({line.board for line in lines}):
            board, both = add(SubElement(element, "BOARD"), BOARD_NUMBER=number), swings.get(number)
            if both and self._game.method is Method.IMPS:
                add(board, IMPS=both[0])
            elif both and teams:
                add(board, TEAM_POINTS=both[0] * self._worth, OPPOSING_TEAM_POINTS=both[1] * self._worth)
            for line in (line for line in lines if line.board == number):
                traveller_line, at_home = SubElement(board, "TRAVELLER_LINE"), line.ns == match.home
                if teams:
                    ns, ew = (
                        self._participants.pairs[line.entrant(side)].get(tuple(sorted(match.seated(line, side))))
                        for side in Side
                    )
                    add(traveller_line, DIRECTION="NS" if at_home else "EW", NS_PAIR_NUMBER=ns, EW_PAIR_NUMBER=ew)
                else:
                    add(traveller_line, NS_PAIR_NUMBER=line.ns, EW_PAIR_NUMBER=line.ew)
                self._result(traveller_line, line._replace(round=match.round), nearest(line.result, ()))
                if both and not teams:
                    self._points(traveller_line, both if at_home else reversed(both))

    def _result(self, element: Element, line: Line, result: Result) -> None:
        points = result.ns_score
        if isinstance(result.ns, Artificial) and isinstance(result.ew, Artificial):
            add(element, SCORE=f"A{int(result.ns.percent):02}{int(result.ew.percent):02}")
        elif points is None:
            add(element, CONTRACT="NP")
        elif play := result.sole_play:
            contract, lead = str(play.contract).replace("X", "x"), re.sub("T$", "10", result.lead)
            add(element, CONTRACT=contract, PLAYED_BY=play.declarer.value, LEAD=lead, TRICKS=play.tricks, SCORE=points)
        else:
            add(element, CONTRACT="" if points or result.play2 else "PASS", SCORE=points)
        if (result.ns, result.ew) != (line.result.ns, line.result.ew) or line.version or line.reason or line.absent:
            self._note(line, score_text(result))

    def _note(self, line: Line, written: str) -> None:
        self._rulings.append(Ruling.of(line._replace(session=self._sessions[line.session]), written))
