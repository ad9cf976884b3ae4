"""USEBIO, the federations' XML for results: what kind of event a file holds, and its heading.

Raw results are scored. The file's own figures are kept to compare with ours, and to find the rulings that they show.
"""

import datetime
import re
from contextlib import suppress
from dataclasses import replace
from xml.etree.ElementTree import Element

from scoring.game import Entrant, Game, Method
from scoring.links import SessionGame
from scoring.rules import RULE_SETS
from scoring.series import as_one
from scoring.teams.victory_points import NO_VPS
from scoring.wording import counted
from tourney.formats import limits, text
from tourney.formats.assembly.brackets import as_knockout
from tourney.formats.assembly.choices import check_method, unknown_method, warn_of_assumed_scale
from tourney.formats.assembly.details import with_details
from tourney.formats.assembly.draft import Detail, DraftDetail
from tourney.formats.assembly.file_points import with_file_points, with_published_points
from tourney.formats.assembly.games import assemble, replays_in
from tourney.formats.assembly.other_method import from_method
from tourney.formats.assembly.team_points import honour_awards
from tourney.formats.assembly.teams import team_game
from tourney.formats.errors import Diagnostics
from tourney.formats.messages import Message, Option
from tourney.formats.options import ReadOptions
from tourney.formats.own_data.notes import Notes, read_notes, with_notes
from tourney.formats.own_data.sessions import SessionNotes, notes_by_session
from tourney.formats.own_data.stages import read_stage
from tourney.formats.usebio import xml_tree
from tourney.formats.usebio.hands import with_deals
from tourney.formats.usebio.pairs import label_sections, read_pairs
from tourney.formats.usebio.parts import check_size, only_session, parts_of, strata_of, unwrap_lists
from tourney.formats.usebio.teams import read_teams
from tourney.formats.usebio.xml_tree import child_text

# Every word that may name the method of a pairs event, by what it means.
_METHODS = {
    **dict.fromkeys(("MP_PAIRS", "MATCH_POINTS", "MATCHPOINTS", "MP", "MPS"), Method.MATCHPOINTS),
    **dict.fromkeys(("BUTLER", "BUTLER_PAIRS", "BUTLER_IMPS", "SWISS_PAIRS_BUTLER_IMPS"), Method.BUTLER),
    **dict.fromkeys(("CROSS_IMP", "CROSS_IMPS", "CROSS_IMP_PAIRS", "SWISS_PAIRS_CROSS_IMPS"), Method.CROSS_IMPS),
}
_OPEN_WORDS = {"", "PAIRS", "SWISS_PAIRS", "INDIVIDUAL", "VP", "VPS"}  # they leave the method open
_PAIRS_EVENTS = {"", "PAIRS", "SWISS_PAIRS", "INDIVIDUAL", "AGGREGATE", *_METHODS}
_KNOCKOUTS = {"KO", "KNOCKOUT", "KNOCK_OUT", "KO_TEAMS"}
_TEAMS_EVENTS = {"TEAMS", "TEAMS_OF_FOUR", "TEAMS_OF_EIGHT", "SWISS_TEAMS", "MULTIPLE_TEAMS", *_KNOCKOUTS}
_POINT_A_BOARD = {"PAB", "POINT_A_BOARD", "BAM", "BOARD_A_MATCH"}
_AGGREGATE = "AGGREGATE"
_NOT_YET = "Only pairs, individuals and teams can be scored so far."
_DATES = ("%d/%m/%Y", "%Y/%m/%d", "%d/%m/%y")


def read(data: bytes, options: ReadOptions, diagnostics: Diagnostics) -> Game:
    root = xml_tree.parse(data, options, diagnostics)
    bare = root.tag == "EVENT" and root.find(".//TRAVELLER_LINE") is not None
    if root.tag != "USEBIO" and not bare:
        raise diagnostics.refusal(f"This XML is not USEBIO: it starts with {text.quoted(root.tag)}.")
    events = [root] if bare else root.findall("EVENT")
    if len(events) != 1:
        raise diagnostics.refusal(f"The file must hold one EVENT, and has {len(events)}.")
    event = events[0]
    unwrap_lists(event)
    kind = _word(event.get("EVENT_TYPE", "") or child_text(event, "EVENT_TYPE"))
    if not kind and event.find(".//PARTICIPANTS/TEAM") is not None:
        kind = "TEAMS"
    event.set("EVENT_TYPE", kind)
    if kind not in _PAIRS_EVENTS | _TEAMS_EVENTS:
        raise diagnostics.refusal(f"This is a {text.quoted(kind)} event. {_NOT_YET}")
    check_size(event, diagnostics)
    heading = Game(
        (),
        (),
        title=text.title(child_text(event, "EVENT_DESCRIPTION") or child_text(event, "TITLE")),
        club=text.title(child_text(root, "CLUB/CLUB_NAME")),
        club_number=child_text(root, "CLUB/CLUB_ID_NUMBER")[: limits.LONGEST_MEMBER_NUMBER],
        date=_date(child_text(event, "DATE"), diagnostics),
        rules=options.rules or RULE_SETS["ebu"],
        swiss=kind.startswith("SWISS_"),
        strata=tuple(strata_of(event).values()),
    )
    heading = with_deals(heading, root, event, diagnostics)
    check_method(options, diagnostics, teams=kind in _TEAMS_EVENTS)
    noted = [(f"note {at}", note.text or "") for at, note in enumerate(root.findall(xml_tree.NOTE), 1)]
    stage, noted = read_stage(noted, diagnostics)
    if sessions := notes_by_session(noted, diagnostics):
        return _our_sessions(event, replace(heading, stage=stage), sessions, options, diagnostics)
    if notes := read_notes(noted, options, diagnostics):
        return _our_own(event, replace(heading, stage=stage), notes, options, diagnostics)
    return (_teams if kind in _TEAMS_EVENTS else _pairs)(event, heading, options, diagnostics)


