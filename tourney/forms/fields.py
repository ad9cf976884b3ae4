"""What the forms share."""

import uuid
from typing import Any

from django import forms
from django.forms.renderers import DjangoTemplates
from django.template import loader

RULE_CHOICES = [
    ("acbl", "ACBL (North America): 1 matchpoint for a win, Letter paper"),
    ("ebu", "EBU (England): 2 matchpoints for a win, A4 paper"),
    ("wbf", "WBF (everywhere else): 2 matchpoints for a win, A4 paper"),
]


class Renderer(DjangoTemplates):
    """Django's own widgets, laid out by our templates."""

    form_template_name = "parts/form.html"
    field_template_name = "parts/field.html"

    def get_template(self, template_name: str) -> Any:
        ours = template_name.startswith("parts/")
        return loader.get_template(template_name) if ours else super().get_template(template_name)


class Form(forms.Form):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **{"label_suffix": "", **kwargs})


class OnceForm(Form):
    """Carries a request id, so that a double click does its work once."""

    request_id = forms.CharField(widget=forms.HiddenInput, initial=lambda: uuid.uuid4().hex, max_length=64)


class TextField(forms.CharField):
    """One line, with its spaces tidied."""

    def to_python(self, value: Any) -> str:
        return " ".join((super().to_python(value) or "").split())


class DateField(forms.DateField):
    """The browser's date picker always sends year-month-day, so no other order needs guessing."""

    widget = forms.DateInput(attrs={"type": "date"}, format="%Y-%m-%d")
    input_formats = ["%Y-%m-%d"]
