"""The forms with which an organiser enters and renames guests."""

import re
from collections import Counter
from typing import Any

from django import forms
from django.db.models import QuerySet

from battles.engine.core.fleet import MAX_NAME
from battles.forms import TextField
from fleet.campaigns.models import MAX_ENTRIES
from fleet.collection.fleets.models import Fleet

_BULLET = re.compile(r"^\s*(\d+[.)]|[-*•])\s")


class GuestsForm(forms.Form):
    names = forms.CharField(
        label="Names, one a line",
        max_length=MAX_ENTRIES * (MAX_NAME + 8),
        widget=forms.Textarea({"rows": 8, "autocapitalize": "words", "spellcheck": "false"}),
        help_text="Paste a column from a spreadsheet, or a list from a message.",
    )
    fleet = forms.ModelChoiceField(
        Fleet.objects.none(),
        required=False,
        empty_label="None: only results are kept",
        help_text="For all of these guests. You can give each their own later.",
    )

    def __init__(self, fleets: QuerySet[Fleet], *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        field = self.fields["fleet"]
        assert isinstance(field, forms.ModelChoiceField)
        field.queryset = fleets.order_by("name")

    def clean_names(self) -> list[str]:
        lines = (_BULLET.sub("", line).split() for line in self.cleaned_data["names"].splitlines())
        names = [" ".join(words) for words in lines if words]
        counts = Counter(name.casefold() for name in names)
        for name in names:
            if len(name) > MAX_NAME:
                raise forms.ValidationError(f"“{name[:20]}…” is over {MAX_NAME} characters long.")
            if counts[name.casefold()] > 1:
                raise forms.ValidationError(f"{name} is here twice. Add an initial to one.")
        return names


class NameForm(forms.Form):
    name = TextField()