def _our_sessions(
    event: Element, heading: Game, noted: list[SessionNotes], options: ReadOptions, diagnostics: Diagnostics
) -> Game:
    """Each is read as a file of its own would be, because its numbers, sections and players may be new."""
    if (count := len(event.findall("SESSION"))) != len(noted):
        held = f"The file has {counted(count, 'session')}, and Tourney’s own notes are for {len(noted)}."
        raise diagnostics.refusal(f"{held} Put back what is missing, or remove all the notes.")
    sessions: list[SessionGame] = []
    for number, session in enumerate(noted, 1):
        if not (notes := read_notes(session.own, options, diagnostics)):
            raise diagnostics.refusal("Tourney’s own notes on it are missing.", f"session {number}")
        deals = heading.session_deals.get(number, {})
        own = replace(heading, date=None if sessions else heading.date, deals=deals, session_deals={})
        game = _our_own(only_session(event, number), own, notes, options, diagnostics)
        sessions.append(session.of(game, sessions, diagnostics))
    with diagnostics.refusing():
        return as_one(sessions)


def _our_own(event: Element, game: Game, notes: Notes, options: ReadOptions, diagnostics: Diagnostics) -> Game:
    """The results and the players are the file's. The notes have the rest, and the adjustments exactly."""
    options = notes.defaults(options)
    game = replace(game, method=options.method or game.method, rules=options.rules or game.rules)
    check_method(options, diagnostics, teams=event.get("EVENT_TYPE") in _TEAMS_EVENTS)
    if game.type.is_teams:
        teams, matches, _ = read_teams(event, game, game.method, True, options, diagnostics)
        lines = [replace(line, round=match.match.round) for match in matches for line in match.lines]
        game = replace(game, entrants=teams, lines=tuple(line.between(*line.everyone) for line in lines))
    else:
        draft = read_pairs(event, diagnostics, individual=event.get("EVENT_TYPE") == "INDIVIDUAL")
        label_sections(draft, event)
        draft.details = [detail for detail in draft.details if detail.kind is not Detail.ADJUSTMENT]
        if notes.matches:
            pairs = (
                Entrant(pair.number, pair.names, member_numbers=pair.member_numbers, published=pair.published)
                for pair in draft.pairs
            )
            game = replace(
                game, entrants=tuple(pairs), lines=tuple(line.between(*line.everyone) for line in draft.lines)
            )
        else:
            game = assemble(game, draft, options, diagnostics, replays_in(draft))
            # They are only compared: the notes have the rulings exactly.
            game = with_published_points(game, draft.lines)
    diagnostics.raise_errors()
    # Its totals are at 2 for a win, and by its own method.
    comparable = game.method is notes.heading.method
    halved = game.rules.win == 1 and not game.method.by_margin and (game.type.is_teams or not notes.matches)
    game = game if comparable else replace(game, published_points={})
    entrants = []
    for entrant in game.entrants:
        published = entrant.published if comparable else None
        if published and published.score and halved:
            published = published._replace(score=published.score / 2)
        entrants.append(replace(entrant, published=published))
    return with_notes(replace(game, entrants=tuple(entrants)), notes, options, diagnostics)


