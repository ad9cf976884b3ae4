"""The names of a session's entrants."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from django import forms

from tourney.actions.names import Naming
from tourney.forms.fields import FigureField, Form, TextField
from tourney.models import Event, Place, Schedule
from tourney.queries.names import Entry, Names
from tourney.queries.stored import strata_of


class NamesForm(Form):
    BESIDE = ("seen", "entry", "title", "seed", "table", "withdrawn", "stratum", "handicap", "standby")

    def __init__(self, data: Any, *, entrants: Mapping[int, Names], seats: int) -> None:
        super().__init__(data)
        self._entrants = entrants
        self._entries: dict[int, Entry] = {}
        self._seats = {key: range(max(seats, len(names.labels))) for key, names in entrants.items()}
        for key, names in entrants.items():
            self.fields[f"seen-{key}"] = forms.CharField(
                widget=forms.HiddenInput, initial=names.fingerprint, required=False
            )
            for seat in self._seats[key]:
                attributes = {"aria-label": f"{names.number}, player {seat + 1}", "data-roster": True}
                attributes |= {"placeholder": f"Player {seat + 1}"} if seats > 2 else {}
                self.fields[f"name-{key}-{seat}"] = TextField(
                    required=False,
                    initial=names.labels[seat] if seat < len(names.labels) else "",
                    max_length=100,
                    widget=forms.TextInput({**attributes, "autocomplete": "off", "spellcheck": "false"}),
                )

    def ask_entries(self, event: Event, schedule: Schedule | None, places: Sequence[Place], *, standby: bool) -> None:
        """Adds what the event needs to know of each entrant."""
        self._entries = {place.entrant_id: Entry.of(place) for place in places}
        handicaps = event.handicapped or any(entry.handicap is not None for entry in self._entries.values())
        standby = standby or any(entry.standby for entry in self._entries.values())
        strata = [("", ""), *((stratum.name, stratum.name) for stratum in strata_of(event))]
        for key, entry in self._entries.items():
            asked: dict[str, forms.Field] = {}
            if event.is_teams:
                asked["title"] = TextField(label="Team name", max_length=100, required=False, initial=entry.name)
            if schedule and schedule.is_drawn and schedule.seeded:
                asked["seed"] = FigureField(label="Seed", whole=True, initial=entry.seed)
            if schedule and schedule.is_drawn:
                asked["table"] = FigureField(label="Stays at table", whole=True, initial=entry.table)
            if schedule and schedule.is_swiss and schedule.session.state != "draft":
                asked["withdrawn"] = forms.BooleanField(label="Withdrawn", required=False, initial=entry.withdrawn)
            if event.strata:
                asked["stratum"] = forms.ChoiceField(
                    label="Stratum", choices=strata, required=False, initial=entry.stratum
                )
            if handicaps:
                asked["handicap"] = FigureField(label="Handicap", signed=True, most=100, initial=entry.handicap)
            if standby:
                asked["standby"] = forms.BooleanField(label="Standby", required=False, initial=entry.standby)
            asked["entry"] = forms.CharField(widget=forms.HiddenInput, initial=entry.fingerprint, required=False)
            self.fields |= {f"{name}-{key}": field for name, field in asked.items()}

    def entries(self) -> dict[int, tuple[Entry, str]]:
        typed = self.cleaned_data
        return {
            key: (
                Entry(
                    typed.get(f"title-{key}", old.name),
                    int(typed.get(f"seed-{key}", old.seed) or 0) or None,
                    int(typed.get(f"table-{key}", old.table) or 0) or None,
                    typed.get(f"withdrawn-{key}", old.withdrawn),
                    typed.get(f"stratum-{key}", old.stratum),
                    typed.get(f"handicap-{key}", old.handicap),
                    typed.get(f"standby-{key}", old.standby),
                ),
                typed[f"entry-{key}"],
            )
            for key, old in self._entries.items()
            if typed[f"entry-{key}"]
        }

    def rows(self) -> Iterator[tuple[str, list[forms.BoundField], list[forms.BoundField]]]:
        """Each entrant's number, its other fields, and its players."""
        for key, names in self._entrants.items():
            others = [self[f"{name}-{key}"] for name in self.BESIDE if f"{name}-{key}" in self.fields]
            yield names.number, others, [self[f"name-{key}-{seat}"] for seat in self._seats[key]]

    def namings(self) -> dict[int, Naming]:
        """An entrant added since the page was opened is not on it, and is left alone."""
        typed = self.cleaned_data
        return {
            key: Naming([typed[f"name-{key}-{seat}"] for seat in self._seats[key]], typed[f"seen-{key}"])
            for key in self._entrants
            if typed[f"seen-{key}"]
        }
