"""Strata, handicaps and masterpoints."""

from typing import Any

from django import forms

from scoring.game import Method, Stratum
from scoring.masterpoints import SCHEMES
from tourney.forms.fields import Form, TextField
from tourney.models import Event
from tourney.queries.stored import rules_of, strata_of

USUAL_ROWS = 3


class AwardsForm(Form):
    handicapped = forms.BooleanField(label="Show a handicap result beside the scratch one", required=False)
    masterpoints = forms.ChoiceField(
        label="Estimate awards by",
        choices=[("", "No masterpoints"), *((name, scheme.label) for name, scheme in SCHEMES.items())],
        required=False,
    )
    afresh = forms.BooleanField(label="Work every entry out again, replacing any that I changed", required=False)

    def __init__(self, data: Any, *, event: Event, by_matches: bool) -> None:
        initial = {"handicapped": event.handicapped, "masterpoints": rules_of(event).masterpoints}
        super().__init__(data, initial=initial)
        if by_matches:
            del self.fields["masterpoints"]
        if by_matches or (event.method != Method.MATCHPOINTS and not event.handicapped):
            del self.fields["handicapped"]
        if not (event.strata or event.handicapped):
            del self.fields["afresh"]
        strata = strata_of(event)
        self._rows = range(max(USUAL_ROWS, len(strata) + 1))
        for row in self._rows:
            label = f"Stratum {row + 1}" if row else "Top stratum"
            self.fields[f"name-{row}"] = TextField(label=label, max_length=20, required=False)
            self.fields[f"limit-{row}"] = forms.IntegerField(
                label="Masterpoints up to", min_value=0, max_value=999_999, required=False
            )
        for row, stratum in enumerate(strata):
            self.initial.update({f"name-{row}": stratum.name, f"limit-{row}": stratum.limit})

    def rows(self) -> list[tuple[forms.BoundField, forms.BoundField]]:
        return [(self[f"name-{row}"], self[f"limit-{row}"]) for row in self._rows]

    def clean(self) -> None:
        for row in self._rows:
            if self.cleaned_data.get(f"limit-{row}") is not None and self.cleaned_data.get(f"name-{row}") == "":
                self.add_error(f"name-{row}", "Name this stratum, or clear its limit.")

    def awards(self) -> dict[str, Any]:
        data = self.cleaned_data
        return {
            "strata": [Stratum(data[f"name-{row}"], data[f"limit-{row}"]) for row in self._rows if data[f"name-{row}"]],
            "handicapped": data.get("handicapped", self.initial["handicapped"]),
            "masterpoints": data.get("masterpoints", self.initial["masterpoints"]),
            "afresh": data.get("afresh", False),
        }
