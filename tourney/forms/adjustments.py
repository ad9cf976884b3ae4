"""A penalty, an award or a carry-over."""

from decimal import Decimal
from typing import Any

from django import forms

from tourney.forms.fields import EntrantField, FigureField, OnceForm, TextField
from tourney.models import Session


class AdjustmentForm(OnceForm):
    kind = forms.ChoiceField(
        label="What is it?",
        choices=[("penalty", "A penalty, taken off"), ("award", "An award, added on"), ("carry", "A carry-over")],
        initial="penalty",
        widget=forms.RadioSelect,
    )
    points = FigureField(required=True, signed=True)
    why = TextField(label="Reason", max_length=300, help_text="Players can see this.")

    def __init__(self, data: Any, *, session: Session, unit: str) -> None:
        super().__init__(data)
        self.fields["place"] = EntrantField(session, label=session.event.noun.capitalize())
        self.fields["points"].label = f"How much, in {unit}"
        self.order_fields(["place"])

    def clean_points(self) -> Decimal:
        points: Decimal = self.cleaned_data["points"]
        if not points or (points < 0 and self.cleaned_data.get("kind") == "award"):
            raise forms.ValidationError("Type a figure above 0.")
        return -abs(points) if self.cleaned_data.get("kind") == "penalty" else points
