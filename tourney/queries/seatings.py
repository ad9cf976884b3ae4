"""A section's stored plan in a movement's terms, with whatever has been changed since it was laid out."""

from movements.movement import Seating
from tourney.models import Section
from tourney.queries.numbers import Numbers


def labels_of(section: Section) -> dict[int, str]:
    """Each entrant's number, without the section's letter."""
    return {key: number.removeprefix(section.letter) for key, number in Numbers(section).full.items()}


def seatings_of(section: Section) -> list[Seating]:
    labels = labels_of(section)
    return [
        Seating(
            one.round,
            one.table,
            labels[one.ns_id],
            labels[one.ew_id],
            tuple(one.boards),
            tuple(labels[key] for key in (one.south_id, one.west_id) if key),
        )
        for one in section.seatings.all()
    ]
