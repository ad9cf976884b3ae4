"""USEBIO, the federations' XML for results: what kind of event a file holds, and its heading.

Only raw results are read. The file's own matchpoints, percentages and places are never used.
"""

import datetime
import re
from contextlib import suppress
from dataclasses import replace
from xml.etree.ElementTree import Element

from scoring.game import Game, Method
from scoring.rules import RULE_SETS
from scoring.victory_points import NO_VPS
from tourney.formats import text, xml_tree
from tourney.formats.assembly import assemble
from tourney.formats.errors import Faults
from tourney.formats.options import ReadOptions
from tourney.formats.team_assembly import team_game
from tourney.formats.usebio_pairs import read_pairs
from tourney.formats.usebio_parts import check_size, parts_of
from tourney.formats.usebio_teams import read_teams
from tourney.formats.xml_tree import child_text

_PAIRS_EVENTS = {"", "PAIRS", "MP_PAIRS", "CROSS_IMP", "CROSS_IMPS", "CROSS_IMP_PAIRS", "BUTLER", "BUTLER_PAIRS"}
_TEAMS_EVENTS = {"TEAMS", "TEAMS_OF_FOUR", "SWISS_TEAMS", "MULTIPLE_TEAMS"}
_POINT_A_BOARD = {"PAB", "POINT_A_BOARD", "BAM", "BOARD_A_MATCH"}
_NOT_YET = "Only matchpoint pairs and teams can be scored so far."
# Every word that may name the method, by what it means. Plain PAIRS leaves the question open.
_METHODS = dict.fromkeys(("MP_PAIRS", "MATCH_POINTS", "MATCHPOINTS", "MP", "MPS"), Method.MATCHPOINTS)
_DATES = ("%d/%m/%Y", "%Y/%m/%d", "%d/%m/%y")

recognises = xml_tree.is_xml


def read(data: bytes, options: ReadOptions, faults: Faults) -> Game:
    root = xml_tree.parse(data, options.encoding, faults)
    if root.tag != "USEBIO":
        raise faults.refusal(f"This XML is not USEBIO: it starts with {text.quoted(root.tag)}.")
    events = root.findall("EVENT")
    if len(events) != 1:
        raise faults.refusal(f"The file must hold one EVENT, and has {len(events)}.")
    event = events[0]
    kind = _word(event.get("EVENT_TYPE", ""))
    if kind not in _PAIRS_EVENTS | _TEAMS_EVENTS:
        raise faults.refusal(f"This is a {text.quoted(kind)} event. {_NOT_YET}")
    check_size(event, faults)
    heading = Game(
        (),
        (),
        title=text.title(child_text(event, "EVENT_DESCRIPTION") or child_text(event, "TITLE")),
        club=text.title(child_text(root, "CLUB/CLUB_NAME")),
        date=_date(child_text(event, "DATE"), faults),
        rules=options.rules or RULE_SETS["ebu"],
    )
    if options.method and options.method.for_teams != (kind in _TEAMS_EVENTS):
        entrants = "teams" if kind in _TEAMS_EVENTS else "pairs"
        raise faults.refusal(f"This is a {entrants} event, which cannot be scored with --method {options.method}.")
    return (_teams if kind in _TEAMS_EVENTS else _pairs)(event, heading, options, faults)


def _pairs(event: Element, heading: Game, options: ReadOptions, faults: Faults) -> Game:
    method = options.method or _method(event, faults)
    draft = read_pairs(event, faults)
    winners = options.winners or {"1": 1, "2": 2}.get(child_text(event, "WINNER_TYPE"))
    # A board replayed by mistake is a fact of the night. Many are sessions that the file has run together.
    entrants, lines = assemble(draft, faults, winners=winners, replays_allowed=len(draft.lines) // 10)
    return replace(heading, entrants=entrants, lines=lines, method=method)


def _teams(event: Element, heading: Game, options: ReadOptions, faults: Faults) -> Game:
    by_board = _word(child_text(event, "BOARD_SCORING_METHOD"))
    by_match = _word(child_text(event, "MATCH_SCORING_METHOD") or child_text(event, "SCORING_METHOD"))
    if by_board not in {"", "IMP", "IMPS", *_POINT_A_BOARD} and not options.method:
        raise faults.refusal(
            f"The boards are scored as {text.quoted(by_board)}. Choose --method imps or board-a-match."
        )
    own = Method.BOARD_A_MATCH if {by_board, by_match} & _POINT_A_BOARD else Method.IMPS
    in_vps = own is Method.IMPS and by_match not in ("IMP", "IMPS")
    game = replace(heading, method=options.method or own)
    if own is Method.IMPS and not in_vps:
        game = replace(game, rules=replace(game.rules, vp_scale=NO_VPS))
    teams, matches = read_teams(event, game, own, in_vps, options, faults)
    if in_vps and game.method is own and not options.vp and not all(one.match.awarded for one in matches):
        faults.warn(f"The file does not name its VP scale, so {game.rules.vp_scale} is used. --vp chooses another.")
    return team_game(replace(game, entrants=teams), matches, options, faults)


def _method(event: Element, faults: Faults) -> Method:
    """Programs name it in different places, and some only by the points that their lines carry."""
    words = [event.get("EVENT_TYPE", ""), child_text(event, "BOARD_SCORING_METHOD")]
    words.append(child_text(event, "SCORING_METHOD") if not words[1] else "")
    for part in parts_of(event):
        words += [child.get("EVENT_TYPE", "") for child in part.element if child.tag in ("PARTICIPANTS", "BOARD")]
        if part.element.find("MATCH") is not None:
            raise faults.refusal(f"These pairs play in matches. {_NOT_YET}")
    named = [word for word in map(_word, dict.fromkeys(words)) if word not in ("", "PAIRS")]
    if not named:
        named = [word for word in ("CROSS_IMP", "BUTLER") if event.find(f".//NS_{word}_POINTS") is not None]
    for word in named:
        if word not in _METHODS:
            raise faults.refusal(f"This event is scored as {text.quoted(word)}. {_NOT_YET}")
    return _METHODS[named[0]] if named else Method.MATCHPOINTS


def _word(value: str) -> str:
    return re.sub(r"[ -]", "_", text.tidy(value).upper())


def _date(value: str, faults: Faults) -> datetime.date | None:
    """Day first, as USEBIO has it, unless the year leads. A time may follow."""
    if not value:
        return None
    day = re.sub(r"[.-]", "/", re.split(r"[ T]", value)[0])
    for pattern in _DATES:
        with suppress(ValueError):
            return datetime.datetime.strptime(day, pattern).date()
    faults.warn(f"The date {text.quoted(value)} is not day/month/year. It is left out.")
    return None