def _pairs(event: Element, heading: Game, options: ReadOptions, diagnostics: Diagnostics) -> Game:
    swiss = any(part.element.find("MATCH") is not None for part in parts_of(event))
    if options.swiss and not swiss:
        raise diagnostics.refusal("The file has no matches, so it cannot be scored as Swiss pairs.")
    words = _method_words(event)
    if not options.method and (unknown := [word for word in words if word not in _METHODS]):
        raise diagnostics.refusal(unknown_method(unknown[0]))
    own = _METHODS.get(words[0]) if words else Method.MATCHPOINTS
    game = replace(heading, method=options.method or own or Method.MATCHPOINTS)
    individual = event.find(".//N_PLAYER_NUMBER") is not None or _word(event.get("EVENT_TYPE", "")) == "INDIVIDUAL"
    if individual and swiss:
        raise diagnostics.refusal("An individual that is played as matches cannot be scored.")
    draft = read_pairs(event, diagnostics, individual=individual)
    _warn_of_adjustments(draft.details, diagnostics)
    if own and game.method is not own:
        draft.pairs = [pair._replace(published=None) for pair in draft.pairs]
    if swiss and draft.lines:
        warn_of_assumed_scale(game, options, diagnostics)
    if individual and child_text(event, "WINNER_TYPE") not in ("", "1"):
        diagnostics.warn("The file has a winner for each seat or direction, but an individual is ranked as one field.")
    winners = options.winners or (1 if individual else {"1": 1, "2": 2}.get(child_text(event, "WINNER_TYPE")))
    game = assemble(game, draft, options._replace(winners=winners, swiss=swiss), diagnostics, replays_in(draft))
    if own:
        return with_file_points(game, draft.lines, diagnostics, method=own)
    return from_method(game, Method.IMPS if "IMP" in words[0] else Method.AGGREGATE, diagnostics)


def _warn_of_adjustments(details: list[DraftDetail], diagnostics: Diagnostics) -> None:
    for detail in details:
        if detail.kind is Detail.ADJUSTMENT:
            cause = f"The adjustment of {text.quoted(detail.value)} for {detail.entrant} is added to its total."
            diagnostics.warn(f"{cause} Check the sign.", detail.place)


def _teams(event: Element, heading: Game, options: ReadOptions, diagnostics: Diagnostics) -> Game:
    by_board = _word(child_text(event, "BOARD_SCORING_METHOD"))
    by_match = _word(child_text(event, "MATCH_SCORING_METHOD") or child_text(event, "SCORING_METHOD"))
    if by_board not in {"", "IMP", "IMPS", _AGGREGATE, *_POINT_A_BOARD} and not options.method:
        cause = f"The boards are scored as {text.quoted(by_board)}. Choose "
        raise diagnostics.refusal(Message(cause, Option("method", "imps", "board-a-match"), "."))
    own = Method.BOARD_A_MATCH if {by_board, by_match} & _POINT_A_BOARD else Method.IMPS
    own = Method.AGGREGATE if by_board == _AGGREGATE else own
    knockout = event.get("EVENT_TYPE") in _KNOCKOUTS
    in_vps = own is Method.IMPS and by_match not in ("IMP", "IMPS") and not (knockout and not by_match)
    in_vps |= own is Method.AGGREGATE and by_match in ("VP", "VPS")
    game = replace(heading, method=options.method or own)
    if own is Method.IMPS and not in_vps:
        game = replace(game, rules=replace(game.rules, vp_scale=NO_VPS))
    teams, matches, details = read_teams(event, game, own, in_vps, options, diagnostics)
    if in_vps and game.method is own and not all(match.match.awarded for match in matches):
        warn_of_assumed_scale(game, options, diagnostics)
    _warn_of_adjustments(details, diagnostics)
    if own is Method.IMPS:
        honour_awards(matches, diagnostics)
    if game.method is own:
        game = with_published_points(game, [line for match in matches for line in match.lines])
    game = with_details(team_game(replace(game, entrants=teams), matches, options, diagnostics), details, diagnostics)
    game = from_method(game, own, diagnostics)
    return as_knockout(game, diagnostics) if knockout and not in_vps else game


def _method_words(event: Element) -> list[str]:
    """Programs name it in different places, and some only by the points that their lines carry."""
    words = [event.get("EVENT_TYPE", ""), child_text(event, "BOARD_SCORING_METHOD")]
    words.append(child_text(event, "SCORING_METHOD") if not words[1] else "")
    for part in parts_of(event):
        words += [child.get("EVENT_TYPE", "") for child in part.element if child.tag in ("PARTICIPANTS", "BOARD")]
    named = [word for word in map(_word, dict.fromkeys(words)) if word not in _OPEN_WORDS]
    exact = [word for word in named if word not in ("IMP", "IMPS")]
    by_points = (word for word in ("CROSS_IMP", "BUTLER") if event.find(f".//NS_{word}_POINTS") is not None)
    return exact or list(by_points) or named


def _word(value: str) -> str:
    return re.sub(r"[ -]", "_", text.tidy(value).upper())


def _date(value: str, diagnostics: Diagnostics) -> datetime.date | None:
    """Day first, as USEBIO has it, unless the year leads. A time may follow."""
    if not value:
        return None
    day = re.sub(r"[.-]", "/", re.split(r"[ T]", value)[0])
    for pattern in _DATES:
        with suppress(ValueError):
            return datetime.datetime.strptime(day, pattern).date()
    diagnostics.warn(f"The date {text.quoted(value)} is not day/month/year. It is left out.")
    return None
