from collections.abc import Mapping
from typing import Any

from django import forms

from battles.forms import cleaned
from fleet.cards.options import PAPERS, SIZES, PrintOptions

SWITCHES = dict.fromkeys(("on", "1", "yes"), "true") | dict.fromkeys(("off", "0", "no"), "false")


class PrintForm(forms.Form):
    size = forms.ChoiceField(label="Card size", choices=SIZES.items(), required=False)
    paper = forms.ChoiceField(choices=PAPERS.items(), required=False)
    backs = forms.BooleanField(
        label="Card backs", required=False, help_text="Print two-sided, flipped on the long edge."
    )
    save_ink = forms.BooleanField(required=False, help_text="Outlines in place of solid colour.")
    cards_only = forms.BooleanField(required=False, help_text="Leave out the rest of the pack.")

    def __init__(self, query: Mapping[str, Any]) -> None:
        given = {key: query[key].lower() for key in self.base_fields if key in query}
        super().__init__({key: SWITCHES.get(value, value) for key, value in given.items()})

    def clean(self) -> None:
        # Left to itself, a checkbox takes any word at all for a tick.
        for name, value in self.data.items():
            if isinstance(self.fields[name], forms.BooleanField) and value not in ("true", "false"):
                self.add_error(name, "Expected true or false.")

    def options(self) -> PrintOptions:
        return PrintOptions(**{key: value for key, value in cleaned(self).items() if value})
