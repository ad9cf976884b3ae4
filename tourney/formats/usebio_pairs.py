"""The body of a USEBIO pairs event: its participants and its travellers."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from xml.etree.ElementTree import Element

from scoring.boards import HIGHEST_BOARD, Side, Vulnerability, vulnerability
from scoring.checks import impossibility
from scoring.errors import ScoringError
from scoring.notation import parse_lead, parse_score, parse_side
from scoring.outcomes import NoScore, Result
from tourney.formats import limits, text
from tourney.formats.draft import Draft, DraftLine, DraftPair
from tourney.formats.errors import Faults
from tourney.formats.results import read_result
from tourney.formats.xml_tree import child_text

_AWARDS = {"60": "A+", "50": "A", "40": "A-"}
_RESULT_TAGS = ("SCORE", "CONTRACT", "PLAYED_BY", "TRICKS", "LEAD")
_NOT_PLAYED = Result(NoScore.NOT_PLAYED, NoScore.NOT_PLAYED)


@dataclass(frozen=True, slots=True)
class Part:
    """An element that may hold participants and boards: the event, a session or a section."""

    element: Element
    session: int
    section: str
    place: str  # leads a message's place, where there is more than one such part


def parts_of(event: Element) -> Iterator[Part]:
    sessions = event.findall("SESSION")
    for number, session in [(1, event), *enumerate(sessions, 1)]:
        place = f"session {number}, " if len(sessions) > 1 and session is not event else ""
        yield Part(session, number, "", place)
        sections = session.findall("SECTION")
        for index, section in enumerate(sections, 1):
            letter = text.tidy(section.get("SECTION_ID", "")) or (str(index) if len(sections) > 1 else "")
            yield Part(section, number, letter, f"{place}section {letter[:20]}, " if len(sections) > 1 else place)


def read_pairs(event: Element, faults: Faults) -> Draft:
    if sum(1 for _ in event.iter("TRAVELLER_LINE")) > limits.MAX_LINES:
        raise faults.refusal(f"The file has more than {limits.MAX_LINES:,} results.")
    draft = Draft()
    result_of = cache(_result)
    for part in parts_of(event):
        if part.session > limits.HIGHEST_SESSION:
            raise faults.refusal(f"The file has more than {limits.HIGHEST_SESSION} sessions.")
        if len(part.section) > limits.LONGEST_ID:
            raise faults.refusal(f"A section's name is longer than {limits.LONGEST_ID} characters.")
        draft.pairs += _pairs(part, faults)
        # Only direct children: the BOARDs of a HANDSET are deals, not results.
        for index, board in enumerate(part.element.findall("BOARD"), 1):
            try:
                number = text.number(child_text(board, "BOARD_NUMBER"), "board", HIGHEST_BOARD)
            except ScoringError as error:
                faults.error(error, f"{part.place}BOARD element {index}")
            else:
                draft.lines += _lines(board, number, part, result_of, faults)

    if draft.lines and all(line.result == _NOT_PLAYED for line in draft.lines):
        raise faults.refusal("No line has a score or a contract, so there is nothing to score.")
    listed = {pair.number.casefold() for pair in draft.pairs}
    draft.numbers_are_unique = 0 < len(listed) == len(draft.pairs)
    for line in draft.lines if listed else ():
        for pair in (line.ns, line.ew):
            if pair.casefold() not in listed:
                listed.add(pair.casefold())
                faults.warn(f"Pair {pair} is not among the participants.", line.place)
    if any(_is_not_zero(one.text) for one in event.iter("HANDICAP")):
        faults.warn("Handicaps are not applied. These are the scratch results.")
    return draft


def _pairs(part: Part, faults: Faults) -> Iterator[DraftPair]:
    for index, pair in enumerate(part.element.findall("PARTICIPANTS/PAIR"), 1):
        place = f"{part.place}PAIR element {index}"
        names, members = [], []
        try:
            number = text.identifier(child_text(pair, "PAIR_NUMBER"), "pair number")
            for player in pair.findall("PLAYER")[:8]:
                if name := child_text(player, "PLAYER_NAME"):
                    names.append(text.limited(name, "name", limits.LONGEST_NAME))
                    member = child_text(player, "NATIONAL_ID_NUMBER")
                    members.append(text.limited(member, "member number", limits.LONGEST_MEMBER_NUMBER))
        except ScoringError as error:
            faults.error(error, place)
            continue
        if _is_not_zero(adjustment := child_text(pair, "ADJUSTMENT")):
            faults.warn(f"Pair {number}’s adjustment of {text.quoted(adjustment)} is not applied.", place)
        side: Side | None = None
        with suppress(ScoringError):
            side = parse_side(child_text(pair, "DIRECTION"))
        yield DraftPair(place, number, part.section, side, tuple(names), tuple(members), is_home=True)


def _lines(
    board: Element, number: int, part: Part, result_of: Callable[..., tuple[Result, str]], faults: Faults
) -> Iterator[DraftLine]:
    marking = vulnerability(number)
    for index, line in enumerate(board.findall("TRAVELLER_LINE"), 1):
        place = f"{part.place}board {number}, line {index}"
        try:
            result, doubt = result_of(*[line.findtext(tag) or "" for tag in _RESULT_TAGS], marking)
            ns, ew = child_text(line, "NS_PAIR_NUMBER"), child_text(line, "EW_PAIR_NUMBER")
            if result == _NOT_PLAYED and (ns in ("", "0") or ew in ("", "0")):
                continue  # a sit-out
            ns, ew = text.identifier(ns, "N-S pair"), text.identifier(ew, "E-W pair")
        except ScoringError as error:
            faults.error(error, place)
            continue
        if doubt:
            faults.warn(doubt, place)
        yield DraftLine(place, number, ns, ew, result, part.section, part.session)


def _result(
    score: str, contract: str, declarer: str, tricks: str, lead: str, marking: Vulnerability
) -> tuple[Result, str]:
    """The result and any doubt about it. The club ranked by the score, so that stands against a bad contract."""
    score, contract, declarer, tricks = map(text.tidy, (score, contract, declarer, tricks))
    if not score and not contract:
        return _NOT_PLAYED, "There is no score or contract. The line is counted as not played."
    if award := re.fullmatch(r"A ?([0-9]{2}|100)/?([0-9]{2}|100)", score.upper()):
        score = "/".join(_AWARDS.get(percent, f"{percent}%") for percent in award.groups())
    try:
        result = read_result(score, contract, declarer, tricks, marking)
        doubt = impossibility(result, marking)
    except ScoringError as error:
        if not score:
            raise
        result, doubt = parse_score(score), f"{error} The score is used."
    with suppress(ScoringError):
        result = replace(result, lead=parse_lead(lead))
    return result, doubt


def _is_not_zero(figure: str | None) -> bool:
    return bool(re.search("[1-9]", figure or ""))
