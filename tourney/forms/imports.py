"""Uploading a results file."""

from typing import Any

from django import forms

from scoring.game import Method
from scoring.masterpoints import SCHEMES
from scoring.rules import RULE_SETS
from scoring.victory_points import LONGEST_MATCH, SCALES
from tourney.formats.errors import FormatError
from tourney.formats.reading import MAX_BYTES, ReadOptions, read_game
from tourney.forms.fields import DateField, OnceForm, TextField
from tourney.queries.club import the_club

_RARE = ("apart", "strata", "masterpoints", "swiss", "vp", "boards")


class ImportForm(OnceForm):
    """Once valid, `cleaned_data["reading"]` holds what the file said."""

    file = forms.FileField(label="Results file", help_text="A results sheet (CSV) or a USEBIO file (XML).")
    title = TextField(label="Name of the event", max_length=120, required=False, help_text="Blank: as in the file.")
    date = DateField(required=False, help_text="Blank: as in the file, or else today.")
    rules = forms.ChoiceField(
        label="Scoring rules",
        choices=[("", "The file’s own, or else the club’s"), *((name, name.upper()) for name in RULE_SETS)],
        required=False,
    )
    winners = forms.TypedChoiceField(
        choices=[("", "As in the file"), (1, "One"), (2, "Two (N-S and E-W)")],
        coerce=int,
        empty_value=None,
        required=False,
    )

    method = forms.TypedChoiceField(
        label="A results sheet is for",
        choices=[
            ("", "Pairs or individuals"),
            (Method.BUTLER.value, "Pairs or individuals, by Butler IMPs"),
            (Method.CROSS_IMPS.value, "Pairs or individuals, by cross-IMPs"),
            (Method.IMPS.value, "Teams, by IMPs"),
            (Method.BOARD_A_MATCH.value, "Teams, board-a-match"),
        ],
        coerce=Method,
        empty_value=None,
        required=False,
    )
    vp = forms.TypedChoiceField(
        label="Victory points, for matches",
        choices=[("", "The file’s own, or else the club’s"), *((name, scale.label) for name, scale in SCALES.items())],
        empty_value=None,
        required=False,
    )
    boards = forms.IntegerField(
        label="Boards in a match, if the file omits it", min_value=1, max_value=LONGEST_MATCH, required=False
    )
    swiss = forms.BooleanField(label="The sheet is for Swiss pairs", required=False)
    apart = forms.BooleanField(label="Score each section by itself", required=False)
    strata = TextField(
        max_length=200,
        required=False,
        help_text="From the top, with any masterpoint limits, such as A, B:500, C:100. Blank: as in the file.",
    )
    masterpoints = forms.ChoiceField(
        label="Estimate masterpoints",
        choices=[("", "No"), *((key, scheme.label) for key, scheme in SCHEMES.items())],
        required=False,
    )

    def usual(self) -> list[forms.BoundField]:
        return [field for field in self.visible_fields() if field.name not in _RARE]

    def rare(self) -> list[forms.BoundField]:
        return [self[name] for name in _RARE]

    def rare_in_use(self) -> bool:
        return any(field.data for field in self.rare())

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if not self.errors:
            options = ReadOptions(
                rules=RULE_SETS.get(data["rules"]),
                default_rules=RULE_SETS[the_club().rules],
                **{name: data[name] for name in ("winners", "method", *_RARE)},
            )
            try:
                data["reading"] = read_game(data["file"].read(MAX_BYTES + 1), name=data["file"].name, options=options)
            except FormatError as error:
                raise forms.ValidationError(["Nothing was imported.", *str(error).splitlines()]) from error
        return data
