import re
from collections import Counter
from typing import Any

from django import forms
from django.db.models import QuerySet

from battles.engine.core.fleet import MAX_NAME
from battles.forms import TextField
from fleet.campaigns.forms import FORMATS, CampaignForm
from fleet.campaigns.models import (
    CUT_SIZES,
    LEAST_WINNING_SHARE,
    MAX_ENTRIES,
    MAX_MINUTES,
    MAX_SEASON_ROUNDS,
    Campaign,
    Format,
)
from fleet.campaigns.results.grid import OUTCOMES
from fleet.campaigns.rounds.clock import CHANGES
from fleet.collection.fleets.models import Fleet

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
    season_rounds = forms.IntegerField(
        label="Rounds in the season",
        min_value=1,
        max_value=MAX_SEASON_ROUNDS,
        initial=Campaign().season_rounds,
        required=False,
        help_text="After the last, the most influence wins.",
    )
    winning_share = forms.IntegerField(
        label="Share of the map that wins, in %",
        min_value=LEAST_WINNING_SHARE,
        max_value=100,
        initial=Campaign().winning_share,
        required=False,
        help_text="Holding it ends the season at once. Blank for none.",
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._show_for(Format.SECTOR, "season_rounds", "winning_share")
        self._show_for("ladder swiss league", "round_minutes", "top_cut")

    def _show_for(self, formats: str, *names: str) -> None:
        for name in names:
            self.fields[name].widget.attrs |= {"data-when": "format", "data-values": formats}

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if data.get("format") != Format.SECTOR:
            data.pop("winning_share", None)
        if data.get("format") != Format.SECTOR or not data.get("season_rounds"):
            data.pop("season_rounds", None)
        return data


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
        minutes = self.fields["round_minutes"]
        minutes.initial, minutes.help_text = (
            USUAL_MINUTES,
            "For the clock. Careers and the underdog bonus are off.",
        )
        self._show_for(ONE_DAY, "round_minutes", "top_cut")

    def clean(self) -> dict[str, Any]:
        data = super().clean()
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
