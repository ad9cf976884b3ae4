"""The notes that say which earlier stages an event's entrants came from."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from scoring.errors import ScoringError
from scoring.links import Qualified, StageLink
from scoring.places.stages import CarryRule
from tourney.formats.errors import Diagnostics
from tourney.formats.own_data.notes import cells_in, damaged, kind_of, note_of
from tourney.formats.own_data.rows import value_of

_Notes = list[tuple[str, str]]  # each with its place
_MOST_CARRIED = 999


def stage_notes(link: StageLink | None) -> Iterator[str]:
    if link:
        yield note_of("Stage", link, "qualified")
        yield from (note_of("Qualified", entrant) for entrant in link.qualified)


def read_stage(notes: Iterable[tuple[str, str]], diagnostics: Diagnostics) -> tuple[StageLink | None, _Notes]:
    """The link, and the notes that are about something else."""
    link, qualified, others = None, [], []
    for place, note in notes:
        with damaged(place, diagnostics):
            if kind_of(note) == "stage":
                link = value_of(StageLink, cells_in(note), qualified=())
                if link.carry not in list(CarryRule) or (link.cap or 0) > _MOST_CARRIED:
                    raise ScoringError("Its Carry or Cap is out of range.")
            elif kind_of(note) == "qualified":
                qualified.append(value_of(Qualified, cells_in(note)))
            else:
                others.append((place, note))
    return link and replace(link, qualified=tuple(qualified)), others
