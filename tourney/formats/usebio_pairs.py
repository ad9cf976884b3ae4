"""The body of a USEBIO pairs event: its participants and its travellers."""

from collections.abc import Iterator
from contextlib import suppress
from xml.etree.ElementTree import Element

from scoring.boards import HIGHEST_BOARD, Side
from scoring.errors import ScoringError
from scoring.notation import parse_side
from tourney.formats import text
from tourney.formats.draft import Draft, DraftLine, DraftPair
from tourney.formats.errors import Faults
from tourney.formats.usebio_parts import NOT_PLAYED, Part, is_not_zero, parts_of, players_of, result_of
from tourney.formats.xml_tree import child_text


def read_pairs(event: Element, faults: Faults) -> Draft:
    draft = Draft()
    for part in parts_of(event):
        draft.pairs += _pairs(part, faults)
        # Only direct children: the BOARDs of a HANDSET are deals, not results.
        for index, board in enumerate(part.element.findall("BOARD"), 1):
            try:
                number = text.number(child_text(board, "BOARD_NUMBER"), "board", HIGHEST_BOARD)
            except ScoringError as error:
                faults.error(error, f"{part.place}BOARD element {index}")
            else:
                draft.lines += _lines(board, number, part, faults)

    if draft.lines and all(line.result == NOT_PLAYED for line in draft.lines):
        raise faults.refusal("No line has a score or a contract, so there is nothing to score.")
    listed = {pair.number.casefold() for pair in draft.pairs}
    draft.numbers_are_unique = 0 < len(listed) == len(draft.pairs)
    for line in draft.lines if listed else ():
        for pair in (line.ns, line.ew):
            if pair.casefold() not in listed:
                listed.add(pair.casefold())
                faults.warn(f"Pair {pair} is not among the participants.", line.place)
    if any(is_not_zero(one.text) for one in event.iter("HANDICAP")):
        faults.warn("Handicaps are not applied. These are the scratch results.")
    return draft


def _pairs(part: Part, faults: Faults) -> Iterator[DraftPair]:
    for index, pair in enumerate(part.element.findall("PARTICIPANTS/PAIR"), 1):
        place = f"{part.place}PAIR element {index}"
        try:
            number = text.identifier(child_text(pair, "PAIR_NUMBER"), "pair number")
            players = players_of(pair.findall("PLAYER")[:8])
        except ScoringError as error:
            faults.error(error, place)
            continue
        if is_not_zero(adjustment := child_text(pair, "ADJUSTMENT")):
            faults.warn(f"Pair {number}’s adjustment of {text.quoted(adjustment)} is not applied.", place)
        side: Side | None = None
        with suppress(ScoringError):
            side = parse_side(child_text(pair, "DIRECTION"))
        names, members = tuple(name for name, _ in players), tuple(member for _, member in players)
        yield DraftPair(place, number, part.section, side, names, members, is_home=True)


def _lines(board: Element, number: int, part: Part, faults: Faults) -> Iterator[DraftLine]:
    for index, line in enumerate(board.findall("TRAVELLER_LINE"), 1):
        place = f"{part.place}board {number}, line {index}"
        try:
            result, doubt = result_of(line, number)
            ns, ew = child_text(line, "NS_PAIR_NUMBER"), child_text(line, "EW_PAIR_NUMBER")
            if result == NOT_PLAYED and (ns in ("", "0") or ew in ("", "0")):
                continue  # a sit-out
            ns, ew = text.identifier(ns, "N-S pair"), text.identifier(ew, "E-W pair")
        except ScoringError as error:
            faults.error(error, place)
            continue
        if doubt:
            faults.warn(doubt, place)
        yield DraftLine(place, number, ns, ew, result, part.section, part.session)
