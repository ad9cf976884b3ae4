"""The names of a session's entrants."""

from collections.abc import Iterator, Mapping
from typing import Any

from django import forms

from tourney.actions.names import Naming
from tourney.forms.fields import Form, TextField
from tourney.queries.names import Names


class NamesForm(Form):
    def __init__(self, data: Any, *, entrants: Mapping[int, Names], seats: int) -> None:
        super().__init__(data)
        self._entrants = entrants
        self._seats = {key: range(max(seats, len(names.labels))) for key, names in entrants.items()}
        for key, names in entrants.items():
            self.fields[f"seen-{key}"] = forms.CharField(
                widget=forms.HiddenInput, initial=names.fingerprint, required=False
            )
            for seat in self._seats[key]:
                attributes = {"aria-label": f"{names.number}, player {seat + 1}", "data-roster": True}
                self.fields[f"name-{key}-{seat}"] = TextField(
                    required=False,
                    initial=names.labels[seat] if seat < len(names.labels) else "",
                    max_length=100,
                    widget=forms.TextInput({**attributes, "autocomplete": "off", "spellcheck": "false"}),
                )

    def rows(self) -> Iterator[tuple[str, forms.BoundField, list[forms.BoundField]]]:
        for key, names in self._entrants.items():
            yield names.number, self[f"seen-{key}"], [self[f"name-{key}-{seat}"] for seat in self._seats[key]]

    def namings(self) -> dict[int, Naming]:
        """An entrant added since the page was opened is not on it, and is left alone."""
        typed = self.cleaned_data
        return {
            key: Naming([typed[f"name-{key}-{seat}"] for seat in self._seats[key]], typed[f"seen-{key}"])
            for key in self._entrants
            if typed[f"seen-{key}"]
        }
