"""The body of a USEBIO teams event: its teams, and its matches with their boards or only their results."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from fractions import Fraction
from xml.etree.ElementTree import Element

from scoring.boards import HIGHEST_BOARD, Side
from scoring.entry.notation import parse_side
from scoring.errors import ScoringError
from scoring.game import ALL, Both, Entrant, Game, Method, Stratum
from scoring.match import Match
from tourney.formats import limits, text
from tourney.formats.assembly.draft import DraftDetail, DraftLine, DraftMatch
from tourney.formats.assembly.numbering import Numbering
from tourney.formats.errors import Diagnostics
from tourney.formats.lin_notation.cards import with_lin
from tourney.formats.messages import Message, Option
from tourney.formats.options import ReadOptions
from tourney.formats.usebio.parts import Part, details_of, parts_of, players_of, result_of, strata_of
from tourney.formats.usebio.published import published_of, published_swing, published_vps
from tourney.formats.usebio.xml_tree import child_text

_MOST_PLAYERS = 1000  # counting each once for every partnership that they are listed in
_FIGURE = re.compile(r"[+-]?[0-9]{1,5}(\.[0-9]{1,6})?")


def read_teams(
    event: Element, game: Game, own: Method, in_vps: bool, options: ReadOptions, diagnostics: Diagnostics
) -> tuple[tuple[Entrant, ...], list[DraftMatch], list[DraftDetail]]:
    """`own` is the method that the file was scored by, and `in_vps` whether its match scores are VPs."""
    parts = list(parts_of(event))
    listed = {
        (part.session, _detail(team, "TEAM_ID").casefold(), part.section)
        for part in parts
        for team in part.element.findall("PARTICIPANTS/TEAM")
    }
    numbering = Numbering(by_section=len({entry[:2] for entry in listed}) < len(listed))
    reader = _Reader(game, own, in_vps, options, diagnostics, numbering, strata_of(event))
    for part in parts:
        for path, read in (("PARTICIPANTS/TEAM", reader.team), ("MATCH", reader.match)):
            for index, element in enumerate(part.element.findall(path), 1):
                place = f"{part.place}{element.tag} element {index}"
                with diagnostics.collecting(place):
                    read(element, part, place)
    return tuple(reader.teams.values()), list(_once(reader.matches)), reader.details


def _once(drafts: list[DraftMatch]) -> Iterator[DraftMatch]:
    """A file may give each match twice, once from each side."""
    mirrors = set()
    for draft in drafts:
        match, results = draft.match, frozenset((line.board, line.ns, line.result) for line in draft.lines)
        figures = match.teams, match.result or (), match.awarded or ()
        if not match.away or (draft.session, match.round, results, *figures) not in mirrors:
            mirrors.add((draft.session, match.round, results, *(both[::-1] for both in figures)))
            yield draft


@dataclass
class _Reader:
    game: Game
    own: Method
    in_vps: bool
    options: ReadOptions
    diagnostics: Diagnostics
    numbering: Numbering
    strata: dict[str, Stratum]
    details: list[DraftDetail] = field(default_factory=list)
    teams: dict[str, Entrant] = field(default_factory=dict)
    matches: list[DraftMatch] = field(default_factory=list)
    pairs: dict[tuple[str, str], tuple[str, ...]] = field(default_factory=dict)  # by team and pair number

    def team(self, element: Element, part: Part, place: str) -> None:
        key = self._id(_detail(element, "TEAM_ID"), part)
        name = text.limited(_detail(element, "TEAM_NAME"), "team name", limits.LONGEST_NAME)
        players = dict(players_of(element.findall(".//PLAYER")[:_MOST_PLAYERS]))
        self.teams.setdefault(key, Entrant(key, tuple(players), ALL, part.section, tuple(players.values()), name))
        if self.game.method is self.own and (published := published_of(element)):
            self.teams[key] = replace(self.teams[key], published=published)
        for pair in element.findall("PAIR"):
            self.pairs[key, child_text(pair, "PAIR_NUMBER")] = tuple(dict(players_of(pair.findall("PLAYER")[:2])))
        for kind, value in details_of(element, self.strata):
            self.details.append(DraftDetail(place, key, part.section, Side.NS, part.session, kind, value))

    def match(self, element: Element, part: Part, place: str) -> None:
        round = _number(element, "ROUND_NUMBER", "round", limits.HIGHEST_ROUND)
        home, opponent = self._id(child_text(element, "TEAM"), part), child_text(element, "OPPOSING_TEAM")
        away = None if opponent.lower() in ("", "0", "bye") else self._id(opponent, part)
        match = Match(round, home, away)
        if self.in_vps or self.own is Method.BOARD_A_MATCH:
            match = replace(match, published=published_vps(element, "TEAM", "OPPOSING_TEAM"))
        for team in match.teams if self.teams else ():
            if team not in self.teams:
                self.diagnostics.warn(f"Team {team} is not among the participants.", place)
        if element.find("BOARD/TRAVELLER_LINE") is None:
            self.matches.append(DraftMatch(place, self._result(element, match), part.session))
        elif away is None:
            raise ScoringError("The match has boards but no OPPOSING_TEAM.")
        else:
            lines = [line for board in element.findall("BOARD") for line in self._lines(board, home, away, part, place)]
            self.matches.append(DraftMatch(place, match, part.session, lines))

    def _id(self, number: str, part: Part) -> str:
        return self.numbering.id(text.identifier(number, "team number"), part.section, Side.NS)

    def _lines(self, board: Element, home: str, away: str, part: Part, match_place: str) -> Iterator[DraftLine]:
        number = text.number(child_text(board, "BOARD_NUMBER"), "board", HIGHEST_BOARD)
        lines = board.findall("TRAVELLER_LINE")
        if not lines:
            self.diagnostics.warn(f"Board {number} has no results. It is left out.", match_place)
        for index, line in enumerate(lines, 1):
            place = f"{match_place}, board {number}, line {index}"
            ns_pair, ew_pair = child_text(line, "NS_PAIR_NUMBER"), child_text(line, "EW_PAIR_NUMBER")
            with self.diagnostics.refusing(place):
                result, warning = result_of(line, number, self.diagnostics)
                ns, ew = (home, away) if self._side(line, ns_pair, home, away) is Side.NS else (away, home)
            if warning:
                self.diagnostics.warn(warning, place)
            names = self.pairs.get((ns, ns_pair), ()), self.pairs.get((ew, ew_pair), ())
            drafted = DraftLine(place, number, ns, ew, result, part.section, part.session, names=names)
            drafted.points = published_swing(board) if ns == home else None
            yield with_lin(drafted, line.findtext("LIN_DATA") or "", self.diagnostics)

    def _side(self, line: Element, ns_pair: str, home: str, away: str) -> Side:
        """Where the home team sat. A pair's number is listed under its team, or starts with the team's."""
        with suppress(ScoringError):
            return parse_side(child_text(line, "DIRECTION"))
        ours, theirs = ((team, ns_pair) in self.pairs or ns_pair.split("-")[0] == team for team in (home, away))
        if ours == theirs:
            raise ScoringError("Neither DIRECTION nor the pair numbers say which team sat North-South.")
        return Side.NS if ours else Side.EW

    def _result(self, element: Element, match: Match) -> Match:
        """IMPs are raw results, and are scored again. VPs can only be taken as they stand."""
        if self.game.method is not self.own:
            cause = "The match has no table results, so it can only be scored with "
            raise ScoringError(Message(cause, Option("method", self.own), "."))
        first, last = (_number(element, f"{end}_BOARD_NUMBER", "board", HIGHEST_BOARD) for end in ("START", "END"))
        boards = element.findall("BOARD")
        match = replace(match, length=len(boards) or (last - first + 1 if 0 < first <= last else 0))
        score, vps = _both(element, "SCORE", match), _both(element, "VICTORY_POINTS", match)
        if self.in_vps and not vps:
            score, vps = None, score
        if self.own is Method.BOARD_A_MATCH:
            win = Fraction(self.game.rules.win, 2)
            score, vps = (score[0] * win, score[1] * win) if score else None, None
        elif boards and all(child_text(board, "IMPS") for board in boards):
            swings = [_figure(child_text(board, "IMPS")) for board in boards]
            won = Fraction(sum(swing for swing in swings if swing > 0))
            score = won, won - sum(swings)
        if match.away is None:
            return replace(match, awarded=vps or score)
        if not score and not vps:
            raise ScoringError("The match has neither boards nor a score.")
        if score and min(score) < 0:  # each side's net margin
            score = max(score[0], Fraction(0)), max(score[1], Fraction(0))
        rescored = score and (match.length or self.options.boards or self.options.vp)
        if self.options.vp and not rescored:
            self.diagnostics.warn(
                Message(f"Teams {match.home} and {match.away} have only VPs, which ", Option("vp"), " cannot change.")
            )
        return replace(match, result=score, awarded=None if rescored else vps)


def _detail(team: Element, name: str) -> str:
    return text.tidy(team.get(name, "")) or child_text(team, name)


def _number(element: Element, tag: str, what: str, highest: int) -> int:
    value = child_text(element, tag)
    return 0 if value in ("", "0") else text.number(value, what, highest)


def _both(element: Element, suffix: str, match: Match) -> Both | None:
    home, away = child_text(element, f"TEAM_{suffix}"), child_text(element, f"OPPOSING_TEAM_{suffix}")
    if not home and not away:
        return None
    if match.away and not (home and away):
        raise ScoringError(f"Only one side has its TEAM_{suffix}.")
    return _figure(home), _figure(away or "0")


def _figure(value: str) -> Fraction:
    if not _FIGURE.fullmatch(figure := value.replace(",", ".").replace("−", "-")):
        raise ScoringError(f"{text.quoted(value)} is not a score.")
    return Fraction(figure)
