"""The body of a USEBIO pairs event or individual: its participants and its travellers."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from xml.etree.ElementTree import Element

from scoring.boards import HIGHEST_BOARD, Seat, Side
from scoring.entry.notation import parse_side
from scoring.errors import ScoringError
from scoring.game import Stratum
from scoring.match import Match
from scoring.outcomes import NOT_PLAYED
from tourney.formats import limits, text
from tourney.formats.assembly.draft import Draft, DraftDetail, DraftLine, DraftMatch, DraftPair
from tourney.formats.assembly.file_points import score_by_points
from tourney.formats.errors import Diagnostics
from tourney.formats.lin_notation.cards import with_lin
from tourney.formats.usebio.parts import Part, bare_names, details_of, parts_of, players_of, result_of, strata_of
from tourney.formats.usebio.published import published_of, published_points, published_vps
from tourney.formats.usebio.xml_tree import child_text

# What a message calls each.
_PAIR_TAGS = {f"{side}_PAIR_NUMBER": f"{side.label} pair" for side in Side}
_PLAYER_TAGS = {f"{seat}_PLAYER_NUMBER": f"{seat.label} player" for seat in Seat}
_NOBODY = ("", "0", "bye")


def read_pairs(event: Element, diagnostics: Diagnostics, *, individual: bool = False) -> Draft:
    draft, overall = Draft(), Draft()
    strata = strata_of(event)
    # Where sessions list their own participants, a list above them is the overall result.
    listed_twice = any(part.element.find("PARTICIPANTS/*") is not None for part in islice(parts_of(event), 1, None))
    for part in parts_of(event):
        is_overall = listed_twice and part.element is event and event.find("BOARD") is None
        _add_entrants(overall if is_overall else draft, part, strata, diagnostics, individual)
        draft.lines += _boards(part.element, part, part.place, diagnostics, individual)
        for index, match in enumerate(part.element.findall("MATCH"), 1):
            place = f"{part.place}MATCH element {index}"
            with diagnostics.collecting(place):
                _add_match(draft, match, part, place, diagnostics)

    _add_overall(draft, overall)
    unscored = bool(draft.lines) and all(line.result == NOT_PLAYED for line in draft.lines)
    if unscored and not score_by_points(draft.lines, diagnostics):
        raise diagnostics.refusal("No line has a score or a contract, so there is nothing to score.")
    listed = {pair.number.casefold() for pair in draft.pairs}
    entries = {(pair.session, pair.number.casefold()) for pair in draft.pairs}
    draft.numbers_are_unique = 0 < len(entries) == len(draft.pairs)
    for line in draft.lines if listed else ():
        for pair in line.everyone:
            if pair.casefold() not in listed:
                listed.add(pair.casefold())
                cause = f"{'Player' if individual else 'Pair'} {pair} is not among the participants."
                diagnostics.warn(cause, line.place)
    return draft


def label_sections(draft: Draft, event: Element) -> None:
    """A flat file that we wrote has no SECTIONs, so each pair's is in its LABEL."""
    sections = {
        child_text(pair, "PAIR_NUMBER"): letter[: limits.LONGEST_ID]
        for pair in event.findall("PARTICIPANTS/PAIR")
        if (letter := child_text(pair, "LABEL[NAME='Section']/VALUE"))
    }
    if not sections or event.find("SESSION") is not None:
        return
    draft.pairs = [pair._replace(section=sections.get(pair.number, "")) for pair in draft.pairs]
    draft.details = [replace(detail, section=sections.get(detail.entrant, "")) for detail in draft.details]
    for line in draft.lines:
        line.section = sections.get(line.ns, "")


def _add_overall(draft: Draft, overall: Draft) -> None:
    """Its figures are the event's. Of the rest, only what the sessions do not say is taken."""
    if not overall.pairs:
        return
    by_names = {pair.names: pair for pair in overall.pairs if pair.names}
    by_number = defaultdict(list)
    for pair in overall.pairs:
        by_number[pair.number.casefold()].append(pair)
    holders: dict[str, DraftPair] = {}  # each overall entry's last entry in a session, by the former's place
    for at, pair in enumerate(draft.pairs):
        numbered = by_number[pair.number.casefold()]
        alike = numbered if len(numbered) == 1 else [other for other in numbered if other.side is pair.side]
        whole = alike[0] if len(alike) == 1 and alike[0].names in (pair.names, ()) else by_names.get(pair.names)
        whole = whole or (alike[0] if len(alike) == 1 else None)
        draft.pairs[at] = pair = pair._replace(published=whole.published if whole else None)
        if whole:
            holders[whole.place] = pair
            if not pair.names:
                draft.pairs[at] = pair._replace(names=whole.names, member_numbers=whole.member_numbers)
    said = {(detail.entrant, detail.kind) for detail in draft.details}
    for detail in overall.details:
        if not (holder := holders.get(detail.place)):
            draft.details.append(detail)
        elif (holder.number, detail.kind) not in said:
            draft.details.append(replace(detail, entrant=holder.number, section=holder.section, session=holder.session))
    draft.pairs += [pair for pair in overall.pairs if pair.place not in holders]


