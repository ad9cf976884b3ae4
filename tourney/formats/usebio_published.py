"""The figures that a USEBIO file's own program worked out. One that cannot be read is left out."""

import re
from fractions import Fraction
from xml.etree.ElementTree import Element

from scoring.game import Both, Published
from tourney.formats.xml_tree import child_text


def published_of(entrant: Element) -> Published | None:
    """Of a PAIR, a PLAYER or a TEAM."""
    place = re.fullmatch(r"=?([1-9][0-9]{0,4}) ?=?", child_text(entrant, "PLACE"))
    found = Published(_figure(entrant, "TOTAL_SCORE"), _figure(entrant, "PERCENTAGE"), int(place[1]) if place else None)
    return None if found == Published() else found


def published_vps(match: Element, home: str, away: str) -> Both | None:
    """`home` and `away` start the tags, such as TEAM and OPPOSING_TEAM."""
    for suffix in ("VICTORY_POINTS", "SCORE"):
        first, second = _figure(match, f"{home}_{suffix}"), _figure(match, f"{away}_{suffix}")
        if first is not None and second is not None and max(abs(first), abs(second)) < 10_000:
            return first, second
    return None


def _figure(element: Element, tag: str) -> Fraction | None:
    value = child_text(element, tag).replace(",", ".").removesuffix("%").strip()
    return Fraction(value) if re.fullmatch(r"[+-]?[0-9]{1,7}(\.[0-9]{1,20})?", value) else None
