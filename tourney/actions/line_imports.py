"""Storing the traveller lines of a game that was read from a file."""

from collections.abc import Sequence

from scoring.game import Line
from tourney.models import Traveller, TravellerLine
from tourney.queries.hands import cards_field
from tourney.queries.stored import result_fields


def stored_line(line: Line, traveller: Traveller, slot: str, **where: int) -> TravellerLine:
    """Not yet saved. The version of a fouled board is noted on its traveller."""
    if line.version:
        traveller.versions[slot] = line.version
    row = TravellerLine(traveller=traveller, slot=slot, reason=line.reason, **where, **result_fields(line.result))
    row.filed, row.cards = as_filed(row), cards_field(line)
    return row


def as_filed(row: TravellerLine) -> list[int | str]:
    return [row.ns_id, row.ew_id, row.score, row.play, row.lead, row.reason, *row.everyone[2:]]


def save_lines(lines: Sequence[TravellerLine]) -> None:
    TravellerLine.objects.bulk_create(lines)
    Traveller.objects.bulk_update({line.traveller for line in lines if line.traveller.versions}, ["versions"])