def _add_entrants(
    draft: Draft, part: Part, strata: Mapping[str, Stratum], diagnostics: Diagnostics, individual: bool
) -> None:
    tag, seen = "PLAYER" if individual else "PAIR", set()
    for index, entrant in enumerate(part.element.findall(f"PARTICIPANTS/{tag}"), 1):
        place = f"{part.place}{tag} element {index}"
        with diagnostics.collecting(place):
            number = text.identifier(child_text(entrant, f"{tag}_NUMBER"), f"{tag.lower()} number")
            side: Side | None = None
            if individual:
                players, side = players_of([entrant]), Side.NS
            else:
                players = players_of(entrant.findall("PLAYER")[:8]) or bare_names(entrant)
                with suppress(ScoringError):
                    side = parse_side(child_text(entrant, "DIRECTION"))
            names, members = tuple(name for name, _ in players), tuple(member for _, member in players)
            pair = DraftPair(place, number, part.section, side, names, members, is_home=True, session=part.session)
            draft.pairs.append(pair._replace(published=published_of(entrant)))
            seat = side or (Side.EW if number in seen else Side.NS)
            seen.add(number)
            for kind, value in details_of(entrant, strata):
                draft.details.append(DraftDetail(place, number, part.section, seat, part.session, kind, value))


def _add_match(draft: Draft, element: Element, part: Part, place: str, diagnostics: Diagnostics) -> None:
    """Of Swiss pairs. Its VPs are used only where it has no results to score."""
    round = text.number(child_text(element, "ROUND_NUMBER"), "round", limits.HIGHEST_ROUND)
    if lines := list(_boards(element, part, f"{place}, ", diagnostics)):
        first, vps = child_text(element, "NS_PAIR_NUMBER"), published_vps(element, "NS", "EW")
        for line in lines:
            line.round = round
            line.vps = (vps[1], vps[0]) if vps and line.ew == first else vps
        draft.lines += lines
        return
    sides = [side.value for side in Side if child_text(element, f"{side.value}_PAIR_NUMBER").lower() not in _NOBODY]
    if not sides:
        raise ScoringError("The match names no pair.")
    pairs = [text.identifier(child_text(element, f"{side}_PAIR_NUMBER"), "pair number") for side in sides]
    given = [child_text(element, f"{side}_VICTORY_POINTS") for side in sides]
    if len(pairs) == 2 and not all(given):
        raise ScoringError("The match has neither boards nor both pairs’ VPs.")
    if len({pair.casefold() for pair in pairs}) < len(pairs):
        raise ScoringError(f"Pair {pairs[0]} cannot play against itself.")
    home, away = (text.figure(vps or "0", "VP score") for vps in [*given, ""][:2])
    match = Match(round, pairs[0], pairs[1] if pairs[1:] else None, awarded=(home, away) if given[0] else None)
    draft.boardless.append(DraftMatch(place, match, part.session))


def _boards(
    holder: Element, part: Part, lead: str, diagnostics: Diagnostics, individual: bool = False
) -> Iterator[DraftLine]:
    # A match may name its pairs once for all its lines.
    tags = _PLAYER_TAGS if individual else _PAIR_TAGS
    usual = {tag: child_text(holder, tag) if holder.tag == "MATCH" else "" for tag in tags}
    # Only direct children: the BOARDs of a HANDSET are deals, not results.
    for index, board in enumerate(holder.findall("BOARD"), 1):
        with diagnostics.collecting(f"{lead}BOARD element {index}"):
            number = text.number(child_text(board, "BOARD_NUMBER"), "board", HIGHEST_BOARD)
            yield from _lines(board, number, usual, part, lead, diagnostics)


def _has_contracts(board: Element) -> bool:
    return any(child_text(line, "CONTRACT") for line in islice(board.iterfind("TRAVELLER_LINE"), 20))


def _lines(
    board: Element, number: int, usual: Mapping[str, str], part: Part, lead: str, diagnostics: Diagnostics
) -> Iterator[DraftLine]:
    """`usual` has the tag of each seat, and who sits there unless a line says."""
    labels = [(_PAIR_TAGS | _PLAYER_TAGS)[tag] for tag in usual]
    for index, line in enumerate(board.findall("TRAVELLER_LINE"), 1):
        place = f"{lead}board {number}, line {index}"
        seats = [child_text(line, tag) or seated for tag, seated in usual.items()]
        try:
            result, warning = result_of(line, number, diagnostics)
            if result == NOT_PLAYED and any(seat.lower() in _NOBODY for seat in seats):
                continue  # a sit-out
            ns, ew, *partners = map(text.identifier, seats, labels)
        except ScoringError as error:
            diagnostics.error(error, place)
            continue
        points = published_points(line)
        bare_zero = result.ns_score == 0 and not (diagnostics.double_trouble or child_text(line, "CONTRACT"))
        if bare_zero and not points and _has_contracts(board):
            warning = "The score is 0, with no contract. It is read as passed out, but may stand for a ruling."
        # What the points of a line with no score come to is said once they have been weighed.
        if warning and not (result == NOT_PLAYED and points and any(points)):
            diagnostics.warn(warning, place)
        drafted = DraftLine(place, number, ns, ew, result, part.section, part.session, points=points)
        drafted.partners = tuple(partners)
        yield with_lin(drafted, line.findtext("LIN_DATA") or "", diagnostics)
