from collections.abc import Sequence
from typing import Any

from django import forms

from battles.engine.core.fleet import (
    DOCTRINE_FIELDS,
    MAX_NAME,
    MAX_POINTS,
    Doctrine,
)
from battles.engine.core.ruleset import RuleSet
from battles.forms import DeclaredForm, TextField
from fleet.campaigns.models import (
    MAX_DAYS,
    MAX_FACTIONS,
    MAX_GROWTH,
    MAX_NOTES,
    MAX_REASON,
    Format,
    Homebrew,
)
from fleet.campaigns.season.squadron import Flyer

FORMATS = {
    Format.LADDER: "Ladder: players challenge whom they like, and are ranked by rating",
    Format.SWISS: "Swiss rounds: each round pairs players who are doing about as well",
    Format.LEAGUE: "League: everyone plays everyone",
    Format.SECTOR: "Sector: a war over a star map, for 1 to 32 players",
}


def _tick(label: str, help_text: str = "", initial: bool = False) -> forms.BooleanField:
    return forms.BooleanField(label=label, help_text=help_text, initial=initial, required=False)


def _lines(label: str, most: int, rows: int = 3, required: bool = False) -> TextField:
    widget = forms.Textarea({"rows": rows})
    return TextField(label=label, max_length=most, required=required, widget=widget)


class CampaignForm(forms.Form):
    name = TextField()
    format = forms.ChoiceField(choices=FORMATS, widget=forms.RadioSelect, initial=Format.LADDER)
    points_limit = forms.IntegerField(min_value=1, max_value=MAX_POINTS, required=False)
    about = _lines("About this campaign", MAX_NOTES)
    homebrew = forms.ChoiceField(choices=Homebrew, initial=Homebrew.OPEN)
    factions = _lines("Allowed factions", MAX_FACTIONS * (MAX_NAME + 1), rows=2)
    takes_entries = _tick("Open to new entries", "Late joiners play from the next round.", True)
    scenarios = forms.MultipleChoiceField(
        required=False,
        widget=forms.CheckboxSelectMultiple({"class": "inline"}),
        help_text="Rounds take turns through those ticked. Tick none to allow any.",
    )
    days = forms.IntegerField(
        label="Days to play a fixture", min_value=1, max_value=MAX_DAYS, initial=7
    )
    auto_resolve = _tick("The engine plays a fixture that misses its deadline")
    careers = _tick(
        "Careers and losses", "Pilots are promoted and wounded; lost ships must be replaced.", True
    )
    growth = forms.IntegerField(
        label="Room to grow, in percent",
        min_value=0,
        max_value=MAX_GROWTH,
        initial=50,
        required=False,
        help_text="How far past the points limit requisition may take a squadron.",
    )
    permadeath = _tick("Permanent death", "One crew in six dies with its ship.")
    underdog = _tick("Underdog bonus", "The weaker squadron hires ships to close the gap.", True)
    free_refits = _tick("Refit at any time", "Otherwise, only when an organiser allows it.")
    revision = forms.IntegerField(required=False, widget=forms.HiddenInput)

    def __init__(
        self, rules: RuleSet, *args: Any, fixed: Sequence[str] = (), **kwargs: Any
    ) -> None:
        super().__init__(*args, **kwargs)
        scenarios, fields = self.fields["scenarios"], self.fields
        assert isinstance(scenarios, forms.ChoiceField)
        scenarios.choices = [(scenario.key, scenario.name) for scenario in rules.scenarios]
        fields["points_limit"].help_text = f"Blank for none. {rules.usual_points} is usual."
        stock = ", ".join(faction.name for faction in rules.stock.factions)
        fields["factions"].help_text = f"One name a line, or blank for any. In stock: {stock}."
        for name in fixed:
            fields[name].disabled, fields[name].help_text = True, "Fixed, since play has begun."

    def clean_growth(self) -> int:
        return self.cleaned_data["growth"] or 0

    def clean_factions(self) -> list[str]:
        lines = (line.strip() for line in self.cleaned_data["factions"].splitlines())
        names = list(dict.fromkeys(filter(None, lines)))
        if len(names) > MAX_FACTIONS or any(len(name) > MAX_NAME for name in names):
            raise forms.ValidationError(
                f"Give up to {MAX_FACTIONS} names, each of {MAX_NAME} characters at most."
            )
        return names


class ReasonForm(forms.Form):
    reason = TextField(max_length=MAX_REASON)


class AnnouncementForm(forms.Form):
    text = _lines("Announcement", MAX_NOTES, rows=2, required=True)


class UsernameForm(forms.Form):
    username = TextField(max_length=150)


class DeadlineForm(forms.Form):
    days = forms.IntegerField(min_value=1, max_value=MAX_DAYS)


class RoundForm(forms.Form):
    number = forms.IntegerField(min_value=1, max_value=10_000)
    scenario = TextField(required=False)


class ResolveForm(forms.Form):
    number = forms.IntegerField(min_value=1, max_value=10_000, required=False)


class ChallengeForm(forms.Form):
    opponent = TextField()
    scenario = TextField(required=False)


class CommitForm(DeclaredForm):
    def __init__(self, flyers: Sequence[Flyer], *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["ships"] = forms.MultipleChoiceField(
            choices=[(f.key, f"{f.names}, {f.ship.design.name}, {f.points} pts") for f in flyers],
            widget=forms.CheckboxSelectMultiple,
            error_messages={"required": "Commit at least one ship."},
        )
        self.declare(DOCTRINE_FIELDS)

    @property
    def doctrine(self) -> Doctrine:
        return Doctrine(**{key: str(value) for key, value in self.declared_values().items()})
