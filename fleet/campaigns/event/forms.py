import re
from collections import Counter
from typing import Any

from django import forms
from django.db.models import QuerySet

from battles.engine.core.fleet import MAX_NAME
from battles.forms import TextField
from fleet.campaigns.event.clock import CHANGES
from fleet.campaigns.event.grid import OUTCOMES
from fleet.campaigns.forms import FORMATS, CampaignForm
from fleet.campaigns.models import CUT_SIZES, MAX_ENTRIES, MAX_MINUTES, Format
from fleet.lists.models import Fleet

CUTS = [(size, f"Top {size}") for size in CUT_SIZES]
ONE_DAY = "one-day"
ONE_DAY_SETTINGS = {
    "format": Format.SWISS,
    "careers": False,
    "permadeath": False,
    "underdog": False,
}
USUAL_MINUTES = 60
_BULLET = re.compile(r"^\s*(\d+[.)]|[-*•])\s")


class SettingsForm(CampaignForm):
    round_minutes = forms.IntegerField(
        label="Minutes in a round",
        min_value=1,
        max_value=MAX_MINUTES,
        required=False,
        help_text="With this, rounds have numbered tables and a clock, in place of deadlines.",
    )
    top_cut = forms.TypedChoiceField(
        choices=[("", "None"), *CUTS],
        coerce=int,
        empty_value=None,
        required=False,
        help_text="Knockout rounds at the end. You can decide on the day.",
    )


class NewCampaignForm(SettingsForm):
    """Offers a one-day event as if it were a format. It is a preset of Swiss rounds."""

    format = forms.ChoiceField(
        choices=[
            *FORMATS.items(),
            (ONE_DAY, "One-day event: Swiss in one room, with tables and a clock"),
        ],
        widget=forms.RadioSelect,
        initial=Format.LADDER,
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        minutes, cut = self.fields["round_minutes"], self.fields["top_cut"]
        minutes.initial, minutes.help_text = (
            USUAL_MINUTES,
            "For the clock. Careers and the underdog bonus are off.",
        )
        for field in (minutes, cut):
            field.widget.attrs |= {"data-when": "format", "data-values": ONE_DAY}

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if data.get("format") != ONE_DAY:
            return data | {"round_minutes": None, "top_cut": None}
        minutes = data.get("round_minutes") or USUAL_MINUTES
        return data | ONE_DAY_SETTINGS | {"round_minutes": minutes}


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


class OutcomeForm(forms.Form):
    outcome = forms.ChoiceField(choices=[(outcome, outcome) for outcome in OUTCOMES])


class ClockForm(forms.Form):
    change = forms.ChoiceField(choices=CHANGES)


class CutForm(forms.Form):
    size = forms.TypedChoiceField(choices=CUTS, coerce=int)
